#include "resource/depth_tiles.h"

#include "base/texel_size.h"

namespace samplescope {

TileGrid::TileGrid(const SamplePositions& positions, int sample) {
    for (int i = 0; i < tile_pixels; ++i) {
        const Point pixel{i % tile_size, i / tile_size};
        x[i] = tile_coordinate(pixel.x, positions.at(pixel, sample).x);
        y[i] = tile_coordinate(pixel.y, positions.at(pixel, sample).y);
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
