#include "cpu/inspect.h"

#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/inspect.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "cpu/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

/// A bit for each of 64 lanes, from `offset` bytes on, that differs in any pair.
template <class Lane>
HWY_INLINE std::uint64_t differing_lanes(std::span<const RunPair> pairs, std::size_t offset) {
    constexpr Tag<Lane> d;
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < 64; lane += hn::MaxLanes(d), offset += vector_bytes) {
        Vec<Lane> differences = hn::Zero(d);
        for (const auto& [a, b] : pairs) {
            differences = hn::Or(differences, hn::Xor(load<Lane>(a + offset), load<Lane>(b + offset)));
        }
        bits |= hn::BitsFromMask(d, hn::Ne(differences, hn::Zero(d))) << lane;
    }
    return bits;
}

/// A texel is `Width` lanes.
template <class Lane, int Width = 1>
int list_differing(std::span<const RunPair> pairs, int count, std::uint16_t* found) {
    const int total = count * Width;
    int listed = 0;
    const auto list = [&](int lane) {
        if (Width == 1 || listed == 0 || found[listed - 1] != lane / Width) {
            found[listed++] = static_cast<std::uint16_t>(lane / Width);
        }
    };
    if (total < 64) {
        for (int lane = 0; lane < total; ++lane) {
            const std::size_t offset = lane * sizeof(Lane);
            if (std::ranges::any_of(pairs, [&](const RunPair& pair) {
                    return std::memcmp(pair[0] + offset, pair[1] + offset, sizeof(Lane)) != 0;
                })) {
                list(lane);
            }
        }
        return listed;
    }
    for (int first = 0; first < total; first += 64) {
        // The last step ends with the runs, and so overlaps the one before.
        const int start = std::min(first, total - 64);
        std::uint64_t bits = differing_lanes<Lane>(pairs, start * sizeof(Lane)) >> (first - start);
        if (Width == 1 && bits == UINT64_MAX) {
            std::iota(found + listed, found + listed + 64, static_cast<std::uint16_t>(first));
            listed += 64;
            continue;
        }
        for (; bits != 0; bits &= bits - 1) {
            list(first + std::countr_zero(bits));
        }
    }
    return listed;
}

int find_differing(std::span<const RunPair> pairs, int texel_bytes, int count, std::uint16_t* found) {
    switch (texel_bytes) {
        case 1: return list_differing<std::uint8_t>(pairs, count, found);
        case 2: return list_differing<std::uint16_t>(pairs, count, found);
        case 4: return list_differing<std::uint32_t>(pairs, count, found);
        case 8: return list_differing<std::uint64_t>(pairs, count, found);
        case 12: return list_differing<std::uint32_t, 3>(pairs, count, found);
        default: return list_differing<std::uint64_t, 2>(pairs, count, found);
    }
}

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

HWY_EXPORT(find_differing);
HWY_EXPORT(inspect_run);
HWY_EXPORT(count_kinds);
HWY_EXPORT(firefly_limits);

std::span<std::uint16_t> find_differing_texels(std::span<const RunPair> pairs, int texel_bytes, int count,
                                               std::uint16_t* found) {
    return {found, found + HWY_DYNAMIC_DISPATCH(find_differing)(pairs, texel_bytes, count, found)};
}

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
