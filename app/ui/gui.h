// The whole interface, apart from where its input comes from and where its pixels go.
#pragma once

#include "ui/bars/bars.h"
#include "ui/dialogs/dialogs.h"
#include "ui/panels/sidebars.h"
#include "ui/panes/pane_area.h"

namespace samplescope::app {

/// Owns the ImGui context. An OpenGL 3.3 context must be current, with glad loaded, for as long as it lives.
class Gui {
public:
    explicit Gui(Session& session);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes ImGui's queued input, lays out a frame and carries out its edits. `scale` is the monitor's.
    void update(float scale);
    /// Draws that frame into the bound framebuffer.
    static void render();

    [[nodiscard]] UiState& state() { return ui_; }
    [[nodiscard]] const PaneArea& panes() const { return panes_; }

private:
    /// Runs one step of a frame. Where it throws, as when memory runs out, a notice says so and the other steps
    /// still run, so that the work can be saved. False in that case.
    bool survive(const std::function<void()>& step);
    void draw_window(const Frame& frame);
    void draw_middle(const Frame& frame);
    void save_sheet(const std::filesystem::path& path);

    Session& session_;
    Results results_;
    Figures figures_;
    bool has_results_ = false;
    UiState ui_;
    Sidebars sidebars_;
    Notices notices_;
    Dialogs dialogs_;
    PaneArea panes_;
    Box pane_box_;
    float scale_ = 0;
};

}  // namespace samplescope::app
