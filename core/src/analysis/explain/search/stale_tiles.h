// The mark of a missed clear decompress: whole tiles that are wrong where the rest is right.
#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

/// The tiles of a map that misfit and hold one value, in the result or in the source. They lie on the
/// source's grid of tiles or on the result's, whichever accounts for more.
[[nodiscard]] std::vector<Rect> find_stale_tiles(const Pair& pair, const Placement& placement, const FitMap& map);

/// The tile of the source's grid that holds a pixel of the result.
[[nodiscard]] Rect source_tile_at(const Placement& placement, Point pixel);

/// The stale tiles, or what a region's true border leaves of them, that keep a clean `rect` of a map from growing.
[[nodiscard]] std::vector<Rect> stale_tiles_beside(const Pair& pair, const Placement& placement, const FitMap& map,
                                                   const Rect& rect);

/// Fits a site that has stale tiles, and gives them in the fit's site.
[[nodiscard]] std::optional<Fit> fit_around_stale_tiles(const Pair& pair, Site site);

}  // namespace samplescope
