#include "ui/panes/pane_layout.h"

#include <algorithm>
#include <cmath>

namespace samplescope::app {
namespace {

constexpr double glide_seconds = 0.045;
constexpr float narrowest_header = 190;

}  // namespace

float header_height() {
    return px(30);
}

double zoom_to_fit(ImVec2 canvas, const Rect& bounds) {
    const double zoom = std::min((canvas.x - px(10)) / static_cast<float>(bounds.width()),
                                 (canvas.y - px(10)) / static_cast<float>(bounds.height()));
    // A whole factor is sharper, and worth a little room.
    return std::clamp(std::floor(zoom) > 0.9 * zoom ? std::floor(zoom) : zoom, min_zoom, max_zoom);
}

std::vector<Box> arrange(const Box& area, ImVec2 room, int results, const Rect& bounds) {
    struct Shape {
        int columns;
        int rows;
        float appeal = 1;  // A source in a low strip shows few rows up close, so it has to win clearly.
    };
    const std::array<std::vector<Shape>, max_panes + 1> shapes{
        {{{1, 1}}, {{2, 1}, {1, 2}}, {{3, 1}, {1, 3}, {2, 2}}, {{2, 2}, {4, 1}, {1, 4}}, {{3, 2}, {2, 3, 0.85F}}}};
    const auto [columns, rows, appeal] = std::ranges::max(shapes[results], {}, [&](Shape shape) {
        const float width = room.x / static_cast<float>(shape.columns);
        const float header_fits = std::min(width / px(narrowest_header), 1.0F);
        return shape.appeal * header_fits * header_fits *
               std::min(
                   width / static_cast<float>(bounds.width()),
                   ((room.y / static_cast<float>(shape.rows)) - header_height()) / static_cast<float>(bounds.height()));
    });
    const auto corner = [&](int column, int row) {
        const ImVec2 share(static_cast<float>(column) / static_cast<float>(columns),
                           static_cast<float>(row) / static_cast<float>(rows));
        const ImVec2 at = area.min + ((area.size() + ImVec2(px(1), px(1))) * share);
        return ImVec2(std::round(at.x), std::round(at.y));
    };
    const auto cells = [&](const Rect& rect) {
        return Box{corner(rect.left, rect.top), corner(rect.right, rect.bottom) - ImVec2(px(1), px(1))};
    };
    const bool spare = columns * rows > results + 1;
    const Rect source{0, 0, spare && columns == 2 ? 2 : 1, spare && columns > 2 ? 2 : 1};
    std::vector<Box> boxes{cells(source)};
    for (int i = 0; i < columns * rows; ++i) {
        if (const Point cell{i % columns, i / columns}; !source.contains(cell)) {
            boxes.push_back(cells(Rect{0, 0, 1, 1}.moved_to(cell)));
        }
    }
    return boxes;
}

void glide(UiState& ui) {
    Camera& camera = ui.camera;
    const Camera& target = ui.target;
    // Easing the size of a pixel, not the zoom, keeps the point under the cursor still.
    const double share = 1 - std::exp(-std::min<double>(ImGui::GetIO().DeltaTime, 0.04) / glide_seconds);
    camera = {std::lerp(camera.x, target.x, share), std::lerp(camera.y, target.y, share),
              1 / std::lerp(1 / camera.zoom, 1 / target.zoom, share)};
    const double apart = (std::hypot(camera.x - target.x, camera.y - target.y) * target.zoom) +
                         (std::abs((camera.zoom / target.zoom) - 1) * ui.canvas_size.x);
    if (apart < 1.5) {
        camera = target;
    } else {
        ui.redraw_within(0);
    }
}

}  // namespace samplescope::app
