#pragma once

#include "scene/raster/frame.h"

namespace samplescope {

/// As `render_reference`, for a size that has been checked.
[[nodiscard]] Result<Resource> draw_reference(Frame frame, int width, int height, const Tonemap& tonemap,
                                              const Progress& progress);

}  // namespace samplescope
