#pragma once

#include "ui/dialogs/file_browser.h"
#include "ui/frame.h"

#include <samplescope/metadata_words.h>

namespace samplescope::app {

/// Shows the dialog that `UiState::dialog` names, and keeps what was typed into each.
class Dialogs {
public:
    void draw(const Frame& frame);

private:
    void start(const Frame& frame);

    // file_dialogs.cpp
    void start_file_dialog(const Frame& frame);
    void draw_open(const Frame& frame);
    void draw_export(const Frame& frame);
    void draw_save_workspace(const Frame& frame);
    /// The file to write, once it is chosen and, where it exists, confirmed.
    [[nodiscard]] std::optional<std::filesystem::path> ask_output(const Frame& frame, bool confirmed, const char* verb,
                                                                  std::string_view extension);

    // dialogs.cpp
    void draw_scene(const Frame& frame);
    void draw_go_to(const Frame& frame);
    void draw_decode();

    Dialog shown_ = Dialog::none;
    bool focus_ = false;  // The dialog has just opened, and its first field takes the keyboard.
    std::string problem_;

    FileBrowser browser_;
    bool browsed_ = false;
    int exported_ = 0;
    int file_type_ = 0;
    std::optional<std::filesystem::path> to_replace_;

    Origin scene_;
    std::string typed_;
    WordKind word_kind_ = WordKind::htile;
    WordOptions fmask_{.samples = 4, .fragments = 4};
    std::string word_;
};

/// Cancel and the dialog's own button, at the right; true for a click on the latter.
[[nodiscard]] bool dialog_buttons(const Frame& frame, const char* verb);

/// help.cpp
void draw_help();

}  // namespace samplescope::app
