// The strips above the panes, which say what each shows and change it.
#pragma once

#include "ui/canvas.h"
#include "ui/frame.h"

namespace samplescope::app {

/// A title with dim text after it, and no controls.
void draw_plain_header(const Box& strip, std::string_view title, std::string_view detail);

/// For one of the document's panes: its mode, diameter and back end.
void draw_pane_header(const Frame& frame, const Box& strip, int pane);

/// For a wipe, a flicker or a difference: which panes are A and B.
void draw_comparison_header(const Frame& frame, const Box& strip);

/// "293 pixels differ, by up to 73 codes. PSNR 31.2 dB"
[[nodiscard]] std::string comparison_text(const Comparison& comparison);

}  // namespace samplescope::app
