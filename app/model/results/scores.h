// How close each mode comes to a heavily supersampled picture of a built-in scene.
#pragma once

#include "model/document/surface.h"

#include <samplescope/compare.h>

namespace samplescope::app {

struct Reference {
    Image tonemapped;  ///< The mean of each pixel's tonemapped samples, which scores are taken against.
    Image ideal;       ///< The picture in the scene's format that tonemaps to it.
};

/// Refuses anything but the colour of a built-in scene.
[[nodiscard]] Result<Reference> make_reference(const Origin& origin, const Progress& progress);

struct ModeScore {
    ResolveMode mode = ResolveMode::average;
    Score score;
};

/// Every mode that the source's format allows, best first.
[[nodiscard]] Result<std::vector<ModeScore>> score_modes(const Image& source, const Image& reference, double diameter,
                                                         std::uint64_t memory_budget, const Progress& progress);

}  // namespace samplescope::app
