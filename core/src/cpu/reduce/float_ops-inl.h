// Min, max and average of float texels. Included once for each target by reduce.cpp.

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

inline constexpr std::uint32_t float_infinity = 0x7F800000;
inline constexpr std::uint32_t float_nan = 0x7FC00000;
inline constexpr SmallFloat half_float(16);

HWY_INLINE Bits flush_denormals(Bits floats) {
    const auto tiny = hn::Eq(hn::And(floats, splat(float_infinity)), hn::Zero(di));
    return hn::AndNot(hn::IfThenElseZero(tiny, splat(0x7FFFFFFF)), floats);
}

/// Halves for int16_t, floats for int32_t. Compares bits, so that -0 comes before +0, and skips NaN.
template <class T, bool Highest>
struct FloatExtreme {
    static constexpr Tag<T> d{};
    static constexpr bool is_half = sizeof(T) == 2;

    /// Its own inverse.
    static HWY_INLINE Vec<T> ordered(Vec<T> bits) {
        return hn::Xor(bits, hn::And(hn::BroadcastSignBit(bits), hn::Set(d, hwy::LimitsMax<T>())));
    }

    static HWY_INLINE Vec<T> reduce(const TexelLayout&, Column column) {
        const Vec<T> infinity = hn::Set(d, static_cast<T>(is_half ? half_float.infinity() : float_infinity));
        const Vec<T> nothing = hn::Set(d, Highest ? hwy::LimitsMin<T>() : hwy::LimitsMax<T>());
        Vec<T> best = nothing;
        for (int sample = 0; sample < column.count; ++sample) {
            const Vec<T> bits = column.at<T>(sample);
            const auto is_nan = hn::Gt(hn::And(bits, hn::Set(d, hwy::LimitsMax<T>())), infinity);
            best = pick<Highest>(best, hn::IfThenElse(is_nan, nothing, ordered(bits)));
        }
        const Vec<T> nan = hn::Set(d, static_cast<T>(is_half ? half_float.quiet_nan() : float_nan));
        const Vec<T> result = hn::IfThenElse(hn::Eq(best, nothing), nan, ordered(best));
        if constexpr (is_half) {
            return result;
        } else {
            return flush_denormals(result);
        }
    }
};

/// `Ordinary` promises that no sample is NaN, infinite, denormal or tiny enough to give a denormal mean.
template <bool Ordinary>
struct FloatAverage {
    static constexpr Tag<double> wide{};
    static constexpr hn::Half<Tag<float>> half{};

    template <bool Flush>
    static HWY_INLINE Floats mean_of(Column column) {
        Vec<double> lower = hn::Set(wide, -0.0);
        Vec<double> upper = lower;
        for (int sample = 0; sample < column.count; ++sample) {
            if constexpr (Flush) {
                const Floats values = hn::BitCast(df, flush_denormals(column.at<std::int32_t>(sample)));
                lower = hn::Add(lower, hn::PromoteLowerTo(wide, values));
                upper = hn::Add(upper, hn::PromoteUpperTo(wide, values));
            } else {
                lower = hn::Add(lower, hn::PromoteTo(wide, column.half_at<float>(sample, 0)));
                upper = hn::Add(upper, hn::PromoteTo(wide, column.half_at<float>(sample, 1)));
            }
        }
        const Vec<double> scale = hn::Set(wide, column.reciprocal());
        return hn::Combine(df, hn::DemoteTo(half, hn::Mul(upper, scale)), hn::DemoteTo(half, hn::Mul(lower, scale)));
    }

    static HWY_INLINE Bits reduce(const TexelLayout&, Column column) {
        const Floats mean = mean_of<!Ordinary>(column);
        return Ordinary ? hn::BitCast(di, mean)
                        : hn::IfThenElse(hn::RebindMask(di, hn::IsNaN(mean)), splat(float_nan),
                                         flush_denormals(hn::BitCast(di, mean)));
    }
};

struct HalfAverage {
    static constexpr Tag<std::int16_t> d{};

    static HWY_INLINE Vec<std::int16_t> constant(std::uint32_t bits) {
        return hn::Set(d, static_cast<std::int16_t>(bits));
    }

    /// Without F16C, Highway turns infinity and NaN into large numbers, so they are tracked apart, as integers.
    static HWY_INLINE Vec<std::int16_t> with_infinities(Vec<std::int16_t> mean, Column column) {
        Vec<std::int16_t> positive = hn::Zero(d);
        Vec<std::int16_t> negative = hn::Zero(d);
        for (int sample = 0; sample < column.count; ++sample) {
            positive = hn::Max(positive, column.at<std::int16_t>(sample));
            negative = hn::Max(negative, hn::Xor(column.at<std::int16_t>(sample), constant(half_float.sign_bit())));
        }
        const Vec<std::int16_t> infinity = constant(half_float.infinity());
        mean = hn::IfThenElse(hn::Eq(positive, infinity), infinity, mean);
        mean =
            hn::IfThenElse(hn::Eq(negative, infinity), constant(half_float.infinity() | half_float.sign_bit()), mean);
        const auto is_nan =
            hn::Or(hn::Gt(hn::Max(positive, negative), infinity), hn::Eq(hn::Min(positive, negative), infinity));
        return hn::IfThenElse(is_nan, constant(half_float.quiet_nan()), mean);
    }

    static HWY_INLINE Vec<std::int16_t> reduce(const TexelLayout&, Column column) {
        constexpr hn::Rebind<hwy::float16_t, Tag<float>> dh;
        constexpr hn::Half<Tag<std::int16_t>> dbits;
        const Vec<std::int16_t> exponent = constant(half_float.infinity());
        Floats lower = hn::Set(df, -0.0F);
        Floats upper = lower;
        Vec<std::int16_t> highest = hn::Zero(d);
        for (int sample = 0; sample < column.count; ++sample) {
            lower = hn::Add(lower, hn::PromoteTo(df, column.half_at<hwy::float16_t>(sample, 0)));
            upper = hn::Add(upper, hn::PromoteTo(df, column.half_at<hwy::float16_t>(sample, 1)));
            highest = hn::Max(highest, hn::And(column.at<std::int16_t>(sample), exponent));
        }
        const Floats scale = hn::Set(df, column.reciprocal());
        const Vec<std::int16_t> mean = hn::Combine(d, hn::BitCast(dbits, hn::DemoteTo(dh, hn::Mul(upper, scale))),
                                                   hn::BitCast(dbits, hn::DemoteTo(dh, hn::Mul(lower, scale))));
        return HWY_LIKELY(hn::AllFalse(d, hn::Eq(highest, exponent))) ? mean : with_infinities(mean, column);
    }
};

/// R11G11B10.
template <Reduction R>
struct PackedFloat {
    template <int Offset, int Width>
    static HWY_INLINE Bits channel(Column column) {
        constexpr SmallFloat kind(Width);
        constexpr int spare = 23 - kind.fraction_bits;
        const Bits infinity = splat(kind.infinity());
        const Bits nan = splat(kind.quiet_nan());
        if constexpr (R == Reduction::average) {
            Floats sum = hn::Zero(df);
            Bits top = hn::Zero(di);
            for (int sample = 0; sample < column.count; ++sample) {
                const Bits texels = column.at<std::int32_t>(sample);
                const Bits moved = Offset < spare ? hn::ShiftLeft<HWY_MAX(spare - Offset, 0)>(texels)
                                                  : hn::ShiftRight<HWY_MAX(Offset - spare, 0)>(texels);
                const Bits aligned = hn::And(moved, splat(kind.magnitude_mask() << spare));
                sum = hn::Add(sum, widen_finite(aligned));
                top = hn::Max(top, aligned);
            }
            top = hn::ShiftRight<spare>(top);
            const Bits mean = narrow_magnitude(hn::Mul(sum, hn::Set(df, column.reciprocal())), kind);
            return hn::IfThenElse(hn::Lt(top, infinity), mean, hn::IfThenElse(hn::Eq(top, infinity), infinity, nan));
        } else {
            const Bits nothing = splat(R == Reduction::max ? UINT32_MAX : kind.quiet_nan());
            Bits best = nothing;
            for (int sample = 0; sample < column.count; ++sample) {
                const Bits code = field_of(column.at<std::int32_t>(sample), Offset, Width);
                best = pick<R == Reduction::max>(best, hn::IfThenElse(hn::Gt(code, infinity), nothing, code));
            }
            return R == Reduction::max ? hn::IfNegativeThenElse(best, nan, best) : best;
        }
    }

    static HWY_INLINE Bits reduce(const TexelLayout&, Column column) {
        return hn::Or3(channel<0, 11>(column), hn::ShiftLeft<11>(channel<11, 11>(column)),
                       hn::ShiftLeft<22>(channel<22, 10>(column)));
    }
};

template <Reduction R>
struct SharedExponents {
    template <int Channel>
    static HWY_INLINE Floats channel(Column column) {
        Floats folded = shared_exponent_channel(column.at<std::int32_t>(0), Channel);
        for (int sample = 1; sample < column.count; ++sample) {
            const Floats value = shared_exponent_channel(column.at<std::int32_t>(sample), Channel);
            folded = R == Reduction::average ? hn::Add(folded, value) : pick<R == Reduction::max>(folded, value);
        }
        return R == Reduction::average ? hn::Mul(folded, hn::Set(df, column.reciprocal())) : folded;
    }

    static HWY_INLINE Bits reduce(const TexelLayout&, Column column) {
        return encode_shared_exponent(channel<0>(column), channel<1>(column), channel<2>(column));
    }
};

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
