// The frame around every dialog, and the question before quitting.
#include "ui/dialogs/dialogs.h"

#include <algorithm>

namespace samplescope::app {
namespace {

struct Shape {
    const char* title;
    float width;
};

/// In the order of `Dialog`.
constexpr auto shapes = std::to_array<Shape>({{"", 0},
                                              {"Open surfaces or a workspace", 620},
                                              {"Export a file", 620},
                                              {"Save the workspace", 620},
                                              {"Save the workspace and quit", 620},
                                              {"Draw a built-in scene", 420},
                                              {"Go to a pixel", 280},
                                              {"Decode a metadata word", 560},
                                              {"Mouse and keys", 1040},
                                              {"Quit without saving?", 420}});

/// Starts a row of `count` buttons that ends at the right, and gives the width of each.
float start_button_row(float count) {
    const float width = px(84);
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (count * width) -
                         ((count - 1) * ImGui::GetStyle().ItemSpacing.x));
    return width;
}

bool cancel_or(const Frame& frame, const char* verb, float width) {
    if (button("Cancel", width)) {
        frame.ui.dialog = Dialog::none;
    }
    ImGui::SameLine();
    return primary_button(verb, width);
}

void draw_quit(const Frame& frame) {
    paragraph("Applied results, or changes to the workspace, have not been saved.");
    const float width = start_button_row(3);
    if (button("Quit", width)) {
        frame.edits.add(Quit{});
        frame.ui.dialog = Dialog::none;
    }
    ImGui::SameLine();
    const std::filesystem::path& path = frame.session.workspace_path();
    if (!cancel_or(frame, path.empty() ? "Save…" : "Save", width)) {
        return;
    }
    frame.ui.dialog = path.empty() ? Dialog::save_and_quit : Dialog::none;
    if (!path.empty()) {
        frame.edits.add(SaveWorkspace{path});
        frame.edits.add(Quit{});
    }
}

}  // namespace

bool dialog_buttons(const Frame& frame, const char* verb, std::string_view problem) {
    const bool clicked = cancel_or(frame, verb, start_button_row(2));
    if (!problem.empty()) {
        note(problem, colors::error);
    }
    return clicked;
}

void Dialogs::draw(const Frame& frame) {
    constexpr const char* popup = "dialog";
    if (frame.document.source() == nullptr &&
        std::ranges::contains(
            std::array{Dialog::export_file, Dialog::save_workspace, Dialog::save_and_quit, Dialog::go_to},
            frame.ui.dialog)) {
        frame.ui.dialog = Dialog::none;
    }
    if (std::exchange(shown_, frame.ui.dialog) != frame.ui.dialog && shown_ != Dialog::none) {
        start(frame);
        ImGui::OpenPopup(popup);
    }
    if (!ImGui::IsPopupOpen(popup)) {
        return;
    }
    const Shape& shape = shapes[static_cast<std::size_t>(shown_)];
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(px(shape.width), display.x - px(16));
    ImGui::SetNextWindowPos(display * ImVec2(0.5F, shown_ == Dialog::help ? 0.04F : 0.12F), ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y * (shown_ == Dialog::help ? 0.94F : 0.86F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(18), px(14)));
    const bool visible = ImGui::BeginPopupModal(
        popup, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!visible) {
        return;
    }
    const bool escape = ImGui::IsKeyPressed(ImGuiKey_Escape) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(7));
    {
        const FontScope font(Font::strong);
        ImGui::AlignTextToFramePadding();
        label(shape.title);
    }
    ImGui::SameLine(width - px(36));
    if (icon_button("×", "Close") || escape) {
        frame.ui.dialog = Dialog::none;
    }
    draw_content(frame);
    ImGui::PopStyleVar();
    if (frame.ui.dialog == Dialog::none) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void Dialogs::start(const Frame& frame) {
    if (shown_ == Dialog::scene) {
        scene_.start(frame);
    } else if (shown_ == Dialog::go_to) {
        go_to_.start(frame);
    } else if (shown_ <= Dialog::save_and_quit) {
        files_.start(frame);
    }
}

void Dialogs::draw_content(const Frame& frame) {
    switch (shown_) {
        case Dialog::none: break;
        case Dialog::open: files_.draw_open(frame); break;
        case Dialog::export_file: files_.draw_export(frame); break;
        case Dialog::save_workspace:
        case Dialog::save_and_quit: files_.draw_save_workspace(frame, shown_ == Dialog::save_and_quit); break;
        case Dialog::scene: scene_.draw(frame); break;
        case Dialog::go_to: go_to_.draw(frame); break;
        case Dialog::decode: decode_.draw(); break;
        case Dialog::help: draw_help(); break;
        case Dialog::quit: draw_quit(frame); break;
    }
}

}  // namespace samplescope::app
