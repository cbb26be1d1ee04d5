#include "ui/gui.h"

#include "ui/commands.h"
#include "ui/widgets/pickers.h"
#include "ui/window/framebuffer.h"

#include <fmt/format.h>
#include <glad/glad.h>
#include <imgui_impl_opengl3.h>

namespace samplescope::app {
namespace {

constexpr ImGuiWindowFlags backdrop_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                            ImGuiWindowFlags_NoScrollWithMouse |
                                            ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground;
constexpr ImGuiWindowFlags fixed_flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void begin_backdrop(const char* name, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr, backdrop_flags | flags);
    ImGui::PopStyleVar(2);
}

void region(const char* name, const Box& box, ImVec2 padding, ImGuiWindowFlags flags,
            const std::function<void()>& content) {
    ImGui::SetCursorScreenPos(box.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const bool visible = ImGui::BeginChild(name, box.size(), ImGuiChildFlags_AlwaysUseWindowPadding, flags);
    ImGui::PopStyleVar();
    if (visible) {
        content();
    }
    ImGui::EndChild();
}

void draw_left_side(const Frame& frame) {
    draw_surfaces_panel(frame);
    if (frame.document.source() != nullptr) {
        draw_call_panel(frame);
        draw_source_view_panel(frame);
    }
}

void draw_right_side(const Frame& frame) {
    if (frame.document.source() == nullptr) {
        return;
    }
    // What was asked for comes first, where it needs no scrolling.
    if (frame.document.view.scores) {
        draw_scores_panel(frame);
    }
    const bool metadata_first =
        frame.document.call.tool == Tool::decompress || frame.document.view.overlay >= Overlay::tiles;
    if (metadata_first) {
        draw_compression_panel(frame);
    }
    draw_anomalies_panel(frame);
    draw_pixel_panel(frame);
    if (!metadata_first) {
        draw_compression_panel(frame);
    }
    draw_statistics_panel(frame);
    if (!frame.document.view.scores) {
        draw_scores_panel(frame);
    }
}

std::string sheet_caption(const Frame& frame) {
    const Call& call = frame.document.call;
    const Surface& source = *frame.document.source();
    std::string text = fmt::format("{}: {}, {}. Subresource {}, rect {} at {}. Exposure {:+g}, zoom {:.0f}%.",
                                   source.name, size_summary(source.desc()),
                                   format_name(frame.results.source_image().info().view), call.src_subresource,
                                   rect_text(frame.results.placement().rect), point_text(frame.results.placement().at),
                                   frame.document.view.look.exposure, frame.ui.camera.zoom * 100);
    if (frame.document.view.picked) {
        text += fmt::format(" Marked pixel {}.", point_text(*frame.document.view.picked));
    }
    if (const auto* explained = frame.results.explanation().current_value()) {
        text += ' ' + explained->verdict.sentence;
    }
    return text;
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
    try {
        lay_out_frame();
    } catch (const std::exception& error) {
        // The document is whole, and ImGui closes the windows that were left open.
        const bool memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        session_.apply(
            Notice{Notice::Level::error, memory ? "Out of memory. Close a surface or a pane." : error.what()});
        ImGui::GetIO().ConfigErrorRecoveryEnableAssert = false;
        ImGui::Render();
    }
}

void Gui::lay_out_frame() {
    session_.poll();
    if (ui_.sheet) {
        save_sheet(*std::exchange(ui_.sheet, std::nullopt));
    }
    const Document& document = session_.document();
    results_.update(document);

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    Edits edits;
    const Frame frame{session_, document, results_, figures_, edits, ui_};
    ui_.redraw_in = UiState{}.redraw_in;
    handle_keys(frame);
    ui_.hovered.reset();
    ui_.dragging = false;
    draw_window(frame);
    const bool mid_gesture = ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown();
    ImGui::Render();

    figures_.update(document, results_, mid_gesture || !panes_.is_up_to_date());
    session_.apply(edits, mid_gesture);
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

void Gui::draw_window(const Frame& frame) {
    begin_backdrop("window", ImGuiWindowFlags_MenuBar);
    draw_menu_bar(frame);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float menu_bottom = ImGui::GetCursorScreenPos().y;
    const float top = menu_bottom + ImGui::GetFrameHeight() + px(12);
    const float bottom = size.y - px(28);
    const bool sides = ui_.sidebars && size.x >= px(860);
    const float left = sides ? px(272) : 0;
    const float right = size.x - (sides ? px(292) : 0);

    region("toolbar", {{0, menu_bottom}, {size.x, top}}, {px(12), px(4)}, fixed_flags, [&] { draw_toolbar(frame); });
    if (sides) {
        region("left", {{0, top}, {left, bottom}}, {px(12), px(5)}, 0, [&] { draw_left_side(frame); });
        region("right", {{right, top}, {size.x, bottom}}, {px(12), px(5)}, 0, [&] { draw_right_side(frame); });
    }
    region("middle", {{left, top}, {right, bottom}}, {0, 0}, fixed_flags, [&] {
        draw_banners(frame);
        pane_box_ = {ImGui::GetCursorScreenPos(), {right, bottom}};
        ImGui::Dummy({0, 0});
        panes_.draw(frame, pane_box_);
    });
    region("status", {{0, bottom}, size}, {px(12), px(3)}, fixed_flags, [&] { draw_status_bar(frame); });
    for (const float y : {top - px(1), bottom}) {
        ImGui::GetWindowDrawList()->AddRectFilled({0, y}, {size.x, y + px(1)}, colors::line);
    }
    dialogs_.draw(frame);
    ImGui::End();
    draw_notices(frame, {(left + right) / 2, bottom - px(14)});
}

/// A frame of its own with the panes alone, at their size, so that their textures are already there.
void Gui::save_sheet(const std::filesystem::path& path) {
    results_.update(session_.document());
    if (session_.document().source() == nullptr) {
        return;
    }
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 panes = pane_box_.size();
    const ImVec2 window = std::exchange(io.DisplaySize, panes + ImVec2(0, px(60)));
    Edits unused;
    const Frame frame{session_, session_.document(), results_, figures_, unused, ui_};
    ImGui::NewFrame();
    begin_backdrop("sheet", ImGuiWindowFlags_NoInputs);
    panes_.draw(frame, {{0, 0}, panes}, true);
    region("caption", {{0, panes.y}, io.DisplaySize}, {px(10), px(7)}, fixed_flags,
           [&] { note(sheet_caption(frame), colors::text); });
    ImGui::End();
    ImGui::Render();

    GLint bound = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    const ImVec2 pixels = io.DisplaySize * io.DisplayFramebufferScale;
    const Framebuffer target({static_cast<int>(pixels.x), static_cast<int>(pixels.y)});
    render();
    session_.apply(SavePicture{path, target.size(), target.read()});
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    io.DisplaySize = window;
}

}  // namespace samplescope::app
