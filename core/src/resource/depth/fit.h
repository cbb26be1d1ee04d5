#pragma once

#include "resource/depth/tiles.h"

namespace samplescope {

/// Adds candidates for a tile whose planes are not known; none where it is not flat. A fitted plane rounds
/// differently from the one that was drawn, so its neighbours a code or two away come with it.
void add_fitted_planes(const TileSamples& samples, std::span<const TileGrid> grids, int bits,
                       std::vector<DepthPlane>& planes);

}  // namespace samplescope
