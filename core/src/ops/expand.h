// The state changes of decompression, written once for both back ends.
#pragma once

#include <samplescope/decompress.h>

#include "ops/transfer.h"

namespace samplescope {

/// The flags that have work to do in a plane.
[[nodiscard]] DecompressFlags pending_work(const Plane& plane);

/// Decompresses the tiles under `area` in place, as far as `flags` go, and returns those that changed.
/// Colour expansion alone keeps to the area's own pixels. A failure changes nothing.
[[nodiscard]] Result<std::vector<Point>> expand_in_place(Backend& backend, Plane& plane, const Rect& area,
                                                         DecompressFlags flags);

/// Runs a transfer and leaves the tiles that it wrote plain. Its planes may be one object.
[[nodiscard]] Result<void> run_transfer(Backend& backend, const Transfer& transfer);

[[nodiscard]] Rect grown_to_tiles(const Rect& area, const Rect& bounds);

}  // namespace samplescope
