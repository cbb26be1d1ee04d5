#include "ui/commands.h"
#include "ui/dialogs/dialogs.h"

namespace samplescope::app {
namespace {

void heading(const char* text) {
    const FontScope font(Font::caption);
    ImGui::Dummy({0, px(4)});
    label(text, colors::accent);
}

void row(std::string_view keys, std::string_view action) {
    const FontScope font(Font::note);
    const float start = ImGui::GetCursorPosX();
    label(keys);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + px(104));
    paragraph(action, colors::dim);
}

void rows_of(Menu menu) {
    for (const UiCommand& command : ui_commands()) {
        if (command.menu == menu && command.chords[0] != 0) {
            row(command.keys, command.name);
        }
    }
}

}  // namespace

void draw_help() {
    ImGui::PushStyleVarX(ImGuiStyleVar_CellPadding, px(12));
    const bool visible = ImGui::BeginTable("help", 3, ImGuiTableFlags_SizingStretchSame);
    ImGui::PopStyleVar();
    if (!visible) {
        return;
    }
    ImGui::TableNextColumn();
    heading("In the source");
    row("Drag", "Move the rect, resize it by its sides, or draw a new one from outside it");
    row("Ctrl+drag", "Draw a new rect anywhere; C does it too");
    heading("In a result");
    row("Drag", "Move the destination point");
    row("Hold Shift", "Show pane B in pane A");
    heading("In any pane");
    row("Click", "Pick a pixel");
    row("Wheel", "Zoom about the cursor");
    row("Right-drag", "Pan; middle-drag and Space+drag do it too");
    heading("Choosing");
    row("Arrows", "Move the picked pixel");
    row("1 to 9", "Choose the source; Up and Down do it while no pixel is picked");
    row("Ctrl+1 to 4", "Choose pane A");
    row("Shift+arrows", "Choose pane B");

    ImGui::TableNextColumn();
    heading("View");
    rows_of(Menu::view);
    rows_of(Menu::keys_only);

    ImGui::TableNextColumn();
    heading("Files");
    rows_of(Menu::file);
    heading("The call");
    rows_of(Menu::edit);
    rows_of(Menu::resolve);
    ImGui::EndTable();
    note("Samplescope " SAMPLESCOPE_VERSION);
}

}  // namespace samplescope::app
