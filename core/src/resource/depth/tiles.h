// Depth tiles stored as plane equations. AMD has not published its encoding; this one is our model.
#pragma once

#include "format/small_float.h"
#include "resource/strip.h"

#include <bit>
#include <vector>

namespace samplescope {

inline constexpr int max_depth_planes = 16;

/// Depth over a tile; x and y are in pixels from the tile's top-left corner.
struct DepthPlane {
    float z0 = 0;
    float dzdx = 0;
    float dzdy = 0;

    bool operator==(const DepthPlane&) const = default;
};

/// Where a sample lies along one axis of its tile.
[[nodiscard]] constexpr float tile_coordinate(int pixel, int offset) {
    return static_cast<float>((pixel * 16) + 8 + offset) / 16;
}

/// The stored bits of a plane's depth at one place, clamped to 0..1; `bits` is 16, 24 or 32 (float).
/// A rasteriser must take its depth from here for the plane to be kept. evaluate.cpp and depth_tiles.glsl do
/// the same sums.
[[nodiscard]] inline std::uint32_t depth_code(const DepthPlane& plane, float x, float y, int bits) {
    const float raw = (plane.z0 + (plane.dzdx * x)) + (plane.dzdy * y);
    const float floored = raw > 0 ? raw : 0;
    const float z = floored < 1 ? floored : 1;
    if (bits == 32) {
        return std::bit_cast<std::uint32_t>(z);
    }
    // z * (2^bits - 1) does not fit a float, so it is rounded as z * 2^bits, which does, minus z.
    const float scaled = z * static_cast<float>(1 << bits);
    const auto whole = static_cast<std::int32_t>(scaled);
    const float rest = (scaled - static_cast<float>(whole)) - z;
    return static_cast<std::uint32_t>(whole + static_cast<int>(rest >= 0.5F) - static_cast<int>(rest < -0.5F));
}

/// The depth that a stored code stands for.
[[nodiscard]] inline double depth_value(std::uint32_t code, int bits) {
    return bits == 32 ? std::bit_cast<float>(code) : (code & low_bits(bits)) * (1.0 / low_bits(bits));
}

/// The `tile_coordinate`s of one sample in each pixel of a tile, in row order.
struct TileGrid {
    std::array<float, tile_pixels> x;
    std::array<float, tile_pixels> y;

    TileGrid(const SamplePositions& positions, int sample);
};

/// The samples of one depth tile, by sample and then by pixel. Pixels past the surface repeat its edge.
class TileSamples {
public:
    TileSamples(const PlaneShape& shape, const DenseStrip& samples, int strip, int tile);

    [[nodiscard]] std::span<const std::uint32_t> codes() const { return {codes_.data(), count_}; }
    [[nodiscard]] const std::uint32_t* codes_of(int sample) const { return &codes_[std::size_t{tile_pixels} * sample]; }
    /// A bit for each pixel that lies within the surface.
    [[nodiscard]] std::uint64_t inside() const { return inside_; }

private:
    std::array<std::uint32_t, std::size_t{tile_pixels} * max_samples> codes_;
    std::size_t count_;
    std::uint64_t inside_;
};

/// A payload has room for this many planes, then a selector for each sample, by sample and then by pixel.
[[nodiscard]] constexpr int plane_slots(int plane_count) {
    return plane_count < 14 ? plane_count : max_depth_planes;
}

[[nodiscard]] constexpr int selector_bits(int plane_count) {
    return std::bit_width(static_cast<unsigned>(plane_count - 1));
}

/// The planes of a stored tile; none where it is plain.
[[nodiscard]] std::vector<DepthPlane> planes_of(const StripSamples& samples, int tile);

/// The size of a tile's payload.
[[nodiscard]] std::size_t payload_words(const PlaneShape& shape, int plane_count);

}  // namespace samplescope
