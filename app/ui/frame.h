// What every bar, panel, pane and dialog is given.
#pragma once

#include "model/results/figures.h"
#include "model/session/session.h"
#include "ui/widgets/widgets.h"

#include <limits>

namespace samplescope::app {

enum class Dialog : std::uint8_t {
    none,
    open,
    export_file,
    save_workspace,
    save_and_quit,
    scene,
    go_to,
    decode,
    help,
    quit
};

/// What panels tell each other. None of it belongs in a workspace.
struct UiState {
    Dialog dialog = Dialog::none;
    std::optional<bool> sidebars{};                ///< Chosen in the View menu.
    std::optional<float> scale{};                  ///< Chosen in the View menu.
    std::optional<std::filesystem::path> sheet{};  ///< Where to save a sheet once this frame is over.
    Anomaly sought = Anomaly::none;                ///< The kind that the jump key looks for.

    Camera camera;             ///< As drawn: it glides towards the view's.
    Camera target;             ///< The view's, or the one that fits.
    Point result_pan;          ///< How far the results are panned beyond the source, to show the same pixel as it does.
    ImVec2 canvas_size{1, 1};  ///< Of the smallest pane.
    std::optional<Point> hovered{};  ///< The source pixel under the pointer.
    bool dragging = false;

    /// By default, wherever they leave room for the pictures.
    [[nodiscard]] bool shows_sidebars() const { return sidebars.value_or(ImGui::GetIO().DisplaySize.x >= px(800)); }

    /// Seconds until the window must be drawn again although nothing happens.
    double redraw_in = std::numeric_limits<double>::infinity();
    void redraw_within(double seconds) { redraw_in = std::min(redraw_in, seconds); }
};

struct Frame {
    const Session& session;
    const Document& document;
    const Results& results;
    const Figures& figures;
    Edits& edits;
    UiState& ui;

    /// The value of something that the user typed or asked for; otherwise shows why there is none.
    template <class T>
    [[nodiscard]] std::optional<T> accept(Result<T> result) const {
        if (!result) {
            edits.add(Notice{Notice::Level::error, result.error().message});
            return std::nullopt;
        }
        return *std::move(result);
    }
};

}  // namespace samplescope::app
