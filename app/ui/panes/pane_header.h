// The strips above the panes, which say what each shows and change it.
#pragma once

#include "ui/frame.h"
#include "ui/widgets/box.h"

namespace samplescope::app {

/// A title with dim text after it, and no controls.
void draw_plain_header(const Box& strip, std::string_view title, std::string_view detail);

/// For one of the document's panes: its mode, diameter and back end.
void draw_pane_header(const Frame& frame, const Box& strip, int pane);

/// For a wipe, a flicker or a difference: which panes are A and B.
void draw_comparison_header(const Frame& frame, const Box& strip);

}  // namespace samplescope::app
