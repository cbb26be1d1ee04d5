#include "ui/panes/pane_marks.h"

#include "model/paint/tone.h"

#include <set>

namespace samplescope::app {
namespace {

constexpr ImU32 plate_color = rgb(0x16171A, 0.88F);
constexpr ImU32 halo = rgb(0x000000, 0.6F);

ImDrawList& list() {
    return *ImGui::GetWindowDrawList();
}

void fill(const Box& box, ImU32 color) {
    if (!box.empty()) {
        list().AddRectFilled(box.min, box.max, color);
    }
}

/// Fills a box but for a hole.
void fill_around(const Box& outer, const Box& hole, ImU32 color) {
    const Box inner = hole.intersection(outer);
    if (inner.empty()) {
        fill(outer, color);
        return;
    }
    fill({outer.min, {outer.max.x, inner.min.y}}, color);
    fill({{outer.min.x, inner.max.y}, outer.max}, color);
    fill({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, color);
    fill({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, color);
}

/// Outside the box, so that it hides none of its pixels, and with a dark rim that shows on any picture.
void outline(const Box& box, ImU32 color, float width) {
    fill_around(box.grown(width + px(1)), box.grown(width), halo);
    fill_around(box.grown(width), box, color);
}

}  // namespace

void draw_blank(const Canvas& canvas, const Rect& bounds, const Rect& covered) {
    const Box whole = canvas.to_screen(bounds);
    fill_around(canvas.box, whole, colors::canvas);
    fill_around(whole.intersection(canvas.box), canvas.to_screen(covered), rgb(0x202227));
    fill_around(whole.grown(px(1)), whole, colors::hovered);
}

void draw_source_rect(const Canvas& canvas, const Rect& rect, const Rect& shaded, bool legal, bool movable) {
    const Box box = canvas.to_screen(rect);
    if (const Rect inside = rect.intersection(shaded); !inside.empty()) {
        // Up close the pixels matter more than the rect.
        const float shade = canvas.zoom > px(24) ? 0.12F : 0.4F;
        fill_around(canvas.to_screen(shaded), canvas.to_screen(inside), rgb(0x000000, shade));
    }
    const ImU32 color = legal ? colors::accent : colors::error;
    outline(box, color, px(1));
    if (!movable) {
        return;
    }
    const ImVec2 centre = box.centre();
    const bool roomy = std::min(box.size().x, box.size().y) > px(30);
    for (const float y : {box.min.y, centre.y, box.max.y}) {
        for (const float x : {box.min.x, centre.x, box.max.x}) {
            if (const int middles = (x == centre.x ? 1 : 0) + (y == centre.y ? 1 : 0);
                middles == 0 || (middles == 1 && roomy)) {
                const ImVec2 at(std::round(x), std::round(y));
                fill(Box{at, at}.grown(px(3)), IM_COL32_WHITE);
                fill_around(Box{at, at}.grown(px(4)), Box{at, at}.grown(px(3)), color);
            }
        }
    }
}

void draw_region(const Canvas& canvas, const Rect& region, bool legal) {
    const Box box = canvas.to_screen(region);
    const ImU32 color = legal ? colors::accent : colors::error;
    outline(box, faded(color, legal ? 0.55F : 1), px(legal ? 1 : 2));
    list().AddCircleFilled(box.min, px(4), halo);
    list().AddCircleFilled(box.min, px(3), color);
}

void draw_marked_tiles(const Canvas& canvas, const std::vector<Point>& tiles, ImU32 color) {
    // A grid with a free tile on every side.
    Point last;
    for (const Point tile : tiles) {
        last = {std::max(last.x, tile.x), std::max(last.y, tile.y)};
    }
    const auto index = [columns = last.x + 3](Point tile) { return ((tile.y + 1) * columns) + tile.x + 1; };
    std::vector<bool> marked(index({last.x + 1, last.y + 1}) + 1);
    for (const Point tile : tiles) {
        marked[index(tile)] = true;
    }
    for (const Point tile : tiles) {
        for (const Point step : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
            if (marked[index({tile.x + step.x, tile.y + step.y})]) {
                continue;
            }
            const Box box =
                canvas.to_screen(Rect{0, 0, tile_size, tile_size}.moved_to({tile.x * tile_size, tile.y * tile_size}));
            const ImVec2 towards(static_cast<float>(step.x), static_cast<float>(step.y));
            const ImVec2 shift = (box.size() - ImVec2(px(2), px(2))) * towards;
            fill(box.intersection({box.min + shift, box.max + shift}).intersection(canvas.box), color);
        }
    }
}

void draw_tile_grid(const Canvas& canvas, const Rect& bounds) {
    const Rect area = canvas.visible().intersection(bounds);
    if (canvas.zoom * tile_size < px(8) || area.empty()) {
        return;
    }
    const Box box = canvas.to_screen(area);
    for (int x = tiles_over(area.left) * tile_size; x < area.right; x += tile_size) {
        const float at = canvas.to_screen(Point{x, area.top}).min.x;
        fill({{at, box.min.y}, {at + 1, box.max.y}}, rgb(0x000000, 0.35F));
    }
    for (int y = tiles_over(area.top) * tile_size; y < area.bottom; y += tile_size) {
        const float at = canvas.to_screen(Point{area.left, y}).min.y;
        fill({{box.min.x, at}, {box.max.x, at + 1}}, rgb(0x000000, 0.35F));
    }
}

void draw_anomalies(const Canvas& canvas, const AnomalyFigures& anomalies) {
    if (anomalies.landmarks.empty()) {
        return;
    }
    if (canvas.zoom >= px(12)) {
        const Rect area = canvas.visible().intersection(anomalies.found.rect);
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (const Anomaly kinds = anomalies.found.at({x, y}); kinds != Anomaly::none) {
                    const Box box = canvas.to_screen(Point{x, y});
                    fill_around(box, box.grown(-px(2)), rgb(anomaly_color(kinds)));
                }
            }
        }
        return;
    }
    // One ring stands for all the marks of its kind that it surrounds.
    const float radius = px(7);
    std::set<std::tuple<int, int, std::uint32_t>> ringed;
    for (const Point pixel : anomalies.landmarks) {
        const ImVec2 at = canvas.to_screen(Place{pixel.x + 0.5, pixel.y + 0.5});
        const Point cell = Place{pixel.x * canvas.zoom / (3 * radius), pixel.y * canvas.zoom / (3 * radius)}.pixel();
        const std::uint32_t color = anomaly_color(anomalies.found.at(pixel));
        if (canvas.box.contains(at) && ringed.emplace(cell.x, cell.y, color).second) {
            list().AddCircle(at, radius, halo, 0, px(7) / 2);
            list().AddCircle(at, radius, rgb(color), 0, px(3) / 2);
        }
    }
}

void draw_picked(const Canvas& canvas, Point pixel) {
    const Box box = canvas.to_screen(pixel);
    outline(box.grown(std::max(std::floor((px(7) - box.size().x) / 2), 0.0F)), IM_COL32_WHITE,
            px(canvas.zoom > px(24) ? 2 : 1));
}

void draw_wipe_line(const Box& box, float x) {
    fill({{x, box.min.y}, {x + px(1), box.max.y}}, IM_COL32_WHITE);
    list().AddCircleFilled({x + (px(1) / 2), box.centre().y}, px(7), halo);
    list().AddCircleFilled({x + (px(1) / 2), box.centre().y}, px(6), IM_COL32_WHITE);
}

void draw_plate(const Box& box, ImVec2 align, std::string_view text, ImU32 color) {
    const FontScope font(Font::note);
    const ImVec2 padding(px(8), px(4));
    const Box room = box.grown(-px(6));
    const float wrap = std::clamp(room.size().x - (2 * padding.x), 1.0F, px(460));
    const std::string line(text);
    const ImVec2 size = ImGui::CalcTextSize(line.c_str(), nullptr, false, wrap) + (padding * 2);
    ImVec2 corner = room.min + ((room.size() - size) * align);
    corner = {std::floor(corner.x), std::floor(std::max(corner.y, room.min.y))};
    list().AddRectFilled(corner, corner + size, plate_color, px(4));
    list().AddText(nullptr, 0, corner + padding, color, line.c_str(), nullptr, wrap);
    name_item(text, corner, corner + size);
}

}  // namespace samplescope::app
