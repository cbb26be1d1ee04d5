// From an origin to a surface, through the disk or the rasteriser.
#pragma once

#include "model/document/surface.h"

namespace samplescope::app {

/// Loads or draws a surface, which has no id yet. Slices that may be samples are taken as the likely count,
/// marked as a guess, and a multisampled file is compressed.
[[nodiscard]] Result<Surface> open_surface(const Origin& origin, std::uint64_t memory_budget, const Progress& progress);

/// True where the origin's format is another view of its file's own bits, so that no value is converted.
[[nodiscard]] bool renames_format(const Origin& origin);

[[nodiscard]] FileStamps file_stamps(const Origin& origin);

}  // namespace samplescope::app
