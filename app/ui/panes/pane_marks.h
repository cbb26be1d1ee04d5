// What is drawn over a pane's picture.
#pragma once

#include "ui/frame.h"
#include "ui/panes/canvas.h"

namespace samplescope::app {

/// The pane's ground, and on it a surface that holds nothing yet. `covered` is left out, since software
/// OpenGL pays for every layer.
void draw_blank(const Canvas& canvas, const Rect& bounds, const Rect& covered);

/// The source rect, with handles where it is `movable`; the rest of `shaded` is darkened.
void draw_source_rect(const Canvas& canvas, const Rect& rect, const Rect& shaded, bool legal, bool movable);

/// Where a call writes, with a dot at the destination point.
void draw_region(const Canvas& canvas, const Rect& region, bool legal);

/// Outlines the tiles as one area.
void draw_marked_tiles(const Canvas& canvas, const std::vector<Point>& tiles, ImU32 color);
/// The borders of the 8x8 tiles, once they are far enough apart.
void draw_tile_grid(const Canvas& canvas, const Rect& bounds);
void draw_anomalies(const Canvas& canvas, const AnomalyFigures& anomalies);
void draw_picked(const Canvas& canvas, Point pixel);
void draw_wipe_line(const Box& box, float x);

/// Wrapped text on a plate, aligned in the box: 0 is left or top, and 1 is right or bottom.
void draw_plate(const Box& box, ImVec2 align, std::string_view text, ImU32 color = colors::text);

}  // namespace samplescope::app
