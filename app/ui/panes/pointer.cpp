#include "ui/panes/pointer.h"

namespace samplescope::app {
namespace {

constexpr double zoom_per_notch = 1.35;

Pointer::Sides sides_near(ImVec2 mouse, const Box& rect) {
    const float reach = px(6);
    if (!rect.grown(reach).contains(mouse)) {
        return {};
    }
    // A small rect keeps its middle for moving.
    const ImVec2 inside(std::min(reach, rect.size().x / 4), std::min(reach, rect.size().y / 4));
    const Box middle{rect.min + inside, rect.max - inside};
    return {.left = mouse.x < middle.min.x,
            .top = mouse.y < middle.min.y,
            .right = middle.max.x < mouse.x,
            .bottom = middle.max.y < mouse.y};
}

bool draws_anew() {
    return ImGui::GetIO().KeyCtrl || ImGui::IsKeyDown(ImGuiKey_C);
}

ImGuiMouseCursor cursor_for(const Pointer::Sides& sides) {
    const bool across = sides.left || sides.right;
    if (across && (sides.top || sides.bottom)) {
        return sides.left == sides.top ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
    }
    return across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS;
}

/// Between two corners in any order, within `bounds`, and at least one pixel each way.
Rect spanning(Point a, Point b, const Rect& bounds) {
    const int left = std::clamp(std::min(a.x, b.x), 0, bounds.right - 1);
    const int top = std::clamp(std::min(a.y, b.y), 0, bounds.bottom - 1);
    return {left, top, std::clamp(std::max(a.x, b.x), left + 1, bounds.right),
            std::clamp(std::max(a.y, b.y), top + 1, bounds.bottom)};
}

Point nearest_corner(Place place) {
    return Place{place.x + 0.5, place.y + 0.5}.pixel();
}

void zoom_about_pointer(const Frame& frame, const Canvas& canvas, float notches) {
    const Camera& camera = frame.ui.target;
    const ImVec2 offset = ImGui::GetMousePos() - canvas.box.centre();
    const double zoom = std::clamp(camera.zoom * std::pow(zoom_per_notch, notches), min_zoom, max_zoom);
    const double closer = (1 / camera.zoom) - (1 / zoom);
    frame.edits.set(&View::camera, Camera{camera.x + (offset.x * closer), camera.y + (offset.y * closer), zoom});
}

}  // namespace

void Pointer::handle(const Frame& frame, const Canvas& canvas, const Shown& shown, Drags drags) {
    const ImVec2 mouse = ImGui::GetMousePos();
    std::optional<Point> pixel;
    if (ImGui::IsItemHovered()) {
        const Point source = shown.placement.to_source(canvas.to_place(mouse).pixel());
        if (frame.document.source_info().bounds().contains(source)) {
            frame.ui.hovered = pixel = source;
        }
        if (const float notches = ImGui::GetIO().MouseWheel; notches != 0 && !ImGui::IsItemActive()) {
            zoom_about_pointer(frame, canvas, notches);
        }
        const Sides sides = sides_near(mouse, canvas.to_screen(frame.document.call.rect));
        if (drags == Drags::rect && sides.any() && !draws_anew()) {
            ImGui::SetMouseCursor(cursor_for(sides));
        }
    }
    if (ImGui::IsItemActivated()) {
        begin(frame, canvas, drags);
    }
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const ImVec2 travel = mouse - pressed_at_;
        moved_ = moved_ || std::hypot(travel.x, travel.y) > px(3);
        if (moved_) {
            frame.ui.dragging = true;
            follow(frame, canvas);
        }
    }
    if (ImGui::IsItemDeactivated() && !moved_) {
        frame.edits.set(&View::picked, pixel);
    }
}

void Pointer::begin(const Frame& frame, const Canvas& canvas, Drags drags) {
    const Call& call = frame.document.call;
    moved_ = false;
    pressed_at_ = ImGui::GetMousePos();
    start_ = canvas.to_place(pressed_at_);
    start_camera_ = frame.ui.camera;
    start_rect_ = call.rect;
    start_point_ = call.at();
    const Box rect = canvas.to_screen(call.rect);
    sides_ = sides_near(pressed_at_, rect);
    const bool fills_source = call.rect.contains(frame.document.source_info().bounds());

    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsKeyDown(ImGuiKey_Space) || drags == Drags::nothing) {
        gesture_ = Gesture::pan;
    } else if (drags != Drags::rect) {
        gesture_ = drags == Drags::point ? Gesture::move_point : Gesture::wipe;
    } else if (sides_.any() && !draws_anew()) {
        gesture_ = Gesture::resize_rect;
    } else {
        gesture_ =
            rect.contains(pressed_at_) && !draws_anew() && !fills_source ? Gesture::move_rect : Gesture::draw_rect;
    }
}

void Pointer::follow(const Frame& frame, const Canvas& canvas) const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const Place now = canvas.to_place(mouse);
    const Point step = nearest_corner({now.x - start_.x, now.y - start_.y});
    const Rect bounds = frame.document.source_info().bounds();
    const Rect& rect = start_rect_;
    switch (gesture_) {
        case Gesture::pan: {
            const ImVec2 travel = mouse - pressed_at_;
            const double zoom = start_camera_.zoom;
            frame.ui.camera = {start_camera_.x - (travel.x / zoom), start_camera_.y - (travel.y / zoom), zoom};
            frame.edits.set(&View::camera, frame.ui.camera);
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            break;
        }
        case Gesture::draw_rect:
            frame.edits.set(&Call::rect, spanning(nearest_corner(start_), nearest_corner(now), bounds));
            break;
        case Gesture::move_rect:
            frame.edits.set(
                &Call::rect,
                rect.moved_to({std::clamp(rect.left + step.x, 0, std::max(bounds.right - rect.width(), 0)),
                               std::clamp(rect.top + step.y, 0, std::max(bounds.bottom - rect.height(), 0))}));
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
            break;
        case Gesture::resize_rect:
            frame.edits.set(
                &Call::rect,
                spanning({rect.left + (sides_.left ? step.x : 0), rect.top + (sides_.top ? step.y : 0)},
                         {rect.right + (sides_.right ? step.x : 0), rect.bottom + (sides_.bottom ? step.y : 0)},
                         bounds));
            ImGui::SetMouseCursor(cursor_for(sides_));
            break;
        case Gesture::move_point:
            frame.edits.set(&Call::point, Point{start_point_.x + step.x, start_point_.y + step.y});
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
            break;
        case Gesture::wipe:
            frame.edits.set(&View::wipe, (mouse.x - canvas.box.min.x) / canvas.box.size().x);
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
            break;
    }
}

}  // namespace samplescope::app
