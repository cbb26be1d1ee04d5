#pragma once

#include "ui/frame.h"
#include "ui/panes/canvas.h"

namespace samplescope::app {

/// What a left drag in a pane changes.
enum class Drags : std::uint8_t { rect, point, wipe, nothing };

/// Turns the mouse over the panes into edits: zoom, pan, pick, and drags of the rect and the point.
class Pointer {
public:
    /// Call for each pane, right after the ImGui item that covers its canvas.
    void handle(const Frame& frame, const Canvas& canvas, const Shown& shown, Drags drags);

    /// Which sides of the rect follow the pointer.
    struct Sides {
        bool left = false;
        bool top = false;
        bool right = false;
        bool bottom = false;

        [[nodiscard]] bool any() const { return left || top || right || bottom; }
    };

private:
    enum class Gesture : std::uint8_t { pan, draw_rect, move_rect, resize_rect, move_point, wipe };

    void begin(const Frame& frame, const Canvas& canvas, Drags drags);
    void follow(const Frame& frame, const Canvas& canvas) const;

    Gesture gesture_ = Gesture::pan;
    bool moved_ = false;
    Sides sides_;
    ImVec2 pressed_at_;
    Place start_;
    Camera start_camera_;
    Rect start_rect_;
    Point start_point_;
};

}  // namespace samplescope::app
