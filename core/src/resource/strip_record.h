// A strip's whole state in a form that does not depend on how memory is laid out, for files.
#pragma once

#include "resource/depth/tiles.h"
#include "resource/plane.h"

#include <vector>

namespace samplescope {

struct StripRecord {
    /// The stored samples, stale ones included: for each sample, the strip's rows, tightly packed.
    std::vector<std::byte> samples;
    /// Empty in a plane without metadata.
    TileStates states;
    /// For depth with metadata, the planes of each tile; otherwise empty.
    std::vector<std::vector<DepthPlane>> planes;
};

/// Call `Plane::settle` first.
[[nodiscard]] StripRecord record_strip(const Plane& plane, int strip);

/// Safe on untrusted records: one that contradicts the plane or itself is refused as a bad file.
[[nodiscard]] Result<void> restore_strip(Plane& plane, int strip, const StripRecord& record);

}  // namespace samplescope
