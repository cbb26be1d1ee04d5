#include "resource/depth/tiles.h"

#include "base/texel_size.h"
#include "resource/compression/tile_codes.h"

namespace samplescope {

TileGrid::TileGrid(const SamplePositions& positions, int sample) {
    for (int i = 0; i < tile_pixels; ++i) {
        const Point pixel{i % tile_size, i / tile_size};
        x[i] = tile_coordinate(pixel.x, positions.at(pixel, sample).x);
        y[i] = tile_coordinate(pixel.y, positions.at(pixel, sample).y);
    }
}

TileSamples::TileSamples(const PlaneShape& shape, const DenseStrip& samples, int strip, int tile)
    : count_(std::size_t{tile_pixels} * shape.samples), inside_(pixel_mask(shape.tile_rect(strip, tile))) {
    const Rect area = shape.tile_rect(strip, tile);
    std::uint32_t* out = codes_.data();
    const bool copies_rows = shape.layout.bytes == 4 && area.width() == tile_size;
    const std::byte* const first = samples.row(0, 0) + shape.bytes_of(area.left);
    const std::size_t pitch = samples.pitch;
    const std::size_t stride = samples.sample_stride;
    for (int sample = 0; sample < shape.samples; ++sample) {
        for (int y = 0; y < tile_size; ++y, out += tile_size) {
            const std::byte* row = first + (sample * stride) + (std::min(y, area.height() - 1) * pitch);
            if (copies_rows) {
                std::memcpy(out, row, tile_size * sizeof *out);
                continue;
            }
            for (int x = 0; x < tile_size; ++x) {
                const int inside = std::min(x, area.width() - 1);
                out[x] =
                    shape.layout.bytes == 2 ? load_at<std::uint16_t>(row, inside) : load_at<std::uint32_t>(row, inside);
            }
        }
    }
}

std::vector<DepthPlane> planes_of(const StripSamples& samples, int tile) {
    std::vector<DepthPlane> planes;
    if (const auto* strip = std::get_if<DepthStrip>(&samples)) {
        for (int i = 0; i < strip->plane_count(tile); ++i) {
            planes.push_back(load_at<DepthPlane>(reinterpret_cast<const std::byte*>(strip->payload(tile)), i));
        }
    }
    return planes;
}

std::size_t payload_words(const PlaneShape& shape, int plane_count) {
    const int bits_per_sample = plane_count == 0 ? 8 * shape.layout.bytes : selector_bits(plane_count);
    return (3 * plane_slots(plane_count)) + (shape.samples * tile_pixels * bits_per_sample / 32);
}

}  // namespace samplescope
