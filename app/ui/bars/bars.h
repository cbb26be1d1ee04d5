// The strips around the middle of the window. Each is a file.
#pragma once

#include "ui/frame.h"

namespace samplescope::app {

void draw_menu_bar(const Frame& frame);
void draw_toolbar(const Frame& frame);
void draw_banners(const Frame& frame);
void draw_status_bar(const Frame& frame);

/// What the session has to tell, floating over the panes.
class Notices {
public:
    void draw(const Frame& frame, ImVec2 bottom_centre);

private:
    std::uint64_t count_ = 0;
    double newest_since_ = 0;
};

}  // namespace samplescope::app
