#include "app/ui/user.h"

#include <algorithm>

namespace samplescope::test {

User::User(app::WindowOptions options) {
    if (!options.scale) {
        options.width = 1280;
        options.height = 720;
    }
    observer_ = [this](std::string_view name, ImVec2 min, ImVec2 max) {
        if (std::exchange(items_frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
            items_.clear();
        }
        items_.push_back({std::string(name), {min, max}});
        if (on_item) {
            on_item(name);
        }
    };
    window_ = must(app::HeadlessWindow::create(options));
    app::observe_items(&observer_);
    settle();
}

void User::settle() {
    window_->settle();
    pixels_.clear();
}

void User::hold(ImGuiKeyChord modifiers, bool down) {
    for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift}) {
        if ((modifiers & modifier) != 0) {
            ImGui::GetIO().AddKeyEvent(modifier, down);
        }
    }
    window_->update();
}

void User::click(std::string_view name, ImGuiMouseButton button) {
    click_at(box_of(name).centre(), button);
}

void User::click_at(ImVec2 place, ImGuiMouseButton button) {
    drag(place, place, button);
}

void User::drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button, ImGuiKeyChord modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDoubleClickTime = 0;
    io.AddMousePosEvent(from.x, from.y);
    hold(modifiers, true);
    io.AddMouseButtonEvent(button, true);
    window_->update();
    for (const ImVec2 place : {(from + to) / 2, to}) {
        io.AddMousePosEvent(place.x, place.y);
        window_->update();
    }
    io.AddMouseButtonEvent(button, false);
    hold(modifiers, false);
    settle();
}

void User::scroll(ImVec2 place, float notches) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
    window_->update();
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    settle();
}

void User::press(ImGuiKeyChord chord) {
    const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
    hold(chord, true);
    ImGui::GetIO().AddKeyEvent(key, true);
    window_->update();
    ImGui::GetIO().AddKeyEvent(key, false);
    hold(chord, false);
    settle();
}

void User::type(const std::string& text) {
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    settle();
}

void User::enter(std::string_view field, const std::string& text) {
    click(field);
    press(ctrl | ImGuiKey_A);
    type(text);
    press(ImGuiKey_Enter);
}

void User::choose(std::string_view list, std::string_view row) {
    click(list);
    // A list is drawn right after its control, and before the panels that follow.
    const auto control = std::ranges::find(items_, list, &Item::name);
    const app::Box control_box = control->box;
    const auto found = std::find_if(control + 1, items_.end(), [&](const Item& item) {
        return item.name == row && !control_box.contains(item.box.centre());
    });
    INFO(row << " in\n" << everything());
    REQUIRE(found != items_.end());
    click_at(found->box.centre());
}

void User::drop(const std::vector<std::filesystem::path>& files) {
    window_->session().apply(app::OpenFiles{files});
    settle();
}

bool User::sees(std::string_view text) const {
    return std::ranges::any_of(items_, [&](const Item& item) { return item.name.contains(text); });
}

std::string User::everything() const {
    std::string text;
    for (const Item& item : items_) {
        text += item.name + " | ";
    }
    return text;
}

app::Box User::box_of(std::string_view name) const {
    const auto found =
        std::find_if(items_.rbegin(), items_.rend(), [&](const Item& item) { return item.name == name; });
    if (found == items_.rend()) {
        FAIL("Nothing is called \"" << name << "\" among: " << everything());
    }
    return found->box;
}

ImVec2 User::at(std::string_view pane, double x, double y) const {
    return app::Canvas(box_of(pane), window_->gui().state().camera).to_screen(app::Place{x, y});
}

std::array<int, 3> User::color_at(ImVec2 place) {
    if (pixels_.empty()) {
        pixels_ = window_->pixels();
    }
    const auto index =
        4 * ((static_cast<std::size_t>(place.y) * window_->size().width) + static_cast<std::size_t>(place.x));
    return {std::to_integer<int>(pixels_[index]), std::to_integer<int>(pixels_[index + 1]),
            std::to_integer<int>(pixels_[index + 2])};
}

void User::export_as(std::string_view what, const std::filesystem::path& path) {
    press(ctrl | ImGuiKey_E);
    click(what);
    enter("file name", to_utf8(path));
}

app::WindowOptions with_4x(std::string_view name) {
    return {.files = {capture_path(name)}, .samples = 4};
}

}  // namespace samplescope::test
