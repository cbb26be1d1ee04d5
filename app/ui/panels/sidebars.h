#pragma once

#include "ui/frame.h"
#include "ui/widgets/box.h"

namespace samplescope::app {

/// The panels that set the call up, left of the pictures, and those that inspect them, at the right. A narrow
/// window has one sidebar, which shows either.
class Sidebars {
public:
    /// What they leave of an area for the pictures.
    [[nodiscard]] static Box middle_of(const Box& area, const UiState& ui);

    void draw(const Frame& frame, const Box& area);

private:
    bool inspects_ = false;
    std::optional<Point> picked_;
    bool scores_ = false;
};

}  // namespace samplescope::app
