#pragma once

#include "resource/depth/tiles.h"

#include <optional>
#include <span>

namespace samplescope {

/// Builds a `DepthStrip` from left to right.
class DepthEncoder {
public:
    explicit DepthEncoder(const PlaneShape& shape);

    /// Keeps planes only where they give back every sample bit for bit. A sample takes the first candidate
    /// that it matches, else a constant plane. Returns the number of planes, or 0 where the tile stays plain.
    int add_encoded(const TileSamples& samples, std::span<const DepthPlane> candidates);
    void add_plain(const TileSamples& samples);
    void add_copy(const DepthStrip& from);

    [[nodiscard]] std::span<const TileGrid> grids() const { return grids_; }

    /// Nothing where every tile is plain, since dense storage serves that better.
    [[nodiscard]] std::optional<DepthStrip> finish() &&;

private:
    std::uint32_t* append(int plane_count);

    const PlaneShape& shape_;
    std::vector<TileGrid> grids_;
    int next_tile_ = 0;
    bool any_planes_ = false;
    DepthStrip result_;
};

}  // namespace samplescope
