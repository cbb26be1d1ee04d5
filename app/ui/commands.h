// Everything that has a menu item or a key, listed once for the menus, the keyboard and the help.
#pragma once

#include "ui/frame.h"

namespace samplescope::app {

enum class Menu : std::uint8_t { file, edit, view, resolve, help, keys_only };

struct UiCommand {
    Menu menu = Menu::keys_only;
    const char* name = "";
    const char* keys = "";  ///< As users read them.
    std::array<ImGuiKeyChord, 3> chords{};
    void (*run)(const Frame&) = nullptr;
    bool (*enabled)(const Frame&) = nullptr;  ///< Always, without one.
    bool (*checked)(const Frame&) = nullptr;
    bool starts_group = false;
    bool repeats = false;  ///< While its key is held.

    [[nodiscard]] bool is_enabled(const Frame& frame) const { return enabled == nullptr || enabled(frame); }
};

[[nodiscard]] std::span<const UiCommand> ui_commands();

/// Runs the commands whose keys were pressed, and follows the arrows and the digits. In keyboard.cpp.
void handle_keys(const Frame& frame);

}  // namespace samplescope::app
