#pragma once

#include "resource/depth_tiles.h"

#include <optional>
#include <span>

namespace samplescope {

/// The samples of one depth tile, by sample and then by pixel. Pixels past the surface repeat its edge.
class TileSamples {
public:
    TileSamples(const PlaneShape& shape, const DenseStrip& samples, int strip, int tile);

    [[nodiscard]] std::span<const std::uint32_t> codes() const { return {codes_.data(), count_}; }
    [[nodiscard]] bool is_inside(std::size_t index) const { return ((inside_ >> (index % tile_pixels)) & 1) != 0; }
    [[nodiscard]] bool is_whole() const { return inside_ == ~std::uint64_t{0}; }

private:
    std::array<std::uint32_t, std::size_t{tile_pixels} * max_samples> codes_;
    std::size_t count_;
    std::uint64_t inside_;
};

/// Builds a `DepthStrip` from left to right.
class DepthEncoder {
public:
    explicit DepthEncoder(const PlaneShape& shape);

    /// Keeps planes only where they give back every sample bit for bit. A sample takes the first candidate
    /// that it matches, else a constant plane. Returns the number of planes, or 0 where the tile stays plain.
    int add_encoded(const TileSamples& samples, std::span<const DepthPlane> candidates);
    void add_plain(const TileSamples& samples);
    void add_copy(const DepthStrip& from);

    /// Candidates for a tile whose planes are not known; none where it is not flat. A fitted plane rounds
    /// differently from the one that was drawn, so its neighbours a code or two away come with it.
    [[nodiscard]] std::vector<DepthPlane> fit(const TileSamples& samples) const;

    /// Nothing where every tile is plain, since dense storage serves that better.
    [[nodiscard]] std::optional<DepthStrip> finish() &&;

private:
    using Selectors = std::array<std::int32_t, std::size_t{tile_pixels} * max_samples>;

    [[nodiscard]] DepthPlane least_squares(const TileSamples& samples) const;
    int claim(const DepthPlane& plane, int index, const TileSamples& samples, Selectors& selectors) const;
    std::uint32_t* append(int plane_count);

    const PlaneShape& shape_;
    std::vector<TileGrid> grids_;
    int next_tile_ = 0;
    bool any_planes_ = false;
    DepthStrip result_;
};

/// The depth that a stored code stands for.
[[nodiscard]] double depth_value(std::uint32_t code, int bits);

}  // namespace samplescope
