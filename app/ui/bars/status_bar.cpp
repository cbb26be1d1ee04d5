// Whether the call is legal and how long it takes, the running task, and the notices above them.
#include "model/work/engines.h"
#include "ui/frame.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr double seconds_to_read = 4;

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

void draw_notice(const Frame& frame, const Notice& notice) {
    constexpr std::array marks{"✓", "⚠", "✗"};
    constexpr std::array tints{colors::accent, colors::warning, colors::error};
    const auto level = static_cast<std::size_t>(notice.level);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(tints[level]), "%s", marks[level]);
    ImGui::SameLine(0, px(8));
    ImGui::PushTextWrapPos(px(520));
    ImGui::TextUnformatted(notice.text.c_str());
    ImGui::PopTextWrapPos();
    name_last_item(notice.text);
    ImGui::SameLine();
    bool dismissed = icon_button("×", "Dismiss");
    if (notice.level == Notice::Level::done) {
        float& since = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("since"), 0);
        since = since == 0 ? static_cast<float>(ImGui::GetTime()) : since;
        const double left = since + seconds_to_read - ImGui::GetTime();
        dismissed = dismissed || left <= 0;
        since = dismissed ? 0 : since;
        frame.ui.redraw_within(std::max(left, 0.0));
    }
    if (dismissed) {
        frame.edits.add(Dismiss{notice});
    }
}

}  // namespace

void draw_status_bar(const Frame& frame) {
    const FontScope font(Font::figures);
    ImGui::AlignTextToFramePadding();
    const Document& document = frame.document;
    if (const std::optional<TaskProgress> task = frame.session.running_task()) {
        draw_task(frame, *task);
    } else if ((document.shows_resolves() && document.active_pane().kind == PaneKind::resolve) ||
               (document.source() != nullptr && document.call.tool == Tool::decompress)) {
        draw_call_status(frame);
    } else {
        label("No call", colors::dim);
    }
    const std::optional<Point>& pixel = frame.ui.hovered;
    const std::string right =
        fmt::format("{}{:.0f}%        {}drag: pan     wheel: zoom     ?: help",
                    pixel ? fmt::format("{}, {}        ", pixel->x, pixel->y) : "", frame.ui.camera.zoom * 100,
                    frame.results.placement_is_fixed() ? "" : "drag: rect     Ctrl+drag: new rect     right-");
    gap();
    if (document.source() != nullptr && text_size(right).x <= ImGui::GetContentRegionAvail().x) {
        label_right(right, colors::dim);
    } else {
        ImGui::NewLine();
    }
}

void draw_notices(const Frame& frame, ImVec2 bottom_centre) {
    if (frame.session.notices().empty()) {
        return;
    }
    ImGui::SetNextWindowPos(bottom_centre, ImGuiCond_Always, {0.5F, 1});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::field);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVarY(ImGuiStyleVar_WindowPadding, px(6));
    ImGui::Begin(
        "notices", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    for (const Notice& notice : frame.session.notices()) {
        ImGui::PushID(notice.text.c_str());
        draw_notice(frame, notice);
        ImGui::PopID();
    }
    ImGui::End();
}

}  // namespace samplescope::app
