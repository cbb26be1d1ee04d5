#include "ui/widgets/widgets.h"

#include "ui/widgets/box.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace samplescope::app {
namespace {

void draw_chevron(ImVec2 centre, bool down, ImU32 color) {
    const float r = px(7) / 2;
    const ImVec2 along = down ? ImVec2(r, 0) : ImVec2(0, r);
    const ImVec2 tip = down ? ImVec2(0, r / 2) : ImVec2(r / 2, 0);
    const std::array points{centre - along - tip, centre + tip, centre + along - tip};
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), 3, ImGui::GetColorU32(color), px(3) / 2);
}

std::string hidden(const char* name) {
    return std::string("##") + name;
}

void text_item(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

std::string shortened(std::string_view text, float width) {
    if (text_size(text).x <= width + 1) {
        return std::string(text);
    }
    const std::string whole(text);
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - text_size("…").x, 1.0F), 0, whole.c_str(),
                                    nullptr, &end);
    return std::string(whole.c_str(), end) + "…";
}

/// Shrinks the text a little before it shortens it, since the names of formats differ in their endings.
void draw_fitted_text(ImVec2 at, std::string_view text, float width) {
    constexpr float least_share = 0.8F;
    const float height = ImGui::GetFontSize();
    const float share = std::clamp(width / std::max(text_size(text).x, 1.0F), least_share, 1.0F);
    ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * std::floor(height * share) / height);
    draw_text(at + ImVec2(0, std::round((height - ImGui::GetFontSize()) / 2)), text, colors::text, width);
    ImGui::PopFont();
}

/// Puts the open popup below its control, or above where there is little room, and keeps it within the window.
void place_list(const Box& control) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const ImVec2 display = context.IO.DisplaySize;
    const float below = display.y - control.max.y;
    const bool up = below < std::min(px(220), control.min.y);
    ImGui::SetNextWindowSizeConstraints({control.size().x, 0}, {px(480), (up ? control.min.y : below) - px(10)});
    ImGuiWindow* list = context.OpenPopupStack[context.BeginPopupStack.Size].Window;
    const float width = list != nullptr ? ImGui::CalcWindowNextAutoFitSize(list).x : 0;
    ImGui::SetNextWindowPos(
        {std::min(control.min.x, display.x - width - px(4)), up ? control.min.y - px(2) : control.max.y + px(2)},
        ImGuiCond_Always, {0, up ? 1.0F : 0.0F});
}

}  // namespace

void observe_items(ItemObserver* observer) {
    ImGui::GetIO().UserData = observer;
}

void name_item(std::string_view name, ImVec2 min, ImVec2 max) {
    if (const auto* observer = static_cast<const ItemObserver*>(ImGui::GetIO().UserData)) {
        (*observer)(name, min, max);
    }
}

void name_last_item(std::string_view name) {
    name_item(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

ImVec2 text_size(std::string_view text) {
    return text.empty() ? ImVec2(0, ImGui::GetFontSize()) : ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

void draw_text(ImVec2 at, std::string_view text, ImU32 color, float width) {
    const std::string shown = shortened(text, width);
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(color), shown.data(), shown.data() + shown.size());
    name_item(text, at, at + text_size(shown));
}

void label(std::string_view text, ImU32 color) {
    const std::string shown = shortened(text, ImGui::GetContentRegionAvail().x);
    text_item(shown, color);
    name_last_item(text);
    if (shown != text) {
        tooltip(text);
    }
}

void label_right(std::string_view text, ImU32 color) {
    const float spare = ImGui::GetContentRegionAvail().x - text_size(text).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    label(text, color);
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    text_item(text, color);
    ImGui::PopTextWrapPos();
    name_last_item(text);
}

void note(std::string_view text, ImU32 color) {
    const FontScope font(Font::note);
    paragraph(text, color);
}

void tooltip(std::string_view text) {
    const FontScope font(Font::note);
    if (!text.empty() && ImGui::BeginItemTooltip()) {
        ImGui::PushTextWrapPos(px(340));
        text_item(text, colors::text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void swatch(ImU32 color) {
    const float side = px(11);
    ImGui::Dummy({side, ImGui::GetTextLineHeight()});
    const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2(0, std::floor((ImGui::GetTextLineHeight() - side) / 2));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(side, side), color, px(2));
    ImGui::GetWindowDrawList()->AddRect(corner, corner + ImVec2(side, side), rgb(0xFFFFFF, 0.2F), px(2));
    ImGui::SameLine();
}

bool section(const char* title, std::string_view aside) {
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) {
        ImGui::Dummy({0, px(1)});
        ImGui::Separator();
    }
    const ImGuiID id = ImGui::GetID(title);
    bool open = ImGui::GetStateStorage()->GetBool(id, true);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), px(22));
    if (ImGui::InvisibleButton(title, size)) {
        open = !open;
        ImGui::GetStateStorage()->SetBool(id, open);
    }
    draw_chevron(at + ImVec2(px(4), size.y / 2), open, ImGui::IsItemHovered() ? colors::text : colors::dim);
    float room = size.x - px(24);
    {
        const FontScope font(Font::strong);
        draw_text(at + ImVec2(px(15), px(3)), title, colors::text);
        room -= text_size(title).x;
    }
    const FontScope font(Font::note);
    draw_text(at + ImVec2(size.x - std::min(text_size(aside).x, room), px(4)), aside, colors::dim, room);
    return open;
}

void flow(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void form_row(std::string_view name) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text_item(name, colors::dim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + px(66));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void fact(std::string_view name, std::string_view value) {
    const FontScope font(Font::figures);
    label(name, colors::dim);
    ImGui::SameLine();
    label_right(value);
}

float button_width(std::string_view text) {
    return text_size(text).x + (2 * ImGui::GetStyle().FramePadding.x);
}

bool button(const char* text, float width) {
    const bool clicked = ImGui::Button(text, {width, 0});
    name_last_item(text);
    return clicked;
}

bool primary_button(const char* text, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, rgb(0x2B6CA8));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, rgb(0x357FC3));
    const bool clicked = button(text, width);
    ImGui::PopStyleColor(2);
    return clicked;
}

bool icon_button(const char* character, const char* name) {
    const float side = ImGui::GetFrameHeight();
    ImGui::PushID(name);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    ImGui::PushStyleColor(ImGuiCol_Text, colors::dim);
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
    const bool clicked = ImGui::Button(character, {side, side});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    name_last_item(name);
    tooltip(name);
    return clicked;
}

std::optional<bool> checkbox(const char* text, bool checked) {
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(1));
    const bool clicked = ImGui::Checkbox(text, &checked);
    ImGui::PopStyleVar();
    name_last_item(text);
    return clicked ? std::optional(checked) : std::nullopt;
}

float segmented_width(std::span<const Segment> segments) {
    float width = 0;
    for (const Segment& segment : segments) {
        width += button_width(segment.text);
    }
    return width;
}

std::optional<int> segmented(std::span<const Segment> segments, int chosen, float width) {
    const float natural = segmented_width(segments);
    const float extra = width > 0 ? (width - natural) / static_cast<float>(segments.size()) : 0;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(start,
                                              start + ImVec2(width > 0 ? width : natural, ImGui::GetFrameHeight()),
                                              ImGui::GetColorU32(colors::field), ImGui::GetStyle().FrameRounding);
    std::optional<int> clicked;
    for (int i = 0; i < std::ssize(segments); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, 0);
        }
        const float segment_width = std::floor(button_width(segments[i].text) + extra);
        ImGui::PushStyleColor(ImGuiCol_Button, i == chosen ? colors::selected : 0U);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == chosen ? colors::selected : colors::hovered);
        ImGui::PushStyleColor(ImGuiCol_Text, i == chosen ? colors::text : colors::dim);
        ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
        if (button(segments[i].text, segment_width)) {
            clicked = i;
        }
        ImGui::PopStyleVar();
        ImGui::PopStyleColor(3);
        tooltip(segments[i].tip);
    }
    return clicked;
}

bool begin_choice(const char* name, std::string_view shown, bool flat) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    const bool clicked = ImGui::InvisibleButton(name, {std::max(size.x, 1.0F), size.y}, ImGuiButtonFlags_EnableNav);
    name_last_item(name);
    if (ImGui::IsItemHovered() || !flat) {
        const ImU32 fill = ImGui::IsItemHovered() ? colors::hovered : colors::field;
        ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, ImGui::GetColorU32(fill),
                                                  ImGui::GetStyle().FrameRounding);
    }
    if (flat) {
        draw_text(at + ImGui::GetStyle().FramePadding, shown, colors::text, size.x - px(28));
    } else {
        draw_fitted_text(at + ImGui::GetStyle().FramePadding, shown, size.x - px(28));
    }
    draw_chevron(at + ImVec2(size.x - px(11), size.y / 2), true, colors::dim);
    if (clicked) {
        ImGui::OpenPopup(name);
    }
    if (!ImGui::IsPopupOpen(name)) {
        return false;
    }
    place_list({at, at + size});
    if (!ImGui::BeginPopup(name)) {
        return false;
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    return true;
}

void end_choice() {
    ImGui::EndPopup();
}

bool option(std::string_view text, bool chosen, std::string_view aside, int flags) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float aside_width = aside.empty() ? 0 : text_size(aside).x + px(16);
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>((ImGui::GetCursorPosY() * 4096) + ImGui::GetCursorPosX()));
    // The width is what a list that sizes itself asks for; the row spans all the room in any case.
    const float wanted =
        ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_AlwaysAutoResize ? text_size(text).x + aside_width : 0;
    const bool clicked =
        ImGui::Selectable("##option", chosen, flags | ImGuiSelectableFlags_SpanAvailWidth, {wanted, 0});
    ImGui::PopID();
    draw_text(at, text, colors::text, room - aside_width);
    draw_text(at + ImVec2(room - text_size(aside).x, 0), aside, colors::dim);
    return clicked;
}

std::optional<int> choice(const char* name, std::span<const Segment> options, int chosen, bool flat) {
    std::optional<int> clicked;
    if (begin_choice(name, options[chosen].text, flat)) {
        for (int i = 0; i < std::ssize(options); ++i) {
            if (option(options[i].text, i == chosen)) {
                clicked = i;
            }
            tooltip(options[i].tip);
        }
        end_choice();
    }
    return clicked;
}

std::optional<std::string> typed_field(const char* name, std::string text, const char* hint) {
    text_field(name, text, hint);
    return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(text) : std::nullopt;
}

bool text_field(const char* name, std::string& text, const char* hint) {
    ImGui::InputTextWithHint(hidden(name).c_str(), hint, &text, ImGuiInputTextFlags_AutoSelectAll);
    name_last_item(name);
    return ImGui::IsItemDeactivated() &&
           (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
}

std::optional<float> dragged_number(const char* name, float value, float low, float high, const char* format) {
    const float speed = (high - low) / px(600);
    const bool changed =
        ImGui::DragFloat(hidden(name).c_str(), &value, speed, low, high, format, ImGuiSliderFlags_AlwaysClamp);
    name_last_item(name);
    if (ImGui::IsItemHovered() && !ImGui::GetIO().WantTextInput) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    return changed && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace samplescope::app
