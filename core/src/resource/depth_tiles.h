// Depth tiles stored as plane equations. AMD has not published its encoding; this one is our model.
#pragma once

#include "resource/strip.h"

#include <bit>
#include <optional>
#include <span>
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
/// A rasteriser must take its depth from here for the plane to be kept. depth_tiles.glsl does the same sums.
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

/// The planes of a stored tile; none where it is plain.
[[nodiscard]] std::vector<DepthPlane> planes_of(const StripSamples& samples, int tile);

/// The size of a tile's payload.
[[nodiscard]] std::size_t payload_words(const PlaneShape& shape, int plane_count);

/// Writes rows `top` to `bottom` of one sample of a tile, 8 texels each, `pitch` bytes apart.
void expand_depth_tile(const PlaneShape& shape, const DepthStrip& strip, int tile, int sample, int top, int bottom,
                       std::byte* out, std::size_t pitch);

/// Builds a `DepthStrip` from left to right.
class DepthStripBuilder {
public:
    DepthStripBuilder(const PlaneShape& shape, int strip, const DenseStrip& samples);

    /// Keeps planes only where they give back every sample bit for bit. Samples that match no candidate get
    /// constant planes. Returns the number of planes, or 0 where the tile stays plain.
    int add_encoded(std::span<const DepthPlane> candidates);
    /// As `add_encoded`, with a candidate fitted to the samples where they are not all equal.
    int add_fitted();
    void add_plain();
    void add_copy(const DepthStrip& from);

    /// Nothing where every tile is plain, since dense storage serves that better.
    [[nodiscard]] std::optional<DepthStrip> finish() &&;

private:
    std::uint32_t* append(int plane_count);

    const PlaneShape& shape_;
    const DenseStrip& samples_;
    int strip_;
    int next_tile_ = 0;
    bool any_planes_ = false;
    DepthStrip result_;
};

}  // namespace samplescope
