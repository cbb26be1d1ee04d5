// What the source pane shows: which sample, which overlay, and decoded or raw.
#include "ui/panels/panels.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr auto overlay_options =
    std::to_array<Segment>({{"None"},
                            {"Edge mask", "Pixels whose samples differ"},
                            {"Winner of min", "Which sample wins: the first with the least first channel"},
                            {"Winner of max", "Which sample wins: the first with the greatest first channel"},
                            {"Tile state", "What CMask or HTile says of each 8 × 8 tile"},
                            {"Fragments per pixel", "How many distinct values each pixel holds"},
                            {"Planes per tile", "How many plane equations hold a tile's depth"},
                            {"Depth range", "The span between the depth bounds in each HTile word"}});

constexpr auto memory_segments =
    std::to_array<Segment>({{"GPU reads", "As the GPU reads it: decoded through CMask, FMask and HTile"},
                            {"Memory", "As it lies in memory: what a shader sees after a missed decompress (M)"}});

void draw_sample_choice(const Frame& frame) {
    const std::optional<int> chosen = frame.document.view.sample;
    if (begin_choice("shown sample", chosen ? fmt::format("Sample {}", *chosen) : "All samples")) {
        if (option("All samples", !chosen)) {
            frame.edits.set(&View::sample, std::nullopt);
        }
        for (int sample = 0; sample < frame.document.source()->desc().samples; ++sample) {
            if (option(fmt::format("Sample {}", sample), chosen == sample)) {
                frame.edits.set(&View::sample, sample);
            }
        }
        end_choice();
    }
    tooltip("S steps through the samples");
}

}  // namespace

void draw_source_view_panel(const Frame& frame) {
    if (!section("Source view")) {
        return;
    }
    const View& view = frame.document.view;
    form_row("Show");
    draw_sample_choice(frame);
    form_row("Overlay");
    if (const auto clicked = choice("overlay", overlay_options, static_cast<int>(view.overlay))) {
        frame.edits.set(&View::overlay, static_cast<Overlay>(*clicked));
    }
    form_row("As");
    if (const auto clicked = segmented(memory_segments, view.in_memory ? 1 : 0, ImGui::GetContentRegionAvail().x)) {
        frame.edits.set(&View::in_memory, *clicked == 1);
    }
}

}  // namespace samplescope::app
