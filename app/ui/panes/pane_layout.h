// Where the panes lie, and what part of the pictures they show.
#pragma once

#include "ui/frame.h"
#include "ui/widgets/box.h"

namespace samplescope::app {

[[nodiscard]] float header_height();

/// The source's box, then the results', in the grid that shows pictures of this shape largest in `room`. The
/// source takes a whole row or column where that leaves no cell empty.
[[nodiscard]] std::vector<Box> arrange(const Box& area, ImVec2 room, int results, const Rect& bounds);

[[nodiscard]] double zoom_to_fit(ImVec2 canvas, const Rect& bounds);

/// Moves the drawn camera a frame's way towards its target.
void glide(UiState& ui);

}  // namespace samplescope::app
