#include "ui/panes/pane_area.h"

#include "model/paint/tone.h"
#include "model/text/value_text.h"
#include "ui/commands.h"
#include "ui/panes/pane_header.h"
#include "ui/panes/pane_marks.h"
#include "ui/panes/sample_cells.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr double flicker_seconds = 0.45;
constexpr double glide_seconds = 0.045;
// What a call leaves is shown darker than what it writes.
constexpr float backdrop_brightness = 0.3F;
constexpr float refused_brightness = 0.35F;

float header_height() {
    return px(30);
}

double zoom_to_fit(ImVec2 canvas, const Rect& bounds) {
    const double zoom = std::min((canvas.x - px(10)) / static_cast<float>(bounds.width()),
                                 (canvas.y - px(10)) / static_cast<float>(bounds.height()));
    // A whole factor is sharper, and worth a little room.
    return std::clamp(std::floor(zoom) > 0.9 * zoom ? std::floor(zoom) : zoom, min_zoom, max_zoom);
}

/// The source's box, then the results', in the grid that shows pictures of this shape largest in `room`. The
/// source takes a whole row or column where that leaves no cell empty.
std::vector<Box> arrange(const Box& area, ImVec2 room, int results, const Rect& bounds) {
    struct Shape {
        int columns;
        int rows;
        float appeal = 1;  // A source in a low strip shows few rows up close, so it has to win clearly.
    };
    const std::array<std::vector<Shape>, max_panes + 1> shapes{
        {{{1, 1}}, {{2, 1}, {1, 2}}, {{3, 1}, {1, 3}, {2, 2}}, {{2, 2}, {4, 1}, {1, 4}}, {{3, 2}, {2, 3, 0.85F}}}};
    const auto [columns, rows, appeal] = std::ranges::max(shapes[results], {}, [&](Shape shape) {
        return shape.appeal * std::min(room.x / static_cast<float>(shape.columns * bounds.width()),
                                       ((room.y / static_cast<float>(shape.rows)) - header_height()) /
                                           static_cast<float>(bounds.height()));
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

/// Moves the drawn camera towards its target. Easing the size of a pixel keeps the point under the cursor still.
void glide(UiState& ui) {
    Camera& camera = ui.camera;
    const Camera& target = ui.target;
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

std::string source_detail(const Frame& frame, const Shown& shown) {
    const Image& image = frame.results.source_image();
    const View& view = frame.document.view;
    const SubresourceInfo info = image.info();
    std::string text = fmt::format("{}x {}", image.samples(), format_name(info.view));
    if (view.in_memory) {
        text = "as it lies in memory, " + text;
    }
    return shown.layer.sample ? fmt::format("sample {}, {}", *shown.layer.sample, text) : text;
}

/// The ends of the false-colour ramp, as a legend.
void draw_ramp_legend(const Box& box, const Layer& layer) {
    const SubresourceInfo info = layer.image.info();
    if (curve_for(layer.look, info) != Curve::false_color || (info.layout.is_integer() && !layer.look.range)) {
        return;
    }
    const Range range = layer.look.range.value_or(Range{});
    OverlayMap map{.title = info.aspect == Aspect::depth ? "Depth" : "Value"};
    for (const float position : {0.0F, 0.5F, 1.0F}) {
        const double value = std::lerp(range.low, range.high, position / std::exp2(layer.look.exposure));
        map.legend.push_back(
            {number_text(value), srgb_color(ramp_color(holds_depth(info) ? 1 - position : position)), 1});
    }
    draw_legend(box, map, "");
}

class ClipScope {
public:
    explicit ClipScope(const Box& box) { ImGui::PushClipRect(box.min, box.max, true); }
    ClipScope(const ClipScope&) = delete;
    ClipScope& operator=(const ClipScope&) = delete;
    ~ClipScope() { ImGui::PopClipRect(); }
};

/// The picked pixel, the legend, and why the pane has no picture or its call is refused.
void draw_notes(const Frame& frame, const Canvas& canvas, const Shown& shown) {
    if (frame.document.view.picked) {
        draw_picked(canvas, shown.placement.to_pane(*frame.document.view.picked));
    }
    if (const SharedOverlay& map = shown.layer.overlay; map && map != frame.results.difference().layer.overlay) {
        const bool modelled = map->cell > 1 && frame.document.source()->resource->modelled();
        draw_legend(canvas.box, *map, modelled ? " (modelled)" : "");
    }
    // A refusal that the status bar already gives is repeated only where there is no picture to hide.
    const Result<Warnings>& call = frame.results.call_status();
    const bool told =
        shown.layer.image && !shown.status && !call && call.error().message == shown.status.error().message;
    if (!shown.status && !told) {
        draw_plate(canvas.box, {0.5F, shown.layer.image ? 1 : 0.5F}, shown.status.error().message, colors::error);
    } else if (shown.busy && !shown.layer.image) {
        draw_plate(canvas.box, {0.5F, 0.5F}, "Working…", colors::dim);
    }
}

}  // namespace

void PaneArea::draw(const Frame& frame, const Box& area, bool as_sheet) {
    const Document& document = frame.document;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    as_sheet_ = as_sheet;
    up_to_date_ = document.source() != nullptr;
    if (document.source() == nullptr) {
        list.AddRectFilled(area.min, area.max, colors::canvas);
        draw_plate(
            area, {0.5F, 0.45F},
            frame.session.running_task()
                ? "Opening…"
                : "Drop a DDS, PNG, EXR or .surface file here.\nCtrl+O opens a file, and Ctrl+N a built-in scene.",
            colors::dim);
    } else {
        const bool compares = document.shows_resolves() && document.view.layout != Layout::grid;
        const Rect bounds = document.source_info().bounds();
        if (!as_sheet) {
            room_ = ImGui::GetWindowSize();
        }
        const bool has_figures = !frame.results.difference().title.empty();
        const Box footer{{area.min.x, area.max.y - (has_figures ? header_height() : 0)}, area.max};
        const std::vector<Box> boxes = arrange({area.min, {area.max.x, footer.min.y}}, room_,
                                               compares ? 1 : static_cast<int>(frame.results.panes().size()), bounds);
        frame.ui.canvas_size = boxes.back().size() - ImVec2(0, header_height());
        Rect extent = bounds;
        for (const Shown& shown : frame.results.panes()) {
            extent = {0, 0, std::max(extent.right, shown.bounds.right), std::max(extent.bottom, shown.bounds.bottom)};
        }
        frame.ui.target = document.view.camera.value_or(
            Camera{extent.right / 2.0, extent.bottom / 2.0, zoom_to_fit(frame.ui.canvas_size, extent)});
        if (std::exchange(bounds_, bounds) != bounds) {
            frame.ui.camera = frame.ui.target;
        }
        glide(frame.ui);

        const Camera camera = frame.ui.camera;
        for (int i = 0; i < std::ssize(boxes); ++i) {
            const Box strip{boxes[i].min, {boxes[i].max.x, boxes[i].min.y + header_height()}};
            const Canvas canvas({{strip.min.x, strip.max.y}, boxes[i].max}, camera);
            if (canvas.box.empty()) {
                continue;
            }
            list.AddRectFilled(strip.min, strip.max, colors::raised);

            const ClipScope clip(boxes[i]);
            ImGui::PushID(i);
            if (i == 0) {
                draw_source(frame, strip, canvas);
            } else if (compares) {
                draw_comparison(frame, strip, canvas);
            } else {
                draw_result(frame, strip, canvas, i - 1);
            }
            ImGui::PopID();
        }
        if (has_figures) {
            draw_comparison_figures(frame, footer);
        }
    }
    for (Pictures* pictures : {&source_, &difference_, &results_[0], &results_[1], &results_[2], &results_[3]}) {
        if (!std::exchange(pictures->used, false)) {
            *pictures = {};
        }
    }
}

void PaneArea::take_input(const Frame& frame, const std::string& name, const Canvas& canvas, const Shown& shown,
                          Drags drags) {
    if (as_sheet_) {
        return;
    }
    ImGui::SetCursorScreenPos(canvas.box.min);
    ImGui::InvisibleButton(
        "canvas", canvas.box.size(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    name_last_item(name);
    const bool fixed = frame.results.placement_is_fixed() && drags != Drags::wipe;
    pointer_.handle(frame, canvas, shown, fixed ? Drags::nothing : drags);
}

void PaneArea::draw_shown(const Canvas& canvas, const Shown& shown, Pictures& pictures, bool visible) {
    const Canvas moved = canvas.shifted(shown.shift);
    pictures.used = true;
    pictures.layer.update(background_, shown.layer, moved);
    pictures.backdrop.update(background_, shown.backdrop, canvas);

    up_to_date_ = up_to_date_ && !shown.busy && (pictures.layer.is_current() || !shown.layer.image);
    if (!visible) {
        return;
    }
    draw_blank(canvas, shown.bounds, pictures.layer.has_pixels() ? shown.placed() : Rect{});
    pictures.backdrop.draw(shader_, canvas, shown.bounds, backdrop_brightness);
    const bool refused = shown.is_region && !shown.status;
    pictures.layer.draw(shader_, moved, shown.part, refused ? refused_brightness : 1);
    if (!refused) {
        draw_close_up(shown.layer, moved, shown.part);
    }
    if (shown.layer.overlay && shown.layer.overlay->cell > 1) {
        draw_tile_grid(canvas, shown.bounds);
    }
    if (shown.is_region) {
        draw_region(canvas, shown.placed(), !refused);
    }
    if (const Result<void>& painted = pictures.layer.status(); !painted) {
        draw_plate(canvas.box, {0.5F, 0.5F}, painted.error().message, colors::error);
    }
    draw_marked_tiles(canvas, shown.marked_tiles, colors::warning);
}

void PaneArea::draw_source(const Frame& frame, const Box& strip, const Canvas& canvas) {
    const Shown& shown = frame.results.source();
    draw_plain_header(strip, shown.title, source_detail(frame, shown));
    take_input(frame, "source pane", canvas, shown, Drags::rect);
    const ClipScope clip(canvas.box);
    draw_shown(canvas, shown, source_);
    const Rect& rect = frame.results.placement().rect;
    // Shade would falsify an overlay's colours, and a comparison of before and after.
    const bool shaded = !shown.layer.overlay && frame.document.call.tool == Tool::resolve;
    draw_source_rect(canvas, rect, shaded ? shown.bounds : Rect{},
                     shown.bounds.contains(rect) && rect.width() >= 0 && rect.height() >= 0,
                     !frame.results.placement_is_fixed());
    if (const AnomalyFigures* anomalies = frame.figures.anomalies();
        anomalies != nullptr && frame.document.view.look.mark_anomalies && !frame.document.view.in_memory) {
        draw_anomalies(canvas, *anomalies);
    }
    if (shown.layer.image && !shown.layer.overlay) {
        draw_ramp_legend(canvas.box, shown.layer);
    }
    draw_notes(frame, canvas, shown);
}

void PaneArea::draw_result(const Frame& frame, const Box& strip, const Canvas& canvas, int index) {
    const Document& document = frame.document;
    const bool resolves = document.shows_resolves();
    // Holding Shift over the pictures shows B in A's place.
    const bool swapped = resolves && index == document.view.active_pane && ImGui::GetIO().KeyMods == ImGuiMod_Shift &&
                         !ImGui::GetIO().WantTextInput && canvas.box.contains(ImGui::GetMousePos());
    const Shown& shown = frame.results.panes()[index];
    if (resolves && !as_sheet_) {
        draw_pane_header(frame, strip, index);
    } else {
        draw_plain_header(strip, shown.title,
                          shown.marked_tiles.empty() || resolves ? "" : "touched tiles are outlined");
    }
    Drags drags = shown.is_region ? Drags::point : Drags::nothing;
    if (!resolves) {
        drags = index == 0 ? Drags::rect : Drags::point;
    }
    take_input(frame, fmt::format("result pane {}", index + 1), canvas, shown, drags);
    if (resolves && !as_sheet_ && ImGui::IsItemClicked()) {
        activate_pane(frame, index);
    }

    const ClipScope clip(canvas.box);
    draw_shown(canvas, shown, results_[index], !swapped);
    if (swapped) {
        const int other = document.view.other_pane;
        draw_shown(canvas, frame.results.panes()[other], results_[other]);
        draw_plate(canvas.box, {0, 0}, "B: " + frame.results.panes()[other].title);
    }
    if (!resolves && (index > 0 || !frame.results.call_status())) {
        const Rect& rect = frame.results.placement().rect;
        draw_region(canvas, rect.moved_to(shown.placement.to_pane(rect.corner())),
                    frame.results.call_status().has_value());
    }
    draw_notes(frame, canvas, shown);
}

void PaneArea::draw_comparison(const Frame& frame, const Box& strip, const Canvas& canvas) {
    const View& view = frame.document.view;
    const Shown& a = frame.results.panes()[view.active_pane];
    const Shown& b = frame.results.panes()[view.other_pane];
    if (as_sheet_) {
        draw_plain_header(strip, fmt::format("A: {}    B: {}", a.title, b.title), "");
    } else {
        draw_comparison_header(frame, strip);
    }
    take_input(frame, "comparison pane", canvas, a, view.layout == Layout::wipe ? Drags::wipe : Drags::point);
    const ClipScope clip(canvas.box);
    if (view.layout == Layout::difference) {
        draw_shown(canvas, frame.results.difference(), difference_);
        draw_notes(frame, canvas, frame.results.difference());
    } else if (view.layout == Layout::flicker) {
        const double phase = ImGui::GetTime() / flicker_seconds;
        const bool shows_a = static_cast<std::int64_t>(phase) % 2 == 0;
        draw_shown(canvas, a, results_[view.active_pane], shows_a);
        draw_shown(canvas, b, results_[view.other_pane], !shows_a);
        draw_notes(frame, canvas, shows_a ? a : b);
        draw_plate(canvas.box, {0, 1}, shows_a ? "A: " + a.title : "B: " + b.title);
        frame.ui.redraw_within((std::floor(phase) + 1 - phase) * flicker_seconds);
    } else {
        const float x = std::round(canvas.box.min.x + (view.wipe * canvas.box.size().x));
        for (const bool left : {true, false}) {
            Canvas half = canvas;
            (left ? half.box.max.x : half.box.min.x) = x;
            const ClipScope side(half.box);
            draw_shown(half, left ? a : b, results_[left ? view.active_pane : view.other_pane]);
            draw_notes(frame, half, left ? a : b);
            draw_plate(half.box, {left ? 1.0F : 0.0F, 1}, left ? "A" : "B");
        }
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled({x, canvas.box.min.y}, {x + px(1), canvas.box.max.y}, IM_COL32_WHITE);
        list.AddCircleFilled({x + (px(1) / 2), canvas.box.centre().y}, px(6), IM_COL32_WHITE);
    }
}

}  // namespace samplescope::app
