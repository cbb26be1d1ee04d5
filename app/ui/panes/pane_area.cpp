#include "ui/panes/pane_area.h"

#include "model/document/panes.h"
#include "ui/panes/pane_footer.h"
#include "ui/panes/pane_header.h"
#include "ui/panes/pane_layout.h"
#include "ui/panes/pane_marks.h"
#include "ui/panes/sample_cells.h"
#include "ui/widgets/regions.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr double flicker_seconds = 0.45;
// What a call leaves is shown darker than what it writes.
constexpr float backdrop_brightness = 0.3F;
constexpr float refused_brightness = 0.35F;

std::string result_name(int index) {
    return fmt::format("result pane {}", index + 1);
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

/// The picked pixel, and why the pane has no picture or its call is refused.
void draw_notes(const Frame& frame, const Canvas& canvas, const Shown& shown) {
    if (frame.document.view.picked) {
        draw_picked(canvas, shown.placement.to_pane(*frame.document.view.picked));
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

void draw_nothing_open(const Frame& frame, const Box& area) {
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, colors::canvas);
    draw_plate(area, {0.5F, 0.45F},
               frame.session.running_task()
                   ? "Opening…"
                   : "Drop a DDS, PNG, EXR or .surface file here.\nCtrl+O opens a file, and Ctrl+N a built-in scene.",
               colors::dim);
}

}  // namespace

void PaneArea::draw(const Frame& frame, const Box& area, bool as_sheet) {
    as_sheet_ = as_sheet;
    up_to_date_ = frame.document.source() != nullptr;
    if (frame.document.source() == nullptr) {
        draw_nothing_open(frame, area);
    } else {
        const Footer footer(frame, area.size().x);
        // Its figures change during a drag, which must not move the pictures under the pointer.
        footer_height_ = ImGui::IsAnyItemActive() ? footer_height_ : footer.height();
        const float split = area.max.y - footer_height_;
        draw_panes(frame, {area.min, {area.max.x, split}});
        footer.draw({{area.min.x, split}, area.max});
    }
    for (Pictures* pictures : {&source_, &difference_, &results_[0], &results_[1], &results_[2], &results_[3]}) {
        if (!std::exchange(pictures->used, false)) {
            *pictures = {};
        }
    }
}

void PaneArea::aim_camera(const Frame& frame) {
    const Rect bounds = frame.document.source_info().bounds();
    Rect extent = bounds;
    for (const Shown& shown : frame.results.panes()) {
        extent = {0, 0, std::max(extent.right, shown.bounds.right), std::max(extent.bottom, shown.bounds.bottom)};
    }
    frame.ui.target = frame.document.view.camera.value_or(
        Camera{extent.right / 2.0, extent.bottom / 2.0, zoom_to_fit(frame.ui.canvas_size, extent)});
    if (std::exchange(bounds_, bounds) != bounds) {
        frame.ui.camera = frame.ui.target;
    }
    if (const bool fits = !frame.document.view.camera; std::exchange(fitted_, fits) != fits && fits) {
        frame.ui.result_pan = {};
    }
    glide(frame.ui);
}

void PaneArea::draw_panes(const Frame& frame, const Box& area) {
    const Document& document = frame.document;
    const bool compares = document.shows_resolves() && document.view.layout != Layout::grid;
    if (!as_sheet_) {
        room_ = ImGui::GetWindowSize();
    }
    const std::vector<Box> boxes = arrange(area, room_, compares ? 1 : static_cast<int>(frame.results.panes().size()),
                                           document.source_info().bounds());
    frame.ui.canvas_size = boxes.back().size() - ImVec2(0, header_height());
    aim_camera(frame);

    const Camera camera = frame.ui.camera;
    for (int i = 0; i < std::ssize(boxes); ++i) {
        const Box strip{boxes[i].min, {boxes[i].max.x, boxes[i].min.y + header_height()}};
        // After a decompress the source itself comes first.
        const Point pan = i > (document.shows_resolves() ? 0 : 1) ? frame.ui.result_pan : Point{};
        const Canvas canvas({{strip.min.x, strip.max.y}, boxes[i].max},
                            {camera.x + pan.x, camera.y + pan.y, camera.zoom});
        if (canvas.box.empty()) {
            continue;
        }
        ImGui::GetWindowDrawList()->AddRectFilled(strip.min, strip.max, colors::raised);
        ImGui::PushID(i);
        clipped(boxes[i], [&] {
            if (i == 0) {
                draw_source(frame, strip, canvas);
            } else if (compares) {
                draw_comparison(frame, strip, canvas);
            } else if (document.shows_resolves()) {
                draw_result(frame, strip, canvas, i - 1);
            } else {
                draw_decompressed(frame, strip, canvas, i - 1);
            }
        });
        ImGui::PopID();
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

void PaneArea::paint(const Canvas& canvas, const Shown& shown, Pictures& pictures) {
    pictures.used = true;
    pictures.layer.update(background_, shown.layer, canvas.shifted(shown.shift));
    pictures.backdrop.update(background_, shown.backdrop, canvas);
    up_to_date_ = up_to_date_ && !shown.busy && (pictures.layer.is_current() || !shown.layer.image);
}

void PaneArea::draw_shown(const Canvas& canvas, const Shown& shown, const Pictures& pictures) const {
    const Canvas moved = canvas.shifted(shown.shift);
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
    const View& view = frame.document.view;
    const Shown& shown = frame.results.source();
    const Rect& rect = frame.results.placement().rect;
    draw_plain_header(strip, shown.title, source_detail(frame, shown));
    take_input(frame, "source pane", canvas, shown, Drags::rect);
    paint(canvas, shown, source_);
    clipped(canvas.box, [&] {
        draw_shown(canvas, shown, source_);
        // Shade would falsify an overlay's colours, and a comparison of before and after.
        const bool shaded = !shown.layer.overlay && frame.document.call.tool == Tool::resolve;
        draw_source_rect(canvas, rect, shaded ? shown.bounds : Rect{},
                         shown.bounds.contains(rect) && rect.width() >= 0 && rect.height() >= 0,
                         !frame.results.placement_is_fixed());
        if (const AnomalyFigures* anomalies = frame.figures.anomalies();
            anomalies != nullptr && view.look.mark_anomalies && !view.in_memory) {
            draw_anomalies(canvas, *anomalies);
        }
        draw_notes(frame, canvas, shown);
    });
}

void PaneArea::draw_result(const Frame& frame, const Box& strip, const Canvas& canvas, int index) {
    const View& view = frame.document.view;
    const Shown& shown = frame.results.panes()[index];
    if (as_sheet_) {
        draw_plain_header(strip, shown.title, "");
    } else {
        draw_pane_header(frame, strip, index);
    }
    take_input(frame, result_name(index), canvas, shown, shown.is_region ? Drags::point : Drags::nothing);
    if (!as_sheet_ && ImGui::IsItemClicked()) {
        frame.edits.change([index](Document& document) { choose_pane_a(document, index); });
    }
    paint(canvas, shown, results_[index]);

    // Holding Shift over pane A shows B in its place.
    const bool swapped = index == view.active_pane && ImGui::GetIO().KeyMods == ImGuiMod_Shift &&
                         !ImGui::GetIO().WantTextInput && canvas.box.contains(ImGui::GetMousePos());
    const int visible = swapped ? view.other_pane : index;
    if (swapped) {
        paint(canvas, frame.results.panes()[visible], results_[visible]);
    }
    clipped(canvas.box, [&] {
        draw_shown(canvas, frame.results.panes()[visible], results_[visible]);
        if (swapped) {
            draw_plate(canvas.box, {0, 0}, "B: " + frame.results.panes()[visible].title);
        }
        draw_notes(frame, canvas, shown);
    });
}

/// The first pane is the source after the call, and the second is a destination apart from it.
void PaneArea::draw_decompressed(const Frame& frame, const Box& strip, const Canvas& canvas, int index) {
    const Shown& shown = frame.results.panes()[index];
    draw_plain_header(strip, shown.title, shown.marked_tiles.empty() ? "" : "touched tiles are outlined");
    take_input(frame, result_name(index), canvas, shown, index == 0 ? Drags::rect : Drags::point);
    paint(canvas, shown, results_[index]);
    clipped(canvas.box, [&] {
        draw_shown(canvas, shown, results_[index]);
        if (const bool legal = frame.results.call_status().has_value(); index > 0 || !legal) {
            const Rect& rect = frame.results.placement().rect;
            draw_region(canvas, rect.moved_to(shown.placement.to_pane(rect.corner())), legal);
        }
        draw_notes(frame, canvas, shown);
    });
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
    if (view.layout == Layout::difference) {
        const Shown& difference = frame.results.difference()->shown();
        paint(canvas, difference, difference_);
        clipped(canvas.box, [&] {
            draw_shown(canvas, difference, difference_);
            draw_notes(frame, canvas, difference);
        });
        return;
    }
    paint(canvas, a, results_[view.active_pane]);
    paint(canvas, b, results_[view.other_pane]);
    const auto draw_side = [&](bool is_a, const Box& box, float letter_at) {
        Canvas part = canvas;
        part.box = box;
        clipped(box, [&] {
            draw_shown(part, is_a ? a : b, results_[is_a ? view.active_pane : view.other_pane]);
            draw_notes(frame, part, is_a ? a : b);
            draw_plate(box, {letter_at, 0}, is_a ? "A" : "B");
        });
    };
    if (view.layout == Layout::flicker) {
        const double phase = ImGui::GetTime() / flicker_seconds;
        draw_side(static_cast<std::int64_t>(phase) % 2 == 0, canvas.box, 0);
        frame.ui.redraw_within((std::floor(phase) + 1 - phase) * flicker_seconds);
    } else {
        const float x = std::round(canvas.box.min.x + (view.wipe * canvas.box.size().x));
        draw_side(true, {canvas.box.min, {x, canvas.box.max.y}}, 1);
        draw_side(false, {{x, canvas.box.min.y}, canvas.box.max}, 0);
        draw_wipe_line(canvas.box, x);
    }
}

}  // namespace samplescope::app
