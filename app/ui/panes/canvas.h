#pragma once

#include "model/document/settings.h"
#include "ui/widgets/box.h"

#include <algorithm>
#include <cmath>

namespace samplescope::app {

/// A place in a picture, in pixels and their fractions.
struct Place {
    double x = 0;
    double y = 0;

    [[nodiscard]] Point pixel() const { return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))}; }
};

/// Where a pane's picture lies on the screen.
class Canvas {
public:
    // The picture's corner falls on a screen pixel, which keeps whole zoom factors sharp.
    Canvas(const Box& area, const Camera& camera)
        : box(area),
          zoom(camera.zoom),
          origin_{std::round(area.centre().x - (camera.x * zoom)), std::round(area.centre().y - (camera.y * zoom))} {}

    [[nodiscard]] ImVec2 to_screen(Place place) const {
        return {static_cast<float>(origin_.x + (place.x * zoom)), static_cast<float>(origin_.y + (place.y * zoom))};
    }
    /// Rounded to screen pixels. Sides far outside the pane are brought near, where floats are still exact.
    [[nodiscard]] Box to_screen(const Rect& rect) const {
        const Box reach = box.grown(2 * max_zoom);
        const auto corner = [&](int x, int y) {
            const ImVec2 p = to_screen(Place{static_cast<double>(x), static_cast<double>(y)});
            return ImVec2(std::clamp(std::round(p.x), reach.min.x, reach.max.x),
                          std::clamp(std::round(p.y), reach.min.y, reach.max.y));
        };
        return {corner(rect.left, rect.top), corner(rect.right, rect.bottom)};
    }
    [[nodiscard]] Box to_screen(Point pixel) const { return to_screen(Rect{0, 0, 1, 1}.moved_to(pixel)); }
    [[nodiscard]] Place to_place(ImVec2 p) const { return {(p.x - origin_.x) / zoom, (p.y - origin_.y) / zoom}; }

    /// The pixels of which some part is in the pane.
    [[nodiscard]] Rect visible() const {
        const Point first = to_place(box.min).pixel();
        const Point last = to_place(box.max).pixel();
        return {first.x, first.y, last.x + 1, last.y + 1};
    }

    /// The same canvas for an image whose pixels are shown moved by `shift`.
    [[nodiscard]] Canvas shifted(Point shift) const {
        Canvas moved = *this;
        moved.origin_ = {origin_.x + (shift.x * zoom), origin_.y + (shift.y * zoom)};
        return moved;
    }

    Box box;
    double zoom;

private:
    Place origin_;
};

}  // namespace samplescope::app
