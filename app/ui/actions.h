// What both a command and a control can ask for.
#pragma once

#include "ui/frame.h"

namespace samplescope::app {

/// Picks a source pixel and zooms in on it, in the results at the place where it lands.
void go_to_pixel(const Frame& frame, Point pixel);

/// Goes to the next suspect sample of `UiState::sought`, by default of the gravest kind that there is.
void go_to_anomaly(const Frame& frame, bool backwards);

/// Shows the values of the rect from black to white.
void fit_range(const Frame& frame);

/// Asks first where work would be lost.
void request_quit(const Session& session, Edits& edits, UiState& ui);

}  // namespace samplescope::app
