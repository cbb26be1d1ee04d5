// The window's colours, fonts and sizes.
#pragma once

#include <imgui.h>

#include <cstdint>

namespace samplescope::app {

/// From 0xRRGGBB.
[[nodiscard]] constexpr ImU32 rgb(std::uint32_t hex, float alpha = 1) {
    return IM_COL32((hex >> 16) & 0xFF, (hex >> 8) & 0xFF, hex & 0xFF, static_cast<int>(alpha * 255));
}

[[nodiscard]] constexpr ImU32 faded(ImU32 color, float alpha) {
    return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT);
}

/// Neutral greys, so that nothing tints the pictures. Meaning is carried by blue against amber and red, and
/// always by words or shapes too.
namespace colors {
inline constexpr ImU32 canvas = rgb(0x121316);
inline constexpr ImU32 panel = rgb(0x1C1E22);
inline constexpr ImU32 raised = rgb(0x25282D);
inline constexpr ImU32 field = rgb(0x2C2F36);
inline constexpr ImU32 hovered = rgb(0x393D46);
inline constexpr ImU32 line = rgb(0x32353C);
inline constexpr ImU32 text = rgb(0xE4E6EA);
inline constexpr ImU32 dim = rgb(0x969CA8);
inline constexpr ImU32 accent = rgb(0x62B5F6);
inline constexpr ImU32 selected = rgb(0x28496A);
inline constexpr ImU32 warning = rgb(0xF2C14E);
inline constexpr ImU32 error = rgb(0xFF8266);
}  // namespace colors

/// Adds the fonts to a new ImGui context.
void load_fonts();

/// Sets the style at a scale, where 2 is 200%.
void apply_theme(float scale);

/// A length at the current scale, in whole pixels.
[[nodiscard]] float px(float length);

enum class Font : std::uint8_t {
    regular,
    strong,
    note,     ///< Small.
    caption,  ///< Small and strong.
    figures,  ///< Small, with digits of one width.
};

class FontScope {
public:
    explicit FontScope(Font font);
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
    ~FontScope();
};

}  // namespace samplescope::app
