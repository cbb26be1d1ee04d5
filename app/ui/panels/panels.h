// The panels beside the pictures. Each is a file, and all but the first need a source.
#pragma once

#include "ui/frame.h"

namespace samplescope::app {

void draw_surfaces_panel(const Frame& frame);
void draw_call_panel(const Frame& frame);
void draw_source_view_panel(const Frame& frame);

void draw_anomalies_panel(const Frame& frame);
void draw_pixel_panel(const Frame& frame);
void draw_compression_panel(const Frame& frame);
void draw_statistics_panel(const Frame& frame);
void draw_scores_panel(const Frame& frame);

}  // namespace samplescope::app
