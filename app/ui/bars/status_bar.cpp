// Whether the call is legal and how long it takes, or the running task; then what the pointer can do.
#include "model/work/engines.h"
#include "ui/bars/bars.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

void gap() {
    ImGui::SameLine(0, px(18));
}

void draw_task(const Frame& frame, const TaskProgress& task) {
    label(task.label);
    gap();
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, (ImGui::GetFrameHeight() - px(4)) / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + ImVec2(px(160), px(4)), colors::hovered, px(2));
    list.AddRectFilled(at, at + ImVec2(px(160) * static_cast<float>(task.fraction), px(4)), colors::accent, px(2));
    ImGui::Dummy({px(160), 0});
    gap();
    if (button("Cancel")) {
        frame.edits.add(CancelTasks{});
    }
    frame.ui.redraw_within(0.1);
}

void draw_timing(const Frame& frame, Engine engine) {
    const auto& timing = frame.figures.timing(engine);
    if (const double* ms = timing.value()) {
        gap();
        label(fmt::format("{} {:.{}f} ms", engine_name(engine), *ms, *ms < 1 ? 2 : 1), colors::dim);
        tooltip(engine == Engine::cpu ? "Pane A's call on the CPU, with the time to allocate what it writes"
                                      : "The same call on OpenGL, with the source resident and the result read back");
    } else if (const Error* error = timing.error()) {
        gap();
        label(fmt::format("{} unavailable", engine_name(engine)), colors::warning);
        tooltip(error->message);
    }
}

void draw_call_status(const Frame& frame) {
    const Result<Warnings>& status = frame.results.call_status();
    if (!status) {
        label("✗ " + status.error().message, colors::error);
        return;
    }
    if (status->empty()) {
        label("✓ Legal call");
    } else {
        label("⚠ Legal call, with a warning", colors::warning);
        tooltip(status->front());
    }
    draw_timing(frame, Engine::cpu);
    draw_timing(frame, Engine::opengl);
    if (const Outcome* outcome = frame.results.decompressed()) {
        gap();
        label(fmt::format("CPU {:.2f} ms", outcome->milliseconds), colors::dim);
    }
}

/// As many as fit, of which the first are the most needed.
std::string hints_within(const Frame& frame, float room) {
    std::vector hints{"drag: rect", "right-drag: pan", "wheel: zoom", "Ctrl+drag: new rect"};
    if (frame.results.placement_is_fixed()) {
        hints = {"drag: pan", "wheel: zoom"};
    }
    if (!frame.ui.shows_sidebars()) {
        hints.insert(hints.begin(), "H: side panels");
    }
    std::string text;
    constexpr const char* last = "?: help";
    for (const char* hint : hints) {
        if (text_size(fmt::format("{}{}     {}", text, hint, last)).x > room) {
            break;
        }
        text += fmt::format("{}     ", hint);
    }
    return text + last;
}

void draw_view_status(const Frame& frame) {
    const std::optional<Point>& pixel = frame.ui.hovered;
    // With room set aside for the figures, the hints keep their places while those change.
    label_right(
        fmt::format("{}{:.0f}%        {}", pixel ? fmt::format("{}, {}        ", pixel->x, pixel->y) : "",
                    frame.ui.camera.zoom * 100, hints_within(frame, ImGui::GetContentRegionAvail().x - px(160))),
        colors::dim);
}

}  // namespace

void draw_status_bar(const Frame& frame) {
    const FontScope font(Font::figures);
    ImGui::AlignTextToFramePadding();
    const Document& document = frame.document;
    if (const std::optional<TaskProgress> task = frame.session.running_task()) {
        draw_task(frame, *task);
    } else if (document.has_call()) {
        draw_call_status(frame);
    } else {
        label("No call", colors::dim);
    }
    gap();
    if (document.source() != nullptr && ImGui::GetContentRegionAvail().x > px(40)) {
        draw_view_status(frame);
    } else {
        ImGui::NewLine();
    }
}

}  // namespace samplescope::app
