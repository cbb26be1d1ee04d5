#include "texels/columns.h"

#include <samplescope/sample_positions.h>

#include "base/texel_size.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texels/columns.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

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

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(find_differing);

std::span<std::uint16_t> find_differing_texels(std::span<const RunPair> pairs, int texel_bytes, int count,
                                               std::uint16_t* found) {
    return {found, found + HWY_DYNAMIC_DISPATCH(find_differing)(pairs, texel_bytes, count, found)};
}

std::span<std::uint16_t> find_unequal_texels(std::span<const std::byte* const> runs, int texel_bytes, int count,
                                             std::uint16_t* found) {
    std::array<RunPair, max_samples> pairs;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        pairs[i - 1] = {runs[0], runs[i]};
    }
    return find_differing_texels(std::span(pairs).first(runs.size() - 1), texel_bytes, count, found);
}

void gather(std::span<const std::uint16_t> columns, const std::byte* row, int texel_bytes, std::byte* out) {
    with_texel_type(texel_bytes, [=]<class T>(T) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            store_at(out, i, load_at<T>(row, columns[i]));
        }
    });
}

void scatter(std::span<const std::uint16_t> columns, const std::byte* values, int texel_bytes, int left,
             std::byte* out) {
    with_texel_type(texel_bytes, [=]<class T>(T) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            store_at(out, columns[i] - left, load_at<T>(values, i));
        }
    });
}

}  // namespace samplescope
#endif
