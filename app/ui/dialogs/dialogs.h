// The dialogs. Each keeps what was typed into it, starts anew when it is opened, and is a file.
#pragma once

#include "ui/dialogs/file_browser.h"
#include "ui/frame.h"

#include <samplescope/metadata_words.h>

namespace samplescope::app {

/// Open, export and save, which share their folder.
class FileDialogs {
public:
    void start(const Frame& frame);
    void draw_open(const Frame& frame);
    void draw_export(const Frame& frame);
    void draw_save_workspace(const Frame& frame, bool then_quit);

private:
    /// The file to write, once it is chosen and, where it exists, confirmed.
    [[nodiscard]] std::optional<std::filesystem::path> ask_output(const Frame& frame, bool confirmed, const char* verb,
                                                                  std::string_view extension);
    void draw_file_types();

    FileBrowser browser_;
    bool browsed_ = false;
    int exported_ = 0;
    int file_type_ = 0;
    std::filesystem::path typed_;  // A question about replacing a file ends when this changes.
    std::optional<std::filesystem::path> to_replace_;
    std::string problem_;
};

class SceneDialog {
public:
    void start(const Frame& frame);
    void draw(const Frame& frame);

private:
    Origin scene_;
    std::string size_;
    std::string problem_;
};

class GoToDialog {
public:
    void start(const Frame& frame);
    void draw(const Frame& frame);

private:
    std::string pixel_;
    std::string problem_;
};

class DecodeDialog {
public:
    void draw();

private:
    WordKind kind_ = WordKind::htile;
    WordOptions fmask_{.samples = 4, .fragments = 4};
    std::string word_;
};

void draw_help();

/// Cancel and the dialog's own button, over what is wrong with its input. True for a click on its own.
[[nodiscard]] bool dialog_buttons(const Frame& frame, const char* verb, std::string_view problem = {});

/// Shows the one that `UiState::dialog` names.
class Dialogs {
public:
    void draw(const Frame& frame);

private:
    void start(const Frame& frame);
    void draw_content(const Frame& frame);

    Dialog shown_ = Dialog::none;
    FileDialogs files_;
    SceneDialog scene_;
    GoToDialog go_to_;
    DecodeDialog decode_;
};

}  // namespace samplescope::app
