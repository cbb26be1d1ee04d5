#include "resource/depth/evaluate.h"

#include "base/texel_size.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "resource/depth/evaluate.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

/// A vector takes a tile's row at most.
constexpr hn::CappedTag<float, tile_size> dz;
constexpr hn::RebindToSigned<decltype(dz)> dc;
constexpr int step = static_cast<int>(hn::MaxLanes(dz));
using Depths = hn::Vec<decltype(dz)>;
using DepthCodes = hn::Vec<decltype(dc)>;

/// Where one sample lies in a vector of pixels: x in an even row and in an odd one, and y in each row.
struct Places {
    std::array<Depths, 2> x;
    std::array<Depths, tile_size> y;
};

HWY_INLINE Places places_of(const SamplePositions& positions, int sample, int first_x) {
    Places places;
    for (int row = 0; row < 2; ++row) {
        const SampleOffset even = positions.at({0, row}, sample);
        const SampleOffset odd = positions.at({1, row}, sample);
        places.x[row] = hn::Add(hn::Iota(dz, first_x), hn::OddEven(hn::Set(dz, tile_coordinate(0, odd.x)),
                                                                   hn::Set(dz, tile_coordinate(0, even.x))));
        const Depths within_pixel =
            hn::OddEven(hn::Set(dz, tile_coordinate(0, odd.y)), hn::Set(dz, tile_coordinate(0, even.y)));
        for (int y = row; y < tile_size; y += 2) {
            places.y[y] = hn::Add(within_pixel, hn::Set(dz, static_cast<float>(y)));
        }
    }
    return places;
}

template <int Rows>
HWY_INLINE std::array<Depths, Rows> evaluate(const DepthPlane plane, const Places& places, int top) {
    const auto along_x = [&](int y) HWY_ATTR {
        return hn::Add(hn::Set(dz, plane.z0), hn::Mul(hn::Set(dz, plane.dzdx), places.x[y & 1]));
    };
    const std::array starts{along_x(top), along_x(top + 1)};
    std::array<Depths, Rows> depths;
    for (int i = 0; i < Rows; ++i) {
        depths[i] = hn::Add(starts[i & 1], hn::Mul(hn::Set(dz, plane.dzdy), places.y[top + i]));
    }
    return depths;
}

/// A plane that may be stored gives no NaN, so its depths can be clamped as integers.
template <int DepthBits>
HWY_INLINE DepthCodes code_of(Depths raw) {
    const DepthCodes clamped = hn::Clamp(hn::BitCast(dc, raw), hn::Zero(dc), hn::BitCast(dc, hn::Set(dz, 1)));
    if constexpr (DepthBits == 32) {
        return clamped;
    } else {
        return encode_unorm(dz, hn::BitCast(dz, clamped), DepthBits);
    }
}

template <int DepthBits>
HWY_INLINE void store_depth(Depths raw, std::byte* out) {
    const DepthCodes code = code_of<DepthBits>(raw);
    if constexpr (DepthBits == 16) {
        constexpr hn::Rebind<std::uint16_t, decltype(dz)> narrow;
        hn::StoreU(hn::DemoteTo(narrow, code), narrow, reinterpret_cast<std::uint16_t*>(out));
    } else {
        hn::StoreU(code, dc, reinterpret_cast<std::int32_t*>(out));
    }
}

/// One sample of `Rows` rows of a tile with `Planes` planes, or `count` where that is 0, a vector wide.
template <int Rows, int Planes>
HWY_INLINE std::array<Depths, Rows> select_depths(const std::byte* payload, int count, const Places& places, int sample,
                                                  Point first) {
    count = Planes > 0 ? Planes : count;
    // A row's 8 selectors fill `bits` whole bytes. The strip ends in a spare word for their load.
    const int bits = selector_bits(count);
    const std::byte* selectors =
        payload + (plane_slots(count) * sizeof(DepthPlane)) + (((sample * tile_size) + first.y) * bits);
    const DepthCodes shifts = hn::Mul(hn::Iota(dc, first.x), hn::Set(dc, bits));
    const DepthCodes mask = hn::Shl(hn::Set(dc, (1 << bits) - 1), shifts);
    std::array<Depths, Rows> depths = evaluate<Rows>(load_at<DepthPlane>(payload, 0), places, first.y);
    for (int index = 1; index < count; ++index) {
        const DepthCodes wanted = hn::Shl(hn::Set(dc, index), shifts);
        const std::array<Depths, Rows> others = evaluate<Rows>(load_at<DepthPlane>(payload, index), places, first.y);
        for (int i = 0; i < Rows; ++i) {
            const DepthCodes row = hn::Set(dc, load_at<std::int32_t>(selectors + (i * bits), 0));
            depths[i] = hn::IfThenElse(hn::RebindMask(dz, hn::Eq(hn::And(row, mask), wanted)), others[i], depths[i]);
        }
    }
    return depths;
}

/// The rows from `first`, a vector wide, of some samples of a tile.
struct TilePart {
    Point first;
    int first_sample = 0;
    std::span<const Places> places;  ///< For each of those samples.
};

template <int DepthBits, int Rows, int Planes>
HWY_INLINE void expand_planes(const std::byte* payload, int count, const TilePart part, SampleImages out) {
    int sample = part.first_sample;
    for (const Places& places : part.places) {
        const auto depths = select_depths<Rows, Planes>(payload, count, places, sample++, part.first);
        HWY_UNROLL(8)
        for (int row = 0; row < Rows; ++row) {
            store_depth<DepthBits>(depths[row], out.first + (row * out.pitch));
        }
        out.first += out.sample_stride;
    }
}

template <int Size, int Rows>
HWY_INLINE void copy_plain(const std::byte* payload, const TilePart part, SampleImages out) {
    payload += ((part.first_sample * tile_pixels) + (part.first.y * tile_size) + part.first.x) * Size;
    for (std::size_t i = 0; i < part.places.size();
         ++i, payload += tile_pixels * Size, out.first += out.sample_stride) {
        for (int row = 0; row < Rows; ++row) {
            std::memcpy(out.first + (row * out.pitch), payload + (row * tile_size * Size), std::size_t{step} * Size);
        }
    }
}

template <int DepthBits, int Rows>
void expand_column(const DepthStrip& strip, const DepthSelection selection, TilePart part, SampleImages out) {
    constexpr int size = DepthBits == 16 ? 2 : 4;
    // Spelling out what the caller guarantees makes constants of these.
    part.first = {step == tile_size ? 0 : part.first.x, Rows == tile_size ? 0 : part.first.y};
    for (int tile = selection.tiles.left; tile < selection.tiles.right; ++tile, out.first += tile_size * size) {
        if (selection.skip != nullptr && selection.skip->cleared(tile)) {
            continue;
        }
        const auto* payload = reinterpret_cast<const std::byte*>(strip.payload(tile));
        const int count = strip.plane_count(tile);
        if (count == 1) {
            expand_planes<DepthBits, Rows, 1>(payload, count, part, out);
        } else if (count == 2) {
            expand_planes<DepthBits, Rows, 2>(payload, count, part, out);
        } else if (count > 2) {
            expand_planes<DepthBits, Rows, 0>(payload, count, part, out);
        } else {
            copy_plain<size, Rows>(payload, part, out);
        }
    }
}

template <int Rows>
auto expander_for(int bits) {
    return bits == 16 ? expand_column<16, Rows> : bits == 24 ? expand_column<24, Rows> : expand_column<32, Rows>;
}

void expand_tiles(const PlaneShape& shape, const DepthStrip& strip, const DepthSelection& selection,
                  const SampleImages& out) {
    const int bits = shape.layout.bits[0];
    const int rows = selection.tiles.height() == tile_size ? tile_size : 1;
    const auto expand = rows == 1 ? expander_for<1>(bits) : expander_for<tile_size>(bits);
    std::array<Places, max_samples> places;
    for (int x = 0; x < tile_size; x += step) {
        for (int i = 0; i < selection.samples; ++i) {
            places[i] = places_of(shape.positions, selection.first_sample + i, x);
        }
        for (int row = 0; row < selection.tiles.height(); row += rows) {
            expand(strip, selection,
                   {{x, selection.tiles.top + row}, selection.first_sample, std::span(places).first(selection.samples)},
                   {out.first + (row * out.pitch) + shape.bytes_of(x), out.pitch, out.sample_stride});
        }
    }
}

template <int DepthBits>
HWY_INLINE std::uint64_t matches_of(const DepthPlane plane, const TileGrid& grid, const std::uint32_t* codes) {
    std::uint64_t matches = 0;
    for (int i = 0; i < tile_pixels; i += step) {
        const Depths along_x =
            hn::Add(hn::Set(dz, plane.z0), hn::Mul(hn::Set(dz, plane.dzdx), hn::LoadU(dz, &grid.x[i])));
        const Depths depths = hn::Add(along_x, hn::Mul(hn::Set(dz, plane.dzdy), hn::LoadU(dz, &grid.y[i])));
        const DepthCodes stored = hn::BitCast(dc, hn::LoadU(hn::RebindToUnsigned<decltype(dc)>(), codes + i));
        matches |= hn::BitsFromMask(dc, hn::Eq(code_of<DepthBits>(depths), stored)) << i;
    }
    return matches;
}

std::uint64_t find_matches(const DepthPlane& plane, int bits, const TileGrid& grid, const std::uint32_t* codes) {
    return bits == 16   ? matches_of<16>(plane, grid, codes)
           : bits == 24 ? matches_of<24>(plane, grid, codes)
                        : matches_of<32>(plane, grid, codes);
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(expand_tiles);
HWY_EXPORT(find_matches);

void expand_depth_tiles(const PlaneShape& shape, const DepthStrip& strip, const DepthSelection& selection,
                        const SampleImages& out) {
    HWY_DYNAMIC_DISPATCH(expand_tiles)(shape, strip, selection, out);
}

std::uint64_t pixels_on_plane(const DepthPlane& plane, int bits, const TileGrid& grid, const std::uint32_t* codes) {
    return HWY_DYNAMIC_DISPATCH(find_matches)(plane, bits, grid, codes);
}

}  // namespace samplescope
#endif
