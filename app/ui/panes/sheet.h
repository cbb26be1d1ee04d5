// A labelled sheet: the panes as they are on the screen, with the call below them.
#pragma once

#include "ui/panes/pane_area.h"

namespace samplescope::app {

/// The panes keep their size, so that their textures are already there.
[[nodiscard]] ImVec2 sheet_size(ImVec2 panes);

/// Fills a display of that size. Needs a source.
void draw_sheet(const Frame& frame, PaneArea& panes);

}  // namespace samplescope::app
