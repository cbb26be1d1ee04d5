#include "texels/measure/totals.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/measure/totals.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/measure/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t a_nan = 0x7FC0'0000;

Totals total_values(float* values, int count) {
    Floats min = hn::Inf(df);
    Floats max = hn::Neg(min);
    Bits finite_count = hn::Zero(di);
    const int length = pad(values, count, word(a_nan));
    const double sum = ordered_sum(length, [&](int at, Doubles& lower, Doubles& upper) HWY_ATTR {
        const Floats value = hn::Load(df, values + at);
        const auto finite = hn::Lt(hn::Abs(value), hn::Inf(df));
        min = hn::Min(min, hn::IfThenElse(finite, value, hn::Inf(df)));
        max = hn::Max(max, hn::IfThenElse(finite, value, hn::Neg(hn::Inf(df))));
        finite_count = hn::Sub(finite_count, hn::VecFromMask(di, hn::RebindMask(di, finite)));
        lower = hn::PromoteLowerTo(dd, hn::IfThenElseZero(finite, value));
        upper = hn::PromoteUpperTo(dd, hn::IfThenElseZero(finite, value));
    });
    // Which of -0 and +0 wins depends on the order, and adding 0 leaves only one.
    return {static_cast<std::uint64_t>(hn::ReduceSum(di, finite_count)), hn::ReduceMin(df, min) + 0.0,
            hn::ReduceMax(df, max) + 0.0, sum};
}

/// Exact, in codes. With `sign` flipped, signed codes count upward from the lowest; none is taken below `floor`.
/// Without `Wide`, codes are unsigned and of at most 24 bits, so that the sum of a block fits 32.
template <bool Wide>
Totals total_codes(float* codes, int count, std::uint32_t sign, std::uint32_t floor) {
    const auto rank = [=](Words code)
                          HWY_ATTR { return Wide ? hn::Max(hn::Xor(code, word(sign)), word(floor)) : code; };
    const Words first = hn::BroadcastLane<0>(load_codes(codes));
    const int length = pad(codes, count, first);
    Words min = rank(first);
    Words max = min;
    Words wrapped_sum = hn::Zero(du);
    Words high_sum = hn::Zero(du);
    for (int at = 0; at < length; at += lanes) {
        const Words ranks = rank(load_codes(codes + at));
        min = hn::Min(min, ranks);
        max = hn::Max(max, ranks);
        wrapped_sum = hn::Add(wrapped_sum, ranks);
        if constexpr (Wide) {
            high_sum = hn::Add(high_sum, hn::ShiftRight<16>(ranks));
        }
    }
    const std::uint64_t high = Wide ? std::uint64_t{hn::ReduceSum(du, high_sum)} << 16 : 0;
    const std::uint64_t sum = high + static_cast<std::uint32_t>(hn::ReduceSum(du, wrapped_sum) - high) -
                              (std::uint64_t{hn::GetLane(rank(first))} * (length - count));
    const double zero = sign;
    return {static_cast<std::uint64_t>(count), hn::ReduceMin(du, min) - zero, hn::ReduceMax(du, max) - zero,
            static_cast<double>(sum) - (zero * count)};
}

std::array<Totals, 4> total_run(const TexelLayout& layout, const std::byte* texels, int count) {
    const auto bits = rgba_bits(layout);
    const bool in_codes = !is_float(layout) && layout.type != NumberType::srgb;
    std::array<Totals, 4> totals;
    ChannelBlock block;
    for_each_block(count, [&](int first, int size) HWY_ATTR {
        if (in_codes) {
            unpack_block(layout, texels + (first * layout.bytes), size, block);
        } else {
            decode_block(layout, texels + (first * layout.bytes), size, block);
        }
        for (int c = 0; c < 4; ++c) {
            float* const channel = block.rgba[c].data();
            if (bits[c] == 0) {
                continue;
            }
            if (!in_codes) {
                totals[c].add(total_values(channel, size));
            } else if (is_signed(layout.type) || bits[c] > 24) {
                // The two lowest SNORM codes both mean -1.
                totals[c].add(total_codes<true>(channel, size, is_signed(layout.type) ? 1U << (bits[c] - 1) : 0,
                                                layout.type == NumberType::snorm ? 1 : 0));
            } else {
                totals[c].add(total_codes<false>(channel, size, 0, 0));
            }
        }
    });
    for (int c = 0; c < 4 && in_codes && !layout.is_integer(); ++c) {
        if (Totals& codes = totals[c]; codes.count != 0) {
            const double one = largest_code(layout.type, bits[c]);
            codes = {codes.count, codes.min / one, codes.max / one, codes.sum / one};
        }
    }
    return totals;
}

/// Of a positive normal number: within a last bit or two, and exact for a power of two.
HWY_INLINE Floats log2(Floats value) {
    const Bits exponent = hn::ShiftRight<23>(hn::Sub(hn::BitCast(di, value), splat(0x3F35'04F3)));  // Of 1 / sqrt(2).
    const Floats near_one = hn::BitCast(df, hn::Sub(hn::BitCast(di, value), hn::ShiftLeft<23>(exponent)));
    // ln(x) = 2 atanh((x - 1) / (x + 1)), as a series.
    const Floats t = hn::Div(hn::Sub(near_one, hn::Set(df, 1)), hn::Add(near_one, hn::Set(df, 1)));
    Floats series = hn::Zero(df);
    HWY_UNROLL(5)
    for (int power = 9; power > 0; power -= 2) {
        series =
            hn::Add(hn::Mul(series, hn::Mul(t, t)), hn::Set(df, static_cast<float>(2 * std::numbers::log2e / power)));
    }
    return hn::Add(hn::ConvertTo(df, exponent), hn::Mul(series, t));
}

void bin_values(float* values, int count, const BinScale& scale, std::uint32_t weight, BinCounters* counters) {
    constexpr int turns = std::tuple_size_v<BinCounters>;
    alignas(vector_bytes) std::array<std::int32_t, ChannelBlock::capacity> bins;
    const Floats low = hn::Set(df, scale.low);
    const Floats factor = hn::Set(df, scale.scale);
    const Floats last = hn::Set(df, static_cast<float>(scale.bins - 1));
    const Bits not_finite = hn::Set(di, scale.bins);
    const bool logarithmic = scale.logarithmic;
    const int length = pad(values, count, hn::BroadcastLane<0>(load_codes(values)));
    Bits lowest = not_finite;
    Bits highest = hn::Zero(di);
    for (int at = 0; at < length; at += lanes) {
        const Floats value = hn::Load(df, values + at);
        const Floats warped = logarithmic ? log2(hn::Max(value, hn::Set(df, 1e-37F))) : value;
        const Floats place = hn::Mul(hn::Sub(warped, low), factor);
        const Floats clamped = hn::Min(hn::IfThenElseZero(hn::Gt(place, hn::Zero(df)), place), last);
        const Bits bin = hn::IfThenElse(hn::RebindMask(di, hn::Lt(hn::Abs(value), hn::Inf(df))),
                                        hn::ConvertInRangeTo(di, clamped), not_finite);
        lowest = hn::Min(lowest, bin);
        highest = hn::Max(highest, bin);
        hn::Store(bin, di, &bins[at]);
    }
    if (hn::ReduceMin(di, lowest) == hn::ReduceMax(di, highest)) {
        counters[bins[0]][0] += weight * count;
        return;
    }
    int at = 0;
    for (; at + turns <= count; at += turns) {
        HWY_UNROLL(4)
        for (int turn = 0; turn < turns; ++turn) {
            counters[bins[at + turn]][turn] += weight;
        }
    }
    for (; at < count; ++at) {
        counters[bins[at]][0] += weight;
    }
}

void bin_run(const TexelLayout& layout, const std::byte* texels, int count, const BinScale& scale, std::uint32_t weight,
             std::span<BinCounters> counters) {
    const auto bits = rgba_bits(layout);
    ChannelBlock block;
    for_each_block(count, [&](int first, int size) HWY_ATTR {
        decode_block(layout, texels + (first * layout.bytes), size, block);
        for (std::size_t c = 0; c < 4; ++c) {
            if (bits[c] != 0) {
                bin_values(block.rgba[c].data(), size, scale, weight, &counters[c * (scale.bins + 1)]);
            }
        }
    });
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(total_run);
HWY_EXPORT(bin_run);

std::array<Totals, 4> total_texels(const TexelLayout& layout, const std::byte* texels, int count) {
    return HWY_DYNAMIC_DISPATCH(total_run)(layout, texels, count);
}

void bin_texels(const TexelLayout& layout, const std::byte* texels, int count, const BinScale& scale,
                std::uint32_t weight, std::span<BinCounters> counters) {
    HWY_DYNAMIC_DISPATCH(bin_run)(layout, texels, count, scale, weight, counters);
}

}  // namespace samplescope
#endif
