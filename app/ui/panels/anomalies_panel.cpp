// Counts of the samples that point to a bug, each with a jump to the next.
#include "model/paint/tone.h"
#include "model/text/value_text.h"
#include "ui/actions.h"
#include "ui/panels/panels.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

struct Kind {
    Anomaly kind;
    const char* name;
    std::uint64_t AnomalyCounts::* count;
    const char* tip;
};

constexpr auto kinds =
    std::to_array<Kind>({{Anomaly::nan, "NaN", &AnomalyCounts::nan, "Not a number"},
                         {Anomaly::infinite, "Inf", &AnomalyCounts::infinite, "Infinite"},
                         {Anomaly::negative, "Negative", &AnomalyCounts::negative, "Finite and below zero"},
                         {Anomaly::firefly, "Firefly", &AnomalyCounts::firefly,
                          "Above 1, and over 8 times as bright as the pixels around"}});

}  // namespace

void draw_anomalies_panel(const Frame& frame) {
    const AnomalyFigures* anomalies = frame.figures.anomalies();
    if (frame.results.source_image().info().layout.type != NumberType::floating) {
        return;
    }
    const bool none = anomalies != nullptr && anomalies->landmarks.empty();
    if (!section("Suspect samples", none ? "none" : "") || anomalies == nullptr || none) {
        return;
    }
    for (const Kind& kind : kinds) {
        const std::uint64_t samples = anomalies->found.samples.*kind.count;
        const std::uint64_t pixels = anomalies->found.pixels.*kind.count;
        if (samples == 0) {
            continue;
        }
        swatch(rgb(anomaly_color(kind.kind)));
        const std::string counts =
            fmt::format("{} in {} pixel{}", count_text(samples), count_text(pixels), pixels == 1 ? "" : "s");
        if (option(kind.name, false, counts)) {
            frame.ui.sought = kind.kind;
            go_to_anomaly(frame, false);
        }
        tooltip(fmt::format("{}. Click to go to the next.", kind.tip));
    }
    if (const auto marked = checkbox("Mark them", frame.document.view.look.mark_anomalies)) {
        frame.edits.set(&Look::mark_anomalies, *marked);
    }
    ImGui::SameLine();
    const FontScope font(Font::note);
    label_right("J goes to the next", colors::dim);
}

}  // namespace samplescope::app
