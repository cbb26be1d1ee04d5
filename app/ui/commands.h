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
};

[[nodiscard]] std::span<const UiCommand> ui_commands();

/// Runs the commands whose keys were pressed.
void handle_keys(const Frame& frame);

/// Picks a source pixel and zooms in on it.
void go_to_pixel(const Frame& frame, Point pixel);
/// Goes to the next suspect sample of `UiState::sought`, by default of the gravest kind that there is.
void go_to_anomaly(const Frame& frame, bool backwards);
void fit_range(const Frame& frame);
void add_pane(const Frame& frame);
/// Makes a pane "A" of the comparison. Where it was "B", the two swap.
void activate_pane(const Frame& frame, int pane);
/// Asks first where work would be lost.
void request_quit(const Session& session, UiState& ui);

}  // namespace samplescope::app
