#include "ui/gui.h"

#include "ui/commands.h"
#include "ui/panes/sheet.h"
#include "ui/widgets/regions.h"
#include "ui/window/framebuffer.h"

#include <glad/glad.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

namespace samplescope::app {
namespace {

/// Closes what an exception has left open, which ImGui would otherwise report as a fault in the program.
void unwind_to(const ImGuiErrorRecoveryState& state) {
    ImGuiIO& io = ImGui::GetIO();
    const auto report_errors = [&](bool on) {
        io.ConfigErrorRecoveryEnableAssert = io.ConfigErrorRecoveryEnableDebugLog =
            io.ConfigErrorRecoveryEnableTooltip = on;
    };
    report_errors(false);
    ImGui::ErrorRecoveryTryToRecoverState(&state);
    report_errors(true);
    ImGui::GetStyle().Alpha = 1;  // Recovery from BeginDisabled(false) leaves it at 0, which hides every window.
}

}  // namespace

Gui::Gui(Session& session)
    : session_(session),
      results_(session.background(), session.memory_budget()),
      figures_(session.background(), session.memory_budget()),
      panes_(session.background()) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
    io.ConfigDragClickToInputText = true;
    load_fonts();
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Gui::update(float scale) {
    if (const float wanted = ui_.scale.value_or(scale); wanted != scale_) {
        apply_theme(scale_ = wanted);
    }
    const Document& document = session_.document();
    ui_.redraw_in = UiState{}.redraw_in;
    survive([&] { session_.poll(); });
    has_results_ = survive([&] { results_.update(document, panes_.painted_source()); });
    ImGui_ImplOpenGL3_NewFrame();
    if (const auto path = std::exchange(ui_.sheet, std::nullopt);
        path && has_results_ && document.source() != nullptr) {
        save_sheet(*path);
    }

    ImGui::NewFrame();
    Edits edits;
    const Frame frame{session_, document, results_, figures_, edits, ui_};
    survive([&] { handle_keys(frame); });
    ui_.hovered.reset();
    ui_.dragging = false;
    survive([&] { backdrop("window", ImGuiWindowFlags_MenuBar, [&] { draw_window(frame); }); });
    survive([&] { notices_.draw(frame, {pane_box_.centre().x, pane_box_.max.y - px(36)}); });
    const bool mid_gesture = ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown();
    ImGui::Render();

    if (has_results_) {
        survive([&] { figures_.update(document, results_, mid_gesture || !panes_.is_up_to_date()); });
    }
    survive([&] { session_.apply(edits, mid_gesture); });
    if (!edits.list().empty() || ui_.sheet) {
        ui_.redraw_within(0);
    }
}

void Gui::render() {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(colors::panel);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Gui::survive(const std::function<void()>& step) {
    const bool in_frame = ImGui::GetCurrentContext()->WithinFrameScope;
    ImGuiErrorRecoveryState state;
    if (in_frame) {
        ImGui::ErrorRecoveryStoreState(&state);
    }
    const Result<void> done = attempt(step);
    if (done) {
        return true;
    }
    if (in_frame) {
        unwind_to(state);
    }
    // A step that fails in every frame must not keep the window drawing.
    if (const Notice notice{Notice::Level::error, done.error().message};
        !std::ranges::contains(session_.notices(), notice)) {
        session_.apply(notice);
        ui_.redraw_within(0);
    }
    return false;
}

void Gui::draw_window(const Frame& frame) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    survive([&] { draw_menu_bar(frame); });
    survive([&] { bar("toolbar", {px(12), px(4)}, 0, [&] { draw_toolbar(frame); }); });
    const Box body{{0, ImGui::GetCursorScreenPos().y + px(4)}, {size.x, size.y - px(28)}};
    pane_box_ = Sidebars::middle_of(body, ui_);
    if (has_results_) {
        survive([&] { sidebars_.draw(frame, body); });
        survive([&] { region("middle", pane_box_, {0, 0}, Scrolls::no, [&] { draw_middle(frame); }); });
    }
    survive([&] {
        region("status", {{0, body.max.y}, size}, {px(12), px(3)}, Scrolls::no, [&] { draw_status_bar(frame); });
    });
    for (const float y : {body.min.y - px(1), body.max.y}) {
        ImGui::GetWindowDrawList()->AddRectFilled({0, y}, {size.x, y + px(1)}, colors::line);
    }
    dialogs_.draw(frame);
}

void Gui::draw_middle(const Frame& frame) {
    draw_banners(frame);
    pane_box_.min = ImGui::GetCursorScreenPos();
    ImGui::Dummy({0, 0});
    panes_.draw(frame, pane_box_);
}

/// Takes a frame of its own.
void Gui::save_sheet(const std::filesystem::path& path) {
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 window = std::exchange(io.DisplaySize, sheet_size(pane_box_.size()));
    const ImVec2 pixels = io.DisplaySize * io.DisplayFramebufferScale;
    Edits unused;
    ImGui::NewFrame();
    const bool drawn =
        survive([&] { draw_sheet({session_, session_.document(), results_, figures_, unused, ui_}, panes_); });
    ImGui::Render();
    io.DisplaySize = window;
    if (drawn) {
        survive([&] {
            const Framebuffer target({static_cast<int>(pixels.x), static_cast<int>(pixels.y)});
            render();
            session_.apply(SavePicture{path, target.size(), target.read()});
        });
    }
}

}  // namespace samplescope::app
