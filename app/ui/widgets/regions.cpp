#include "ui/widgets/regions.h"

namespace samplescope::app {
namespace {

constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void child(const char* name, ImVec2 size, ImVec2 padding, ImU32 background, ImGuiChildFlags sizing,
           ImGuiWindowFlags flags, const Drawing& content) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const bool visible = ImGui::BeginChild(name, size, sizing | ImGuiChildFlags_AlwaysUseWindowPadding, flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (visible) {
        content();
    }
    ImGui::EndChild();
}

}  // namespace

void backdrop(const char* name, ImGuiWindowFlags flags, const Drawing& content) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr,
                 flags | no_scrolling | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar(2);
    content();
    ImGui::End();
}

void region(const char* name, const Box& box, ImVec2 padding, Scrolls scrolls, const Drawing& content) {
    ImGui::SetCursorScreenPos(box.min);
    child(name, box.size(), padding, 0, 0, scrolls == Scrolls::yes ? 0 : no_scrolling, content);
}

void bar(const char* name, ImVec2 padding, ImU32 background, const Drawing& content) {
    child(name, {0, 0}, padding, background, ImGuiChildFlags_AutoResizeY, no_scrolling, content);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

void clipped(const Box& box, const Drawing& content) {
    ImGui::PushClipRect(box.min, box.max, true);
    content();
    ImGui::PopClipRect();
}

}  // namespace samplescope::app
