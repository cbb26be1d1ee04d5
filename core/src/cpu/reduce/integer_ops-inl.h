// Min, max and average of fixed-point and integer texels. Included once for each target by reduce.cpp.

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

/// Both lowest SNORM codes mean -1.
template <class T>
HWY_INLINE Vec<T> raise_lowest(Vec<T> codes) {
    return hn::Max(codes, hn::Set(Tag<T>(), static_cast<T>(hwy::LimitsMin<T>() + 1)));
}

template <class T, bool Highest, bool Snorm = false>
struct IntegerExtreme {
    static HWY_INLINE Vec<T> reduce(const TexelLayout&, Column column) {
        Vec<T> best = column.at<T>(0);
        for (int sample = 1; sample < column.count; ++sample) {
            best = pick<Highest>(best, column.at<T>(sample));
        }
        return Snorm ? raise_lowest<T>(best) : best;
    }
};

/// UNORM for unsigned T, with ties up; SNORM for signed T, with ties away from zero.
template <class T>
struct NormAverage {
    using Wide = hwy::MakeWide<T>;
    static constexpr int bits = 8 * sizeof(T);
    static constexpr Tag<Wide> d{};

    static HWY_INLINE Vec<Wide> mean(Vec<Wide> sum, Column column) {
        Vec<Wide> half = hn::Set(d, static_cast<Wide>(column.count / 2));
        if constexpr (hwy::IsSigned<T>()) {
            half = hn::Add(half, hn::BroadcastSignBit(sum));
        }
        return hn::ShiftRightSame(hn::Add(sum, half), column.log2_count());
    }

    static HWY_INLINE Vec<Wide> reduce(const TexelLayout&, Column column) {
        const Vec<Wide> low = hn::Set(d, static_cast<Wide>(low_bits(bits)));
        Vec<Wide> even = hn::Zero(d);
        Vec<Wide> odd = hn::Zero(d);
        for (int sample = 0; sample < column.count; ++sample) {
            if constexpr (hwy::IsSigned<T>()) {
                const Vec<Wide> pair = hn::BitCast(d, raise_lowest<T>(column.at<T>(sample)));
                even = hn::Add(even, hn::ShiftRight<bits>(hn::ShiftLeft<bits>(pair)));
                odd = hn::Add(odd, hn::ShiftRight<bits>(pair));
            } else {
                const Vec<Wide> pair = column.at<Wide>(sample);
                even = hn::Add(even, hn::And(pair, low));
                odd = hn::Add(odd, hn::ShiftRight<bits>(pair));
            }
        }
        return hn::Or(hn::And(mean(even, column), low), hn::ShiftLeft<bits>(mean(odd, column)));
    }
};

/// Unsigned channels of any widths inside one T, such as 10:10:10:2 or 24-bit depth.
template <class T, Reduction R>
struct Fields {
    static HWY_INLINE Vec<T> reduce(const TexelLayout& layout, Column column) {
        constexpr Tag<T> d;
        Vec<T> result = hn::Zero(d);
        for (int c = 0, offset = 0; c < layout.channel_count(); offset += layout.bits[c++]) {
            // Sums need room above the field, while comparisons work where it lies.
            const int shift = R == Reduction::average ? offset : 0;
            const Vec<T> mask = hn::Set(d, static_cast<T>(low_bits(layout.bits[c]) << (offset - shift)));
            Vec<T> folded = hn::And(hn::ShiftRightSame(column.at<T>(0), shift), mask);
            for (int sample = 1; sample < column.count; ++sample) {
                const Vec<T> field = hn::And(hn::ShiftRightSame(column.at<T>(sample), shift), mask);
                folded = R == Reduction::average ? hn::Add(folded, field) : pick<R == Reduction::max>(folded, field);
            }
            if constexpr (R == Reduction::average) {
                folded = hn::ShiftRightSame(hn::Add(folded, hn::Set(d, static_cast<T>(column.count / 2))),
                                            column.log2_count());
            }
            result = hn::Or(result, hn::ShiftLeftSame(folded, shift));
        }
        return result;
    }
};

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
