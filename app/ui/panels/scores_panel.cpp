// Every mode, ranked against a supersampled picture of a built-in scene.
#include "model/document/panes.h"
#include "ui/panels/panels.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

void draw_ranking(const Frame& frame, const std::vector<ModeScore>& scores) {
    const FontScope font(Font::figures);
    const Pane& active = frame.document.active_pane();
    for (const auto& [mode, score] : scores) {
        const ModeInfo& info = *find_mode(mode);
        if (option(info.label, active.kind == PaneKind::resolve && active.mode == mode,
                   fmt::format("{:.1f} dB", score.psnr))) {
            frame.edits.change([pane = Pane{.mode = mode, .diameter = active.diameter}](Document& document) {
                set_pane(document, document.view.active_pane, pane);
            });
        }
        tooltip(fmt::format("{} Click to show it in pane A.", info.summary));
    }
    note(fmt::format("PSNR after tonemapping, against {} samples for each pixel. Kernels are {:g} pixels wide.",
                     reference_samples, active.diameter));
}

}  // namespace

void draw_scores_panel(const Frame& frame) {
    const Document& document = frame.document;
    const bool offered = !document.source()->origin.scene.empty() && document.source_info().aspect == Aspect::color;
    if (!document.shows_resolves() || !(offered || document.view.scores) || !section("Scores")) {
        return;
    }
    if (!document.view.scores) {
        if (button("Score every mode", -FLT_MIN)) {
            frame.edits.set(&View::scores, true);
        }
        tooltip("Ranks the modes against a heavily supersampled picture of this scene");
        return;
    }
    const auto& reference = frame.results.reference();
    const auto& scores = frame.figures.scores();
    const Error* error = reference.error() != nullptr ? reference.error() : scores.error();
    if (error != nullptr) {
        note(error->message, colors::warning);
    } else if (scores.value() != nullptr) {
        draw_ranking(frame, *scores.value());
    } else {
        note(reference.busy() ? fmt::format("Drawing the reference… {:.0f}%", reference.fraction() * 100)
                              : fmt::format("Scoring… {:.0f}%", scores.fraction() * 100));
        frame.ui.redraw_within(0.1);
    }
    if (button(reference.busy() || scores.busy() ? "Cancel" : "Hide the scores", -FLT_MIN)) {
        frame.edits.set(&View::scores, false);
    }
}

}  // namespace samplescope::app
