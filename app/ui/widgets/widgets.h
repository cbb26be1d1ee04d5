// The controls that panels are made of. Text is always shown as it is, whatever % or ## it holds.
#pragma once

#include "ui/widgets/theme.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace samplescope::app {

/// Told the name and the place of each control and text as it is drawn, so that scripts can use the window.
using ItemObserver = std::function<void(std::string_view name, ImVec2 min, ImVec2 max)>;

/// For the current ImGui context. The observer must outlive it.
void observe_items(ItemObserver* observer);
void name_item(std::string_view name, ImVec2 min, ImVec2 max);
void name_last_item(std::string_view name);

[[nodiscard]] ImVec2 text_size(std::string_view text);
/// Draws at a place, ending in an ellipsis where it is wider than `width`.
void draw_text(ImVec2 at, std::string_view text, ImU32 color, float width = FLT_MAX);

/// One line, shortened to the room that is left.
void label(std::string_view text, ImU32 color = colors::text);
void label_right(std::string_view text, ImU32 color = colors::text);
void paragraph(std::string_view text, ImU32 color = colors::text);
/// Small, dim and wrapped.
void note(std::string_view text, ImU32 color = colors::dim);
/// For the last item.
void tooltip(std::string_view text);
void swatch(ImU32 color);

/// A heading that folds what follows; true while that is open. `aside` stands at the right.
[[nodiscard]] bool section(const char* title, std::string_view aside = {});
/// Continues the line, after `gap`, where an item of this width still fits on it.
void flow(float width, float gap = -1);
/// Starts a row of a form: the next item fills the rest of it.
void form_row(std::string_view name);
/// A row of a form whose value is only shown.
void fact(std::string_view name, std::string_view value);

[[nodiscard]] float button_width(std::string_view text);
[[nodiscard]] bool button(const char* text, float width = 0);
[[nodiscard]] bool primary_button(const char* text, float width = 0);
/// A square with one character and no frame, known as `name`, which is also its tooltip.
[[nodiscard]] bool icon_button(const char* character, const char* name);
/// Gives the new value after a click.
[[nodiscard]] std::optional<bool> checkbox(const char* text, bool checked);

struct Segment {
    const char* text;
    const char* tip = "";
};

/// Buttons in a row, of which one is chosen; gives the one that was clicked. `width` 0 fits the texts.
[[nodiscard]] std::optional<int> segmented(std::span<const Segment> segments, int chosen, float width = 0);
[[nodiscard]] float segmented_width(std::span<const Segment> segments);

/// A drop-down list. Where this is true, add `option`s and call `end_choice`.
[[nodiscard]] bool begin_choice(const char* name, std::string_view shown, bool flat = false);
void end_choice();
/// A row of a list. `aside` stands at its right.
[[nodiscard]] bool option(std::string_view text, bool chosen, std::string_view aside = {}, int flags = 0);
/// A whole drop-down list of fixed options; gives the one that was clicked.
[[nodiscard]] std::optional<int> choice(const char* name, std::span<const Segment> options, int chosen,
                                        bool flat = false);

/// A field that shows `text`, and gives what was typed once that is entered or the field is left.
[[nodiscard]] std::optional<std::string> typed_field(const char* name, std::string text, const char* hint = "");
/// A field that edits `text`; true when Enter is pressed in it.
bool text_field(const char* name, std::string& text, const char* hint = "");
/// Gives the new value. Dragging changes it, and a click types it.
[[nodiscard]] std::optional<float> dragged_number(const char* name, float value, float low, float high,
                                                  const char* format);

}  // namespace samplescope::app
