// From keys to commands and edits.
#include "model/document/panes.h"
#include "ui/commands.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace samplescope::app {
namespace {

/// A slow frame may see a key go down and its modifier go up again, so the frame's later events are undone.
bool pressed(ImGuiKeyChord chord, bool repeats) {
    const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
    if (chord == 0 || !ImGui::IsKeyPressed(key, repeats)) {
        return false;
    }
    ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
    bool after_key = false;
    for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
        if (event.Type == ImGuiInputEventType_Key) {
            modifiers ^= after_key ? event.Key.Key & ImGuiMod_Mask_ : 0;
            after_key = after_key || event.Key.Key == key;
        }
    }
    return modifiers == (chord & ImGuiMod_Mask_);
}

void choose_surface(const Frame& f, std::ptrdiff_t index) {
    f.edits.change([id = f.document.surfaces[index].id](Document& document) { choose_source(document, id); });
}

void nudge_picked(const Frame& f, Point step) {
    const Point to{f.document.view.picked->x + step.x, f.document.view.picked->y + step.y};
    if (!f.document.source_info().bounds().contains(to)) {
        return;
    }
    f.edits.set(&View::picked, to);
    const Camera& camera = f.ui.target;
    const ImVec2 reach = f.ui.canvas_size / static_cast<float>(2 * camera.zoom);
    if (std::abs(to.x + 0.5 - camera.x) + 0.5 > reach.x || std::abs(to.y + 0.5 - camera.y) + 0.5 > reach.y) {
        f.edits.set(&View::camera, Camera{camera.x + step.x, camera.y + step.y, camera.zoom});
    }
}

void follow_arrow(const Frame& f, Point step) {
    const Document& document = f.document;
    if (ImGui::GetIO().KeyMods == ImGuiMod_Shift && document.shows_resolves()) {
        f.edits.change([step](Document& changed) { step_pane_b(changed, step.x + step.y); });
    } else if (document.view.picked) {
        nudge_picked(f, step);
    } else if (step.y != 0) {
        const auto count = std::ssize(document.surfaces);
        choose_surface(f, (document.source() - document.surfaces.data() + count + step.y) % count);
    }
}

void handle_arrows_and_digits(const Frame& f) {
    constexpr std::array<Point, 4> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};  // In the order of ImGui's keys.
    for (int i = 0; i < 4; ++i) {
        if (ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_LeftArrow + i))) {
            follow_arrow(f, steps[i]);
        }
    }
    for (int i = 0; i < 9; ++i) {
        if (pressed(ImGuiKey_1 + i, false) && i < std::ssize(f.document.surfaces)) {
            choose_surface(f, i);
        } else if (pressed(ImGuiMod_Ctrl | (ImGuiKey_1 + i), false)) {
            f.edits.change([i](Document& document) { choose_pane_a(document, i); });
        }
    }
}

}  // namespace

void handle_keys(const Frame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || frame.ui.dragging || frame.ui.dialog != Dialog::none ||
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        return;
    }
    for (const UiCommand& command : ui_commands()) {
        if (std::ranges::any_of(command.chords, [&](ImGuiKeyChord chord) { return pressed(chord, command.repeats); }) &&
            command.is_enabled(frame)) {
            command.run(frame);
        }
    }
    if (io.InputQueueCharacters.contains('?')) {  // Wherever the keyboard has it.
        frame.ui.dialog = Dialog::help;
    }
    if (frame.document.source() != nullptr) {
        handle_arrows_and_digits(frame);
    }
}

}  // namespace samplescope::app
