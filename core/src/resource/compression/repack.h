// Keeps a strip's storage and its metadata in step after its samples were written.
#pragma once

#include "resource/depth/tiles.h"
#include "resource/plane.h"

#include <functional>
#include <span>

namespace samplescope {

/// What has become of one tile since the strip was last stored.
struct TileChange {
    /// Its samples are new and are compressed as far as they go. Otherwise its code is taken as it stands.
    bool drawn = false;
    /// Planes that a depth tile's samples may lie on, likeliest first.
    std::vector<DepthPlane> candidates;
    /// Adds planes fitted to the samples to the candidates.
    bool fit = false;
};

/// Stores a dense strip in the smallest form that `states` allow. `changes` has an entry for each tile, or
/// is empty where none was drawn. Depth tiles that are neither drawn nor plain keep their payload in `before`.
void repack(Plane& plane, int strip, const std::shared_ptr<const StripSamples>& dense, TileStates states,
            const StripSamples& before, std::span<const TileChange> changes = {});

/// Has `write` open `area` of a plane and write to it, then makes the tiles under it plain.
/// No decoded sample outside the area changes, and a failure changes nothing.
[[nodiscard]] Result<void> overwrite(Plane& plane, const Rect& area, const std::function<Result<void>(Plane&)>& write);

}  // namespace samplescope
