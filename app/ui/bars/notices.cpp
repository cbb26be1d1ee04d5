#include "ui/bars/bars.h"

#include <algorithm>

namespace samplescope::app {
namespace {

constexpr double seconds_to_read = 4;

/// True where its × was clicked.
bool draw_notice(const Notice& notice) {
    constexpr std::array marks{"✓", "⚠", "✗"};
    constexpr std::array tints{colors::accent, colors::warning, colors::error};
    const auto level = static_cast<std::size_t>(notice.level);
    ImGui::PushID(notice.text.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(tints[level]), "%s", marks[level]);
    ImGui::SameLine(0, px(8));
    ImGui::PushTextWrapPos(px(520));
    ImGui::TextUnformatted(notice.text.c_str());
    ImGui::PopTextWrapPos();
    name_last_item(notice.text);
    ImGui::SameLine();
    const bool dismissed = icon_button("×", "Dismiss");
    ImGui::PopID();
    return dismissed;
}

}  // namespace

void Notices::draw(const Frame& frame, ImVec2 bottom_centre) {
    const std::vector<Notice>& notices = frame.session.notices();
    if (notices.empty()) {
        return;
    }
    // A long notice in a narrow window lies over the side panel rather than outside.
    bottom_centre.x = std::min(bottom_centre.x, std::max(ImGui::GetIO().DisplaySize.x - px(290), px(290)));
    ImGui::SetNextWindowPos(bottom_centre, ImGuiCond_Always, {0.5F, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::field);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVarY(ImGuiStyleVar_WindowPadding, px(6));
    ImGui::Begin(
        "notices", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    for (const Notice& notice : notices) {
        if (draw_notice(notice)) {
            frame.edits.add(Dismiss{notice});
        }
    }
    ImGui::End();

    // Good news goes away by itself, and is only ever the newest notice.
    if (std::exchange(count_, frame.session.notice_count()) != frame.session.notice_count()) {
        newest_since_ = ImGui::GetTime();
    }
    if (notices.back().level == Notice::Level::done) {
        const double left = newest_since_ + seconds_to_read - ImGui::GetTime();
        frame.ui.redraw_within(std::max(left, 0.0));
        if (left <= 0) {
            frame.edits.add(Dismiss{notices.back()});
        }
    }
}

}  // namespace samplescope::app
