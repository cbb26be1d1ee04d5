// Zoomed-in pixels: each sample's cell and position, then its number, then its value.
#pragma once

#include "model/paint/painter.h"
#include "ui/panes/canvas.h"

namespace samplescope::app {

/// Draws as much of the pixels of `part` as the zoom has room for, over their picture. Zoomed out, nothing.
void draw_close_up(const Layer& layer, const Canvas& canvas, const Rect& part);

/// One pixel with its numbered samples, filling a square.
void draw_pixel_diagram(const Layer& layer, Point pixel, const Box& square);

/// The colour on the screen of one sample.
[[nodiscard]] ImU32 sample_color(const Layer& layer, Point pixel, int sample);

}  // namespace samplescope::app
