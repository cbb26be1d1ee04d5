// What every panel is given, and the panels themselves.
#pragma once

#include "model/results/figures.h"
#include "model/session/session.h"
#include "ui/widgets/widgets.h"

#include <limits>

namespace samplescope::app {

enum class Dialog : std::uint8_t { none, open, save_workspace, export_file, scene, go_to, decode, help, quit };

/// What panels tell each other. None of it belongs in a workspace.
struct UiState {
    Dialog dialog = Dialog::none;
    bool quit = false;
    bool sidebars = true;
    std::optional<float> scale{};                  ///< Chosen in the View menu.
    std::optional<std::filesystem::path> sheet{};  ///< Where to save a sheet once this frame is over.
    Anomaly sought = Anomaly::none;                ///< The kind that the jump key looks for.

    Camera camera;                   ///< As drawn: it glides towards the view's.
    Camera target;                   ///< The view's, or the one that fits.
    ImVec2 canvas_size{1, 1};        ///< Of the smallest pane.
    std::optional<Point> hovered{};  ///< The source pixel under the pointer.
    bool dragging = false;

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

// The bars. Each of these and of the panels is a file.
void draw_menu_bar(const Frame& frame);
void draw_toolbar(const Frame& frame);
void draw_banners(const Frame& frame);
void draw_status_bar(const Frame& frame);
/// Above `bottom_centre`.
void draw_notices(const Frame& frame, ImVec2 bottom_centre);

// The left side.
void draw_surfaces_panel(const Frame& frame);
void draw_source_view_panel(const Frame& frame);
void draw_call_panel(const Frame& frame);

// The right side. These need a source.
void draw_anomalies_panel(const Frame& frame);
void draw_pixel_panel(const Frame& frame);
void draw_compression_panel(const Frame& frame);
void draw_statistics_panel(const Frame& frame);
void draw_scores_panel(const Frame& frame);

}  // namespace samplescope::app
