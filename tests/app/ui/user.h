// Uses the window as a person does, through injected mouse and keyboard input, and reads what it shows.
#pragma once

#include "app/captures.h"
#include "ui/window/headless_window.h"

#include <string>
#include <vector>

namespace samplescope::test {

inline constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;

/// Each action ends once the window has settled.
class User {
public:
    /// Opens the window at 1280x720, unless the options have a scale.
    explicit User(app::WindowOptions options = {});

    /// The last thing drawn under exactly this name, which is the topmost.
    void click(std::string_view name, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void click_at(ImVec2 place, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left, ImGuiKeyChord modifiers = 0);
    void scroll(ImVec2 place, float notches);
    void press(ImGuiKeyChord chord);
    /// Types into the field that has the keyboard.
    void type(const std::string& text);
    /// Replaces a field's text, and presses Enter.
    void enter(std::string_view field, const std::string& text);
    /// Opens a drop-down list or a menu, and clicks one of its rows.
    void choose(std::string_view list, std::string_view row);
    void drop(const std::vector<std::filesystem::path>& files);
    void export_as(std::string_view what, const std::filesystem::path& path);

    /// Some text in the window contains this.
    [[nodiscard]] bool sees(std::string_view text) const;
    /// Everything that is shown, for the message of a failed check.
    [[nodiscard]] std::string everything() const;
    [[nodiscard]] app::Box box_of(std::string_view name) const;
    /// Where a place in the picture of a pane is on the screen.
    [[nodiscard]] ImVec2 at(std::string_view pane, double x, double y) const;
    /// The red, green and blue of a screen pixel.
    [[nodiscard]] std::array<int, 3> color_at(ImVec2 place);

    [[nodiscard]] const app::Document& document() const { return window_->session().document(); }
    [[nodiscard]] app::HeadlessWindow& window() { return *window_; }
    void settle();

    struct Item {
        std::string name;
        app::Box box;
    };
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

    /// Called while each item is drawn.
    std::function<void(std::string_view name)> on_item;

private:
    void hold(ImGuiKeyChord modifiers, bool down);

    std::vector<Item> items_;
    int items_frame_ = -1;
    app::ItemObserver observer_;
    std::unique_ptr<app::HeadlessWindow> window_;
    std::vector<std::byte> pixels_;  // Of the settled window; empty until they are asked for.
};

/// Opens one of the 4x captures.
[[nodiscard]] app::WindowOptions with_4x(std::string_view name);

#define CHECK_SEES(user, text)     \
    do {                           \
        INFO((user).everything()); \
        CHECK((user).sees(text));  \
    } while (false)

}  // namespace samplescope::test
