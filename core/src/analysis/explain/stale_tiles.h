// The mark of a missed clear decompress: whole tiles that are wrong where the rest is right.
#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

/// The tiles of a map that misfit and hold one value, in the result or in the source. They lie on the
/// source's grid of tiles or on the result's, whichever accounts for more.
[[nodiscard]] std::vector<Rect> find_stale_tiles(const Pair& pair, const Placement& placement, const FitMap& map);

/// Fits a site that has stale tiles, and gives them in the fit's site.
[[nodiscard]] std::optional<Fit> fit_around_stale_tiles(const Pair& pair, Site site);

}  // namespace samplescope
