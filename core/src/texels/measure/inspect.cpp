#include "texels/measure/inspect.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/measure/inspect.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/measure/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

HWY_INLINE Words kinds_of(Floats value) {
    const auto kind_if = [](auto mask, Anomaly kind) HWY_ATTR {
        return hn::IfThenElseZero(hn::RebindMask(du, mask), word(std::to_underlying(kind)));
    };
    const auto infinite = hn::IsInf(value);
    return hn::Or3(kind_if(hn::IsNaN(value), Anomaly::nan), kind_if(infinite, Anomaly::infinite),
                   kind_if(hn::AndNot(infinite, hn::Lt(value, hn::Zero(df))), Anomaly::negative));
}

void inspect_run(const TexelLayout& layout, const std::byte* texels, int count, Anomaly* kinds, float* peaks) {
    constexpr hn::Rebind<std::uint8_t, Tag<float>> bytes;
    const auto finite = [](Floats value) HWY_ATTR { return hn::IfThenElseZero(hn::Lt(value, hn::Inf(df)), value); };
    ChannelBlock block;
    for_each_block(count, [&](int first, int size) HWY_ATTR {
        decode_block(layout, texels + (first * layout.bytes), size, block);
        for (auto& channel : block.rgba) {
            pad(channel.data(), size, hn::Zero(du));
        }
        for (int at = 0; at < size; at += lanes) {
            const auto code = [&](int c) HWY_ATTR { return load_codes(&block.rgba[c][at]); };
            const auto value = [&](int c) HWY_ATTR { return hn::Load(df, &block.rgba[c][at]); };
            // Floats from +0 to the largest finite one are in the order of their bits, and all others lie above.
            const Words color = hn::Max(hn::Max(code(0), code(1)), code(2));
            Floats peak = hn::BitCast(df, color);
            Words found = hn::Zero(du);
            if (!hn::AllTrue(du, hn::Lt(hn::Max(color, code(alpha)), hn::BitCast(du, hn::Inf(df))))) {
                peak = hn::Max(hn::Max(finite(value(0)), finite(value(1))), finite(value(2)));
                found =
                    hn::Or(hn::Or3(kinds_of(value(0)), kinds_of(value(1)), kinds_of(value(2))), kinds_of(value(alpha)));
            }
            hn::StoreU(hn::Max(peak, hn::LoadU(df, peaks + first + at)), df, peaks + first + at);
            hn::StoreU(hn::TruncateTo(bytes, found), bytes, reinterpret_cast<std::uint8_t*>(kinds + first + at));
        }
    });
}

AnomalyCounts count_kinds(const Anomaly* kinds, int count) {
    constexpr Tag<std::uint8_t> d;
    AnomalyCounts counts;
    for (int at = 0; at < count; at += static_cast<int>(vector_bytes)) {
        const auto found = hn::IfThenElseZero(hn::FirstN(d, std::min<std::size_t>(count - at, vector_bytes)),
                                              load<std::uint8_t>(reinterpret_cast<const std::byte*>(kinds + at)));
        const auto with = [&](Anomaly kind) HWY_ATTR {
            return hn::CountTrue(d, hn::TestBit(found, hn::Set(d, std::to_underlying(kind))));
        };
        counts.nan += with(Anomaly::nan);
        counts.infinite += with(Anomaly::infinite);
        counts.negative += with(Anomaly::negative);
        counts.firefly += with(Anomaly::firefly);
    }
    return counts;
}

bool firefly_limits(const float* peaks, std::ptrdiff_t pitch, int count, float* limits) {
    bool exceeded = false;
    for (int x = 0; x < count; x += lanes) {
        const auto at = [&](std::ptrdiff_t offset) HWY_ATTR { return hn::LoadU(df, peaks + x + offset); };
        const auto column = [&](int dx) HWY_ATTR { return hn::Max(hn::Max(at(dx - pitch), at(dx + pitch)), at(dx)); };
        const Floats around = hn::Max(hn::Max(column(-1), column(1)), hn::Max(at(-pitch), at(pitch)));
        const Floats limit = hn::Max(hn::Mul(around, hn::Set(df, firefly_ratio)), hn::Set(df, 1));
        hn::StoreU(limit, df, limits + x);
        exceeded |= !hn::AllFalse(df, hn::Gt(at(0), limit));
    }
    return exceeded;
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(inspect_run);
HWY_EXPORT(count_kinds);
HWY_EXPORT(firefly_limits);

void inspect_texels(const TexelLayout& layout, const std::byte* texels, int count, Anomaly* kinds, float* peaks) {
    HWY_DYNAMIC_DISPATCH(inspect_run)(layout, texels, count, kinds, peaks);
}

AnomalyCounts count_anomalies(const Anomaly* kinds, int count) {
    return HWY_DYNAMIC_DISPATCH(count_kinds)(kinds, count);
}

bool find_firefly_limits(const float* peaks, std::ptrdiff_t pitch, int count, float* limits) {
    return HWY_DYNAMIC_DISPATCH(firefly_limits)(peaks, pitch, count, limits);
}

}  // namespace samplescope
#endif
