// Finding the part of a result that a resolve wrote.
#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

/// Whether a fit that a search turned up holds enough detail to be believed, given that nothing lies around it.
[[nodiscard]] bool is_beyond_chance(const Pair& pair, const Fit& fit);

/// Grows a region from `seed` over any background. Any wrong picture has clean patches, so a region is only
/// accepted where it holds enough edges and what lies around it has nothing to do with the source.
[[nodiscard]] std::optional<Fit> fit_region_around(const Pair& pair, const Placement& placement, const Rect& seed);

}  // namespace samplescope
