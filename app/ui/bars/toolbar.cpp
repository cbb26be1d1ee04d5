// How values are shown, and how the panes are compared.
#include "model/document/panes.h"
#include "model/text/typed_values.h"
#include "model/text/value_text.h"
#include "ui/actions.h"
#include "ui/bars/bars.h"

namespace samplescope::app {
namespace {

constexpr auto channel_segments = std::to_array<Segment>({{"RGB", "Colour"},
                                                          {"R", "Red alone"},
                                                          {"G", "Green alone"},
                                                          {"B", "Blue alone"},
                                                          {"A", "Alpha alone"},
                                                          {"RGBA", "Colour with its alpha, over a checkerboard"}});

constexpr auto curve_options =
    std::to_array<Segment>({{"Automatic", "False colour for depth, stencil and integers; otherwise clamped"},
                            {"Clamp", "No tonemapper: values above 1 are white"},
                            {"Reinhard", "c / (1 + c)"},
                            {"ACES", "A filmic curve"},
                            {"False colour", "The range from dark blue to yellow; a colour for each integer"}});

constexpr auto layout_segments =
    std::to_array<Segment>({{"Grid", "Every pane, side by side (L steps through the layouts)"},
                            {"Wipe", "Pane A left of a line that you drag, and pane B right of it"},
                            {"Flicker", "Panes A and B in turn"},
                            {"Difference", "A heat map of how many codes A and B lie apart"}});

/// Starts a group of controls of this width, on a new line where the window is narrow.
void start_group(const char* caption, float width) {
    flow(text_size(caption).x + ImGui::GetStyle().ItemSpacing.x + width, px(16));
    ImGui::AlignTextToFramePadding();
    label(caption, colors::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
}

void draw_range(const Frame& frame) {
    const float field = px(62);
    start_group("Range", (2 * (field + px(3))) + button_width("Auto"));
    const Range range = frame.results.range().value_or(Range{});
    for (double Range::* end : {&Range::low, &Range::high}) {
        ImGui::SetNextItemWidth(field);
        const bool low = end == &Range::low;
        if (const auto typed = typed_field(low ? "black point" : "white point", number_text(range.*end))) {
            if (const std::optional<double> value = frame.accept(parse_number(*typed))) {
                Range changed = range;
                changed.*end = *value;
                frame.edits.set(&Look::range, changed);
            }
        }
        tooltip(low ? "The value that is shown as black" : "The value that is shown as white");
        ImGui::SameLine(0, px(3));
    }
    if (button("Auto")) {
        fit_range(frame);
    }
    tooltip("Fit the range to the values in the rect (N). R resets it.");
}

/// At the right end of the bar.
void draw_layouts(const Frame& frame) {
    const float width = button_width("Add pane") + px(10) + segmented_width(layout_segments);
    flow(width, px(16));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
    ImGui::BeginDisabled(!frame.document.shows_resolves());
    ImGui::BeginDisabled(std::ssize(frame.document.panes) >= max_panes);
    if (button("Add pane")) {
        frame.edits.change(add_pane);
    }
    ImGui::EndDisabled();
    tooltip("Up to four results stand side by side (Ctrl+T)");
    ImGui::SameLine(0, px(10));
    if (const auto clicked = segmented(layout_segments, static_cast<int>(frame.document.view.layout))) {
        frame.edits.set(&View::layout, static_cast<Layout>(*clicked));
    }
    ImGui::EndDisabled();
}

}  // namespace

void draw_toolbar(const Frame& frame) {
    const View& view = frame.document.view;
    if (const auto clicked = segmented(channel_segments, static_cast<int>(view.look.channels))) {
        frame.edits.set(&Look::channels, static_cast<Channels>(*clicked));
    }
    start_group("Exposure", px(56));
    if (const auto stops = dragged_number("exposure", view.look.exposure, -max_exposure, max_exposure, "%+.1f")) {
        frame.edits.set(&Look::exposure, *stops);
    }
    tooltip("In stops. Drag, click to type, or press E and Shift+E.");
    draw_range(frame);
    start_group("Tonemap", px(112));
    if (const auto clicked = choice("tonemap", curve_options, static_cast<int>(view.look.curve))) {
        frame.edits.set(&Look::curve, static_cast<Curve>(*clicked));
    }
    draw_layouts(frame);
}

}  // namespace samplescope::app
