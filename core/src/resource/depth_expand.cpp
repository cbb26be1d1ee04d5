#include "resource/depth_expand.h"

#include "base/texel_size.h"
#include "resource/depth_tiles.h"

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

/// Where one sample lies in a vector of pixels: x in an even row and in an odd one, and y in each row.
struct Places {
    std::array<Floats, 2> x;
    std::array<Floats, tile_size> y;
};

HWY_INLINE Places places_of(const SamplePositions& positions, int sample, int first_x) {
    Places places;
    for (int row = 0; row < 2; ++row) {
        const SampleOffset even = positions.at({0, row}, sample);
        const SampleOffset odd = positions.at({1, row}, sample);
        places.x[row] = hn::Add(hn::Iota(df, first_x), hn::OddEven(hn::Set(df, tile_coordinate(0, odd.x)),
                                                                   hn::Set(df, tile_coordinate(0, even.x))));
        const Floats within_pixel =
            hn::OddEven(hn::Set(df, tile_coordinate(0, odd.y)), hn::Set(df, tile_coordinate(0, even.y)));
        for (int y = row; y < tile_size; y += 2) {
            places.y[y] = hn::Add(within_pixel, hn::Set(df, static_cast<float>(y)));
        }
    }
    return places;
}

template <int Rows>
HWY_INLINE std::array<Floats, Rows> evaluate(const DepthPlane plane, const Places& places, int top) {
    const auto along_x = [&](int y) HWY_ATTR {
        return hn::Add(hn::Set(df, plane.z0), hn::Mul(hn::Set(df, plane.dzdx), places.x[y & 1]));
    };
    const std::array starts{along_x(top), along_x(top + 1)};
    std::array<Floats, Rows> depths;
    for (int i = 0; i < Rows; ++i) {
        depths[i] = hn::Add(starts[i & 1], hn::Mul(hn::Set(df, plane.dzdy), places.y[top + i]));
    }
    return depths;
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

/// One sample of `Rows` rows of pixels, a vector wide, in each selected tile.
template <int DepthBits, int Rows>
void expand_column(const DepthStrip& strip, const DepthSelection selection, const Places places, int sample,
                   Point first, std::byte* out, std::size_t pitch) {
    constexpr int size = DepthBits == 16 ? 2 : 4;
    const int top = Rows == tile_size ? 0 : first.y;
    for (int tile = selection.tiles.left; tile < selection.tiles.right; ++tile, out += tile_size * size) {
        if (selection.skip != nullptr && selection.skip->cleared(tile)) {
            continue;
        }
        const int count = strip.plane_count(tile);
        const auto* payload = reinterpret_cast<const std::byte*>(strip.payload(tile));
        if (count == 0) {
            for (int i = 0; i < Rows; ++i) {
                std::memcpy(out + (i * pitch),
                            payload + (((sample * tile_pixels) + ((top + i) * tile_size) + first.x) * size),
                            std::size_t{lanes} * size);
            }
            continue;
        }
        std::array<Floats, Rows> depths = evaluate<Rows>(load_at<DepthPlane>(payload, 0), places, top);
        for (int index = 1; index < count; ++index) {
            // A row's 8 selectors fill `bits` whole bytes. The strip ends in a spare word for their load.
            const int bits = selector_bits(count);
            const std::byte* selectors =
                payload + (plane_slots(count) * sizeof(DepthPlane)) + (((sample * tile_size) + top) * bits);
            const Bits shifts = hn::Mul(hn::Iota(di, first.x), hn::Set(di, bits));
            const Bits mask = hn::Shl(hn::Set(di, (1 << bits) - 1), shifts);
            const Bits wanted = hn::Shl(hn::Set(di, index), shifts);
            const std::array<Floats, Rows> others = evaluate<Rows>(load_at<DepthPlane>(payload, index), places, top);
            for (int i = 0; i < Rows; ++i) {
                const Bits row = hn::Set(di, load_at<std::int32_t>(selectors + (i * bits), 0));
                depths[i] =
                    hn::IfThenElse(hn::RebindMask(df, hn::Eq(hn::And(row, mask), wanted)), others[i], depths[i]);
            }
        }
        for (int i = 0; i < Rows; ++i) {
            store_depth<DepthBits>(depths[i], out + (i * pitch));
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
    for (int i = 0; i < selection.samples; ++i) {
        const int sample = selection.first_sample + i;
        for (int x = 0; x < tile_size; x += lanes) {
            const Places places = places_of(shape.positions, sample, x);
            for (int row = 0; row < selection.tiles.height(); row += rows) {
                expand(strip, selection, places, sample, {x, selection.tiles.top + row},
                       out.first + (i * out.sample_stride) + (row * out.pitch) + shape.bytes_of(x), out.pitch);
            }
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
