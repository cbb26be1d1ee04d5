#include "ui/widgets/theme.h"

#include "embedded/inter_regular.h"
#include "embedded/inter_semibold.h"

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace samplescope::app {
namespace {

constexpr float body_size = 16;
constexpr float small_size = 14.5F;

void add_font(std::string_view ttf, ImFontConfig config = {}) {
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(ttf.data()), static_cast<int>(ttf.size()), body_size,
                                               &config);
}

void set_colors(ImGuiStyle& style) {
    using namespace colors;
    constexpr ImU32 clear = 0;
    constexpr auto table = std::to_array<std::pair<ImGuiCol, ImU32>>({
        {ImGuiCol_Text, text},
        {ImGuiCol_TextDisabled, dim},
        {ImGuiCol_WindowBg, panel},
        {ImGuiCol_ChildBg, clear},
        {ImGuiCol_PopupBg, raised},
        {ImGuiCol_MenuBarBg, panel},
        {ImGuiCol_Border, hovered},
        {ImGuiCol_FrameBg, field},
        {ImGuiCol_FrameBgHovered, hovered},
        {ImGuiCol_FrameBgActive, hovered},
        {ImGuiCol_ScrollbarBg, clear},
        {ImGuiCol_ScrollbarGrab, hovered},
        {ImGuiCol_CheckMark, text},
        {ImGuiCol_CheckboxSelectedBg, selected},
        {ImGuiCol_Button, faded(text, 0.09F)},
        {ImGuiCol_ButtonHovered, faded(text, 0.17F)},
        {ImGuiCol_ButtonActive, selected},
        {ImGuiCol_Header, selected},
        {ImGuiCol_HeaderHovered, hovered},
        {ImGuiCol_HeaderActive, selected},
        {ImGuiCol_Separator, line},
        {ImGuiCol_TextSelectedBg, faded(accent, 0.35F)},
        {ImGuiCol_NavCursor, accent},
        {ImGuiCol_ModalWindowDimBg, rgb(0x000000, 0.55F)},
    });
    for (const auto& [index, color] : table) {
        style.Colors[index] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

}  // namespace

void load_fonts() {
    add_font(embedded::inter_regular);
    add_font(embedded::inter_semibold);

    // Inter's tabular figures are an OpenType feature that ImGui cannot ask for, so the digits are merged
    // into a third font at the width of the widest.
    static constexpr std::array<ImWchar, 3> digits{'0', '9', 0};
    ImFontConfig letters;
    letters.GlyphExcludeRanges = digits.data();
    add_font(embedded::inter_regular, letters);
    ImFontConfig figures;
    figures.MergeMode = true;
    figures.GlyphMinAdvanceX = figures.GlyphMaxAdvanceX = 0.52F * body_size;
    add_font(embedded::inter_regular, figures);
}

void apply_theme(float scale) {
    ImGuiStyle style;
    set_colors(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {4, 2};
    style.WindowBorderSize = 0;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.FrameRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = body_size;
    style.FontScaleDpi = scale;
    ImGui::GetStyle() = style;
}

float px(float length) {
    return std::round(length * ImGui::GetStyle().FontScaleDpi);
}

FontScope::FontScope(Font font) {
    const bool strong = font == Font::strong || font == Font::caption;
    const int index = font == Font::figures ? 2 : static_cast<int>(strong);
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[index], font <= Font::strong ? body_size : small_size);
}

FontScope::~FontScope() {
    ImGui::PopFont();
}

}  // namespace samplescope::app
