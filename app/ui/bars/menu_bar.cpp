#include "ui/bars/bars.h"
#include "ui/commands.h"

#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app {
namespace {

bool begin_menu(const char* name, bool enabled = true) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    name_item(name, at, at + ImVec2(text_size(name).x, ImGui::GetFontSize()));
    return ImGui::BeginMenu(name, enabled);
}

bool menu_item(const char* name, const char* keys, bool checked, bool enabled = true) {
    const bool clicked = ImGui::MenuItem(name, keys, checked, enabled);
    name_last_item(name);
    return clicked;
}

void draw_recent_files(const Frame& frame) {
    if (begin_menu("Open recent", !frame.session.recent_files().empty())) {
        for (const std::filesystem::path& path : frame.session.recent_files()) {
            if (option(to_utf8(path.filename()), false, to_utf8(path.parent_path().filename()))) {
                frame.edits.add(OpenFiles{{path}});
            }
            tooltip(to_utf8(path));
        }
        ImGui::EndMenu();
    }
}

void draw_scales(const Frame& frame) {
    if (begin_menu("Interface size")) {
        if (menu_item("As the monitor", "", !frame.ui.scale)) {
            frame.ui.scale.reset();
        }
        for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F}) {
            if (menu_item(fmt::format("{:g}%", scale * 100).c_str(), "", frame.ui.scale == scale)) {
                frame.ui.scale = scale;
            }
        }
        ImGui::EndMenu();
    }
}

void draw_items(const Frame& frame, Menu menu) {
    for (bool first = true; const UiCommand& command : ui_commands()) {
        if (command.menu != menu) {
            continue;
        }
        if (command.starts_group) {
            ImGui::Separator();
        }
        if (menu_item(command.name, command.keys, command.checked != nullptr && command.checked(frame),
                      command.is_enabled(frame))) {
            command.run(frame);
        }
        if (std::exchange(first, false) && menu == Menu::file) {
            draw_recent_files(frame);
        }
    }
    if (menu == Menu::view) {
        draw_scales(frame);
    }
}

}  // namespace

void draw_menu_bar(const Frame& frame) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(12), px(7)));
    if (ImGui::BeginMenuBar()) {
        for (int menu = 0; const char* name : {"File", "Edit", "View", "Resolve", "Help"}) {
            if (begin_menu(name)) {
                draw_items(frame, static_cast<Menu>(menu));
                if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
                    ImGui::CloseCurrentPopup();
                }
                ImGui::EndMenu();
            }
            ++menu;
        }
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
}

}  // namespace samplescope::app
