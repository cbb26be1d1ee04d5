#include "resource/depth_tiles.h"

#include "format/small_float.h"
#include "resource/texel_size.h"

namespace samplescope {
namespace {

DepthPlane plane_at(const std::uint32_t* payload, std::uint32_t index) {
    return load_at<DepthPlane>(reinterpret_cast<const std::byte*>(payload), index);
}

}  // namespace

TileGrid::TileGrid(const SamplePositions& positions, int sample, int top, int bottom) {
    for (int i = top * tile_size; i < bottom * tile_size; ++i) {
        const Point pixel{i % tile_size, i / tile_size};
        x[i] = tile_coordinate(pixel.x, positions.at(pixel, sample).x);
        y[i] = tile_coordinate(pixel.y, positions.at(pixel, sample).y);
    }
}

std::vector<DepthPlane> planes_of(const StripSamples& samples, int tile) {
    std::vector<DepthPlane> planes;
    if (const auto* strip = std::get_if<DepthStrip>(&samples)) {
        for (int i = 0; i < strip->plane_count(tile); ++i) {
            planes.push_back(plane_at(strip->payload(tile), i));
        }
    }
    return planes;
}

std::size_t payload_words(const PlaneShape& shape, int plane_count) {
    const int bits_per_sample = plane_count == 0 ? 8 * shape.layout.bytes : selector_bits(plane_count);
    return (3 * plane_slots(plane_count)) + (shape.samples * tile_pixels * bits_per_sample / 32);
}

DepthExpander::DepthExpander(const PlaneShape& shape, const DepthStrip& strip, int sample, int top, int bottom)
    : shape_(shape),
      strip_(strip),
      sample_(sample),
      top_(top),
      bottom_(bottom),
      grid_(shape.positions, sample, top, bottom) {}

void DepthExpander::expand(int tile, std::byte* out, std::size_t pitch) const {
    if (strip_.plane_count(tile) == 0) {
        const auto* texels = reinterpret_cast<const std::byte*>(strip_.payload(tile));
        for (int y = top_; y < bottom_; ++y, out += pitch) {
            std::memcpy(out, texels + shape_.bytes_of((sample_ * tile_pixels) + (y * tile_size)),
                        shape_.bytes_of(tile_size));
        }
        return;
    }
    switch (shape_.layout.bits[0]) {
        case 16: expand_planes<16>(tile, out, pitch); break;
        case 24: expand_planes<24>(tile, out, pitch); break;
        default: expand_planes<32>(tile, out, pitch); break;
    }
}

template <int Bits>
void DepthExpander::expand_planes(int tile, std::byte* out, std::size_t pitch) const {
    using Stored = std::conditional_t<Bits == 16, std::uint16_t, std::uint32_t>;
    const int count = strip_.plane_count(tile);
    const std::uint32_t* payload = strip_.payload(tile);
    const int bits = selector_bits(count);
    const auto* selectors = reinterpret_cast<const std::byte*>(payload + (3 * plane_slots(count)));
    for (int y = top_; y < bottom_; ++y, out += pitch) {
        // A row's 8 selectors fill `bits` whole bytes. The strip ends in a spare word for this load.
        const std::uint32_t row =
            load_at<std::uint32_t>(selectors + (((sample_ * tile_size) + y) * bits), 0) & low_bits(tile_size * bits);
        const std::uint32_t first = row & low_bits(bits);
        const float* xs = &grid_.x[y * tile_size];
        const float* ys = &grid_.y[y * tile_size];
        std::array<Stored, tile_size> codes{};
        if ((row >> bits) == (row & low_bits((tile_size - 1) * bits))) {
            const DepthPlane plane = plane_at(payload, first);
            for (int x = 0; x < tile_size; ++x) {
                codes[x] = static_cast<Stored>(depth_code(plane, xs[x], ys[x], Bits));
            }
        } else {
            for (int x = 0; x < tile_size; ++x) {
                const DepthPlane plane = plane_at(payload, (row >> (x * bits)) & low_bits(bits));
                codes[x] = static_cast<Stored>(depth_code(plane, xs[x], ys[x], Bits));
            }
        }
        store_at(out, 0, codes);
    }
}

}  // namespace samplescope
