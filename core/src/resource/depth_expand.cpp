#include "resource/depth_expand.h"

#include "resource/depth_tiles.h"
#include "resource/texel_size.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "resource/depth_expand.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<float, HWY_MIN(HWY_MAX_BYTES / 4, tile_size)> df;
constexpr hn::RebindToSigned<decltype(df)> di;
constexpr int lanes = static_cast<int>(hn::MaxLanes(df));
using Floats = hn::Vec<decltype(df)>;
using Bits = hn::Vec<decltype(di)>;

/// Where one sample lies in a vector of pixels: in an even row and an odd one, less the row's number.
struct Places {
    std::array<Floats, 2> x;
    std::array<Floats, 2> y;
};

HWY_INLINE Places places_of(const SamplePositions& positions, int sample, int first_x) {
    Places places;
    for (int row = 0; row < 2; ++row) {
        const SampleOffset even = positions.at({0, row}, sample);
        const SampleOffset odd = positions.at({1, row}, sample);
        places.x[row] = hn::Add(hn::Iota(df, first_x), hn::OddEven(hn::Set(df, tile_coordinate(0, odd.x)),
                                                                   hn::Set(df, tile_coordinate(0, even.x))));
        places.y[row] = hn::OddEven(hn::Set(df, tile_coordinate(0, odd.y)), hn::Set(df, tile_coordinate(0, even.y)));
    }
    return places;
}

HWY_INLINE Floats evaluate(const DepthPlane& plane, Floats x, Floats y) {
    return hn::Add(hn::Add(hn::Set(df, plane.z0), hn::Mul(hn::Set(df, plane.dzdx), x)),
                   hn::Mul(hn::Set(df, plane.dzdy), y));
}

template <int DepthBits>
HWY_INLINE void store_depth(Floats raw, std::byte* out) {
    const Floats z = hn::Min(hn::IfThenElseZero(hn::Gt(raw, hn::Zero(df)), raw), hn::Set(df, 1));
    Bits code = hn::BitCast(di, z);
    if constexpr (DepthBits < 32) {
        const Floats scaled = hn::Mul(z, hn::Set(df, 1 << DepthBits));
        const Bits whole = hn::ConvertInRangeTo(di, scaled);
        const Floats rest = hn::Sub(hn::Sub(scaled, hn::ConvertTo(df, whole)), z);
        code = hn::Add(hn::Sub(whole, hn::BitCast(di, hn::VecFromMask(df, hn::Ge(rest, hn::Set(df, 0.5F))))),
                       hn::BitCast(di, hn::VecFromMask(df, hn::Lt(rest, hn::Set(df, -0.5F)))));
    }
    if constexpr (DepthBits == 16) {
        constexpr hn::Rebind<std::uint16_t, decltype(df)> narrow;
        hn::StoreU(hn::DemoteTo(narrow, code), narrow, reinterpret_cast<std::uint16_t*>(out));
    } else {
        hn::StoreU(code, di, reinterpret_cast<std::int32_t*>(out));
    }
}

/// One sample of a column of pixels, a vector wide, in each selected tile.
template <int DepthBits>
void expand_column(const DepthStrip& strip, const DepthSelection selection, const Places& places, int sample,
                   int first_x, std::byte* out, std::size_t pitch) {
    constexpr int size = DepthBits == 16 ? 2 : 4;
    const int top = selection.tiles.top;
    const int bottom = selection.tiles.bottom;
    for (int tile = selection.tiles.left; tile < selection.tiles.right; ++tile, out += tile_size * size) {
        if (selection.skip != nullptr && selection.skip->cleared(tile)) {
            continue;
        }
        const int count = strip.plane_count(tile);
        const auto* payload = reinterpret_cast<const std::byte*>(strip.payload(tile));
        std::byte* row = out;
        if (count == 0) {
            for (int y = top; y < bottom; ++y, row += pitch) {
                std::memcpy(row, payload + (((sample * tile_pixels) + (y * tile_size) + first_x) * size),
                            std::size_t{lanes} * size);
            }
            continue;
        }
        const auto first = load_at<DepthPlane>(payload, 0);
        const int bits = selector_bits(count);
        const std::byte* selectors = payload + (plane_slots(count) * sizeof(DepthPlane)) + (sample * tile_size * bits);
        const Bits shifts = hn::Mul(hn::Iota(di, first_x), hn::Set(di, bits));
        for (int y = top; y < bottom; ++y, row += pitch) {
            const Floats at_y = hn::Add(places.y[y & 1], hn::Set(df, static_cast<float>(y)));
            Floats raw = evaluate(first, places.x[y & 1], at_y);
            if (count > 1) {
                // A row's 8 selectors fill `bits` whole bytes. The strip ends in a spare word for this load.
                const Bits packed = hn::Set(di, load_at<std::int32_t>(selectors + (y * bits), 0));
                const Bits chosen = hn::And(hn::Shr(packed, shifts), hn::Set(di, (1 << bits) - 1));
                for (int index = 1; index < count; ++index) {
                    raw = hn::IfThenElse(hn::RebindMask(df, hn::Eq(chosen, hn::Set(di, index))),
                                         evaluate(load_at<DepthPlane>(payload, index), places.x[y & 1], at_y), raw);
                }
            }
            store_depth<DepthBits>(raw, row);
        }
    }
}

void expand_tiles(const PlaneShape& shape, const DepthStrip& strip, const DepthSelection& selection,
                  const SampleImages& out) {
    const int bits = shape.layout.bits[0];
    const auto expand = bits == 16 ? expand_column<16> : bits == 24 ? expand_column<24> : expand_column<32>;
    for (int i = 0; i < selection.samples; ++i) {
        const int sample = selection.first_sample + i;
        for (int x = 0; x < tile_size; x += lanes) {
            expand(strip, selection, places_of(shape.positions, sample, x), sample, x,
                   out.first + (i * out.sample_stride) + shape.bytes_of(x), out.pitch);
        }
    }
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(expand_tiles);

void expand_depth_tiles(const PlaneShape& shape, const DepthStrip& strip, const DepthSelection& selection,
                        const SampleImages& out) {
    HWY_DYNAMIC_DISPATCH(expand_tiles)(shape, strip, selection, out);
}

}  // namespace samplescope
#endif
