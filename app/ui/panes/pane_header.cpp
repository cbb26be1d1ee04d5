#include "ui/panes/pane_header.h"

#include "model/document/panes.h"
#include "model/work/engines.h"
#include "ui/actions.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr auto engine_options =
    std::to_array<Segment>({{"CPU", "Our SIMD kernels"},
                            {"OpenGL", "Our compute shaders"},
                            {"Driver", "This machine's driver: a real multisample texture and glBlitFramebuffer"}});

void show_in_pane(const Frame& frame, int index, const Pane& pane) {
    frame.edits.change([index, pane](Document& document) { set_pane(document, index, pane); });
}

void give_role(const Frame& frame, int index, bool a) {
    frame.edits.change([index, a](Document& document) { (a ? choose_pane_a : choose_pane_b)(document, index); });
}

void heading(const char* text) {
    const FontScope font(Font::caption);
    ImGui::TextDisabled("%s", text);
}

void offer_modes(const Frame& frame, int index, std::initializer_list<ModeKind> kinds) {
    const Pane& pane = frame.document.panes[index];
    for (const ModeInfo& mode : all_modes()) {
        if (!std::ranges::contains(kinds, mode.kind)) {
            continue;
        }
        if (option(mode.label,
                   pane.kind == PaneKind::resolve && pane.engine != Engine::driver && pane.mode == mode.mode)) {
            const Engine engine = pane.engine == Engine::driver ? Engine::cpu : pane.engine;
            show_in_pane(frame, index, {.mode = mode.mode, .diameter = pane.diameter, .engine = engine});
        }
        tooltip(mode.summary);
    }
}

void offer_pictures(const Frame& frame, int index) {
    const auto offer = [&](std::string_view name, const Pane& wanted, std::string_view tip) {
        if (option(name, frame.document.panes[index] == wanted)) {
            show_in_pane(frame, index, wanted);
        }
        tooltip(tip);
    };
    offer("Difference of A and B", {.kind = PaneKind::difference}, "A heat map of the two compared panes");
    offer("Driver", {.engine = Engine::driver}, engine_options[2].tip);
    if (!frame.document.source()->origin.scene.empty()) {
        offer("Reference", {.kind = PaneKind::reference},
              "The scene with 256 samples for each pixel, tonemapped first");
    }
    for (const Surface& surface : frame.document.surfaces) {
        if (surface.desc().samples == 1) {
            offer(surface.name, {.kind = PaneKind::surface, .surface = surface.id}, surface.name);
        }
    }
}

void draw_content_list(const Frame& frame, int index) {
    if (!ImGui::BeginTable("columns", 3, ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    for (const float width : {126.0F, 168.0F, 140.0F}) {
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(width));
    }
    ImGui::TableNextColumn();
    heading("Direct3D 12");
    offer_modes(frame, index, {ModeKind::direct3d});
    ImGui::Spacing();
    heading("Beyond the API");
    offer_modes(frame, index, {ModeKind::beyond_api, ModeKind::tone_weighted});
    ImGui::TableNextColumn();
    heading("Kernels, beyond the API");
    offer_modes(frame, index, {ModeKind::kernel});
    ImGui::TableNextColumn();
    heading("Other pictures");
    offer_pictures(frame, index);
    ImGui::EndTable();
}

/// The letter of a compared pane, or else its number. A click makes the pane A, and a right click B.
void draw_role(const Frame& frame, int index) {
    const View& view = frame.document.view;
    const float side = px(18);
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, std::floor((ImGui::GetFrameHeight() - side) / 2));
    const std::string name = fmt::format("role {}", index + 1);
    ImGui::InvisibleButton(name.c_str(), {side, ImGui::GetFrameHeight()});
    name_last_item(name);
    tooltip(
        "Click for A, the pane that is applied and exported. Right-click for B, the pane that it is compared with.");
    if (ImGui::IsItemClicked() || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        give_role(frame, index, ImGui::IsItemClicked());
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool a = index == view.active_pane;
    const bool compared = a || index == view.other_pane;
    if (compared || ImGui::IsItemHovered()) {
        list.AddRectFilled(at, at + ImVec2(side, side), a ? colors::accent : colors::hovered, px(4));
    }
    const FontScope font(Font::caption);
    const std::string mark = compared ? (a ? "A" : "B") : std::to_string(index + 1);
    const ImVec2 spare = (ImVec2(side, side) - text_size(mark)) / 2;
    draw_text(at + ImVec2(std::round(spare.x), std::round(spare.y)), mark,
              a ? colors::canvas : (compared ? colors::text : colors::dim));
}

float choice_width(std::string_view text) {
    return text_size(text).x + px(29);
}

void start_in(const Box& strip) {
    ImGui::SetCursorScreenPos(strip.min + ImVec2(px(8), std::floor((strip.size().y - ImGui::GetFrameHeight()) / 2)));
}

float room_in(const Box& strip) {
    return strip.max.x - ImGui::GetCursorScreenPos().x;
}

void offer_worst_pixel(const Frame& frame, const Box& strip) {
    const std::optional<Point> worst = frame.results.worst_pixel();
    ImGui::SameLine();
    const FontScope font(Font::note);
    if (!worst || room_in(strip) < button_width("Worst") + px(26)) {
        ImGui::NewLine();
        return;
    }
    if (button("Worst")) {
        go_to_pixel(frame, *worst);
    }
    tooltip("Go to the pixel with the largest error (W)");
}

void draw_call_settings(const Frame& frame, const Box& strip, int index) {
    Pane pane = frame.document.panes[index];
    const ModeKind kind = find_mode(pane.mode)->kind;
    const FontScope font(Font::note);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (px(24) - ImGui::GetFontSize()) / 2);
    if (kind == ModeKind::kernel && pane.engine != Engine::driver) {
        ImGui::SameLine(0, 0);
        ImGui::SetNextItemWidth(px(52));
        if (const auto diameter =
                dragged_number("diameter", static_cast<float>(pane.diameter), 0.5F, max_diameter, "%.1f px")) {
            pane.diameter = std::round(*diameter * 100.0) / 100;
        }
        tooltip("The kernel's diameter. Drag, or click to type.");
    }
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(choice_width(engine_name(pane.engine)));
    const auto engine =
        choice(fmt::format("back end {}", index + 1).c_str(), engine_options, static_cast<int>(pane.engine), true);
    pane.engine = static_cast<Engine>(engine.value_or(static_cast<int>(pane.engine)));
    if (pane != frame.document.panes[index]) {
        show_in_pane(frame, index, pane);
    }
    if (kind != ModeKind::direct3d && pane.engine != Engine::driver) {
        ImGui::SameLine(0, px(4));
        const char* mark = room_in(strip) > text_size("beyond the API").x + px(30) ? "beyond the API" : "*";
        ImGui::AlignTextToFramePadding();
        label(mark, colors::dim);
        tooltip("Beyond the API: Direct3D 12 has no such mode, so it takes a shader");
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_plain_header(const Box& strip, std::string_view title, std::string_view detail) {
    const ImVec2 at = strip.min + ImVec2(px(10), std::floor((strip.size().y - ImGui::GetFontSize()) / 2));
    const float room = strip.size().x - px(18);
    float used = px(10);
    {
        const FontScope font(Font::strong);
        draw_text(at, title, colors::text, room);
        used += text_size(title).x;
    }
    const FontScope font(Font::note);
    if (room - used > px(24)) {
        draw_text(at + ImVec2(used, px(1)), detail, colors::dim, room - used);
    }
}

void draw_pane_header(const Frame& frame, const Box& strip, int index) {
    const Pane& pane = frame.document.panes[index];
    const bool call = pane.kind == PaneKind::resolve;
    std::string title = pane.kind == PaneKind::difference ? "A − B" : frame.results.panes()[index].title;
    float reserved = px(24);
    if (call) {
        const ModeInfo& mode = *find_mode(pane.mode);
        title = pane.engine == Engine::driver ? "Blit" : mode.label;
        reserved += choice_width(engine_name(pane.engine)) + px(mode.kind == ModeKind::kernel ? 52 : 0) +
                    px(mode.kind == ModeKind::direct3d ? 0 : 8);
    }
    start_in(strip);
    if (pane.kind != PaneKind::difference) {
        draw_role(frame, index);
        ImGui::SameLine(0, px(2));
    }
    ImGui::SetNextItemWidth(std::max(std::min(choice_width(title), room_in(strip) - reserved), px(40)));
    if (begin_choice(fmt::format("pane {}", index + 1).c_str(), title, true)) {
        draw_content_list(frame, index);
        end_choice();
    }
    if (call) {
        draw_call_settings(frame, strip, index);
    } else if (pane.kind == PaneKind::difference) {
        offer_worst_pixel(frame, strip);
    }
    if (frame.document.panes.size() > 1) {
        start_in(strip);
        ImGui::SetCursorScreenPos({strip.max.x - px(26), ImGui::GetCursorScreenPos().y});
        if (icon_button("×", "Close this pane")) {
            frame.edits.change([index](Document& document) { close_pane(document, index); });
        }
    }
}

void draw_comparison_header(const Frame& frame, const Box& strip) {
    const View& view = frame.document.view;
    const std::vector<Shown>& panes = frame.results.panes();
    start_in(strip);
    for (const bool a : {true, false}) {
        const int chosen = a ? view.active_pane : view.other_pane;
        draw_role(frame, chosen);
        ImGui::SameLine(0, px(2));
        ImGui::SetNextItemWidth(std::min(choice_width(panes[chosen].title), (strip.size().x / 2) - px(36)));
        if (begin_choice(a ? "pane A" : "pane B", panes[chosen].title, true)) {
            for (int i = 0; i < std::ssize(panes); ++i) {
                if (frame.document.panes[i].kind != PaneKind::difference && option(panes[i].title, i == chosen)) {
                    give_role(frame, i, a);
                }
            }
            end_choice();
        }
        ImGui::SameLine(0, px(10));
    }
    offer_worst_pixel(frame, strip);
}

}  // namespace samplescope::app
