#include "ui/panels/sidebars.h"

#include "ui/panels/panels.h"
#include "ui/widgets/regions.h"

namespace samplescope::app {
namespace {

constexpr float setup_width = 272;
constexpr float findings_width = 304;

constexpr auto side_segments = std::to_array<Segment>(
    {{"Set up", "The surfaces and the call"}, {"Inspect", "The picked pixel, compression and statistics"}});

/// The pictures keep about half of the window.
bool has_room_for_both(const Box& area) {
    return area.size().x >= px(1120);
}

void draw_setup(const Frame& frame) {
    draw_surfaces_panel(frame);
    if (frame.document.source() != nullptr) {
        draw_call_panel(frame);
        draw_source_view_panel(frame);
    }
}

void draw_findings(const Frame& frame) {
    if (frame.document.source() == nullptr) {
        return;
    }
    // What was asked for comes first, where it needs no scrolling.
    if (frame.document.view.scores) {
        draw_scores_panel(frame);
    }
    const bool metadata_first =
        frame.document.call.tool == Tool::decompress || frame.document.view.overlay >= Overlay::tiles;
    if (metadata_first) {
        draw_compression_panel(frame);
    }
    draw_anomalies_panel(frame);
    draw_pixel_panel(frame);
    if (!metadata_first) {
        draw_compression_panel(frame);
    }
    draw_statistics_panel(frame);
    if (!frame.document.view.scores) {
        draw_scores_panel(frame);
    }
}

void draw_side(const Frame& frame, const char* name, const Box& box, void (*panels)(const Frame&)) {
    region(name, box, {px(12), px(5)}, Scrolls::yes, [&] { panels(frame); });
}

}  // namespace

Box Sidebars::middle_of(const Box& area, const UiState& ui) {
    if (!ui.shows_sidebars()) {
        return area;
    }
    if (!has_room_for_both(area)) {
        return {area.min + ImVec2(px(findings_width), 0), area.max};
    }
    return {area.min + ImVec2(px(setup_width), 0), area.max - ImVec2(px(findings_width), 0)};
}

void Sidebars::draw(const Frame& frame, const Box& area) {
    // A newly picked pixel and the scores are asked for in order to be read.
    const View& view = frame.document.view;
    inspects_ = (inspects_ || (view.picked && view.picked != picked_) || (view.scores && !scores_)) &&
                frame.document.source() != nullptr;
    picked_ = view.picked;
    scores_ = view.scores;
    if (!frame.ui.shows_sidebars()) {
        return;
    }
    const Box middle = middle_of(area, frame.ui);
    Box left{area.min, {middle.min.x, area.max.y}};
    if (has_room_for_both(area)) {
        draw_side(frame, "setup", left, draw_setup);
        draw_side(frame, "findings", {{middle.max.x, area.min.y}, area.max}, draw_findings);
        return;
    }
    const Box tabs{left.min, {left.max.x, left.min.y + ImGui::GetFrameHeight() + px(8)}};
    region("sides", tabs, {px(12), px(6)}, Scrolls::no, [&] {
        const int chosen = inspects_ ? 1 : 0;
        inspects_ = segmented(side_segments, chosen, ImGui::GetContentRegionAvail().x).value_or(chosen) == 1;
    });
    left.min.y = tabs.max.y;
    draw_side(frame, inspects_ ? "findings" : "setup", left, inspects_ ? draw_findings : draw_setup);
}

}  // namespace samplescope::app
