// The frame around every dialog, and the small ones.
#include "ui/dialogs/dialogs.h"

#include "ui/commands.h"
#include "ui/widgets/pickers.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace samplescope::app {
namespace {

struct Shape {
    const char* title;
    float width;
};

/// In the order of `Dialog`.
constexpr auto shapes = std::to_array<Shape>({{"", 0},
                                              {"Open surfaces or a workspace", 620},
                                              {"Save the workspace", 620},
                                              {"Export a file", 620},
                                              {"Draw a built-in scene", 420},
                                              {"Go to a pixel", 280},
                                              {"Decode a metadata word", 560},
                                              {"Mouse and keys", 1040},
                                              {"Quit without saving?", 420}});

/// Starts a row of `count` buttons that ends at the right, and gives the width of each.
float start_button_row(float count) {
    const float width = px(84);
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (count * width) -
                         ((count - 1) * ImGui::GetStyle().ItemSpacing.x));
    return width;
}

bool cancel_or(const Frame& frame, const char* verb, float width) {
    if (button("Cancel", width)) {
        frame.ui.dialog = Dialog::none;
    }
    ImGui::SameLine();
    return primary_button(verb, width);
}

void draw_quit(const Frame& frame) {
    paragraph("Applied results, or changes to the workspace, have not been saved.");
    const float width = start_button_row(3);
    if (button("Quit", width)) {
        frame.ui.quit = true;
    }
    ImGui::SameLine();
    if (cancel_or(frame, "Save…", width)) {
        frame.ui.dialog = Dialog::save_workspace;
    }
}

}  // namespace

bool dialog_buttons(const Frame& frame, const char* verb) {
    return cancel_or(frame, verb, start_button_row(2));
}

void Dialogs::draw(const Frame& frame) {
    constexpr const char* popup = "dialog";
    if (frame.document.source() == nullptr &&
        std::ranges::contains(std::array{Dialog::export_file, Dialog::save_workspace, Dialog::go_to},
                              frame.ui.dialog)) {
        frame.ui.dialog = Dialog::none;
    }
    if (std::exchange(shown_, frame.ui.dialog) != frame.ui.dialog && shown_ != Dialog::none) {
        start(frame);
        ImGui::OpenPopup(popup);
    }
    if (!ImGui::IsPopupOpen(popup)) {
        return;
    }
    const Shape& shape = shapes[static_cast<std::size_t>(shown_)];
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(px(shape.width), display.x - px(16));
    ImGui::SetNextWindowPos(display * ImVec2(0.5F, shown_ == Dialog::help ? 0.04F : 0.12F), ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y * (shown_ == Dialog::help ? 0.94F : 0.86F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(18), px(14)));
    const bool visible = ImGui::BeginPopupModal(
        popup, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!visible) {
        return;
    }
    const bool escape = ImGui::IsKeyPressed(ImGuiKey_Escape) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(7));
    {
        const FontScope font(Font::strong);
        ImGui::AlignTextToFramePadding();
        label(shape.title);
    }
    ImGui::SameLine(width - px(36));
    if (icon_button("×", "Close") || escape) {
        frame.ui.dialog = Dialog::none;
    }
    switch (shown_) {
        case Dialog::none: break;
        case Dialog::open: draw_open(frame); break;
        case Dialog::save_workspace: draw_save_workspace(frame); break;
        case Dialog::export_file: draw_export(frame); break;
        case Dialog::scene: draw_scene(frame); break;
        case Dialog::go_to: draw_go_to(frame); break;
        case Dialog::decode: draw_decode(); break;
        case Dialog::help: draw_help(); break;
        case Dialog::quit: draw_quit(frame); break;
    }
    if (!problem_.empty()) {
        note(problem_, colors::error);
    }
    ImGui::PopStyleVar();
    focus_ = false;
    if (frame.ui.dialog == Dialog::none) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void Dialogs::start(const Frame& frame) {
    problem_.clear();
    focus_ = true;
    const Surface* source = frame.document.source();
    if (shown_ == Dialog::scene) {
        const bool drawn = source != nullptr && !source->origin.scene.empty();
        scene_ = drawn ? source->origin : Origin{.scene = std::string(default_scene)};
        typed_ = fmt::format("{} x {}", scene_.scene_size.width, scene_.scene_size.height);
    } else if (shown_ == Dialog::go_to) {
        const std::optional<Point>& picked = frame.document.view.picked;
        typed_ = picked ? fmt::format("{}, {}", picked->x, picked->y) : "";
    } else if (shown_ <= Dialog::export_file) {
        start_file_dialog(frame);
    }
}

void Dialogs::draw_scene(const Frame& frame) {
    std::string_view summary;
    for (const SceneInfo& scene : all_scenes()) {
        if (option(scene.name, scene.name == scene_.scene, {}, ImGuiSelectableFlags_NoAutoClosePopups)) {
            scene_.scene = scene.name;
        }
        summary = scene.name == scene_.scene ? scene.summary : summary;
    }
    note(summary);
    form_row("Size");
    const bool entered = text_field("scene size", typed_) || ImGui::IsKeyPressed(ImGuiKey_Enter, false);
    form_row("Samples");
    constexpr auto counts = std::to_array<Segment>({{"1x"}, {"2x"}, {"4x"}, {"8x"}, {"16x"}});
    const int chosen = std::countr_zero(static_cast<unsigned>(scene_.samples.value_or(SceneOptions{}.samples)));
    scene_.samples = 1 << segmented(counts, chosen, ImGui::GetContentRegionAvail().x).value_or(chosen);
    form_row("Format");
    const Format format = scene_.format.value_or(SceneOptions{}.format);
    scene_.format = pick_format("scene format", format, plain_formats()).value_or(format);
    if (!dialog_buttons(frame, "Draw") && !entered) {
        return;
    }
    const Result<void> valid = parse_size(typed_).and_then([&](Size size) {
        scene_.scene_size = size;
        return validate({format, size.width, size.height, *scene_.samples}, frame.session.memory_budget());
    });
    if (valid) {
        frame.edits.add(open_scene(scene_));
        frame.ui.dialog = Dialog::none;
    } else {
        problem_ = valid.error().message;
    }
}

void Dialogs::draw_go_to(const Frame& frame) {
    if (focus_) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = text_field("pixel", typed_, "x, y");
    if (!dialog_buttons(frame, "Go") && !entered) {
        return;
    }
    const Result<Point> pixel = parse_point(typed_);
    const Rect bounds = frame.document.source_info().bounds();
    if (!pixel) {
        problem_ = pixel.error().message;
    } else if (!bounds.contains(*pixel)) {
        problem_ = fmt::format("The source's pixels run from 0, 0 to {}, {}.", bounds.right - 1, bounds.bottom - 1);
    } else {
        go_to_pixel(frame, *pixel);
        frame.ui.dialog = Dialog::none;
    }
}

void Dialogs::draw_decode() {
    constexpr auto kinds = std::to_array<Segment>({{"HTile"}, {"HTile with stencil"}, {"CMask"}, {"FMask"}, {"DCC"}});
    form_row("Kind");
    const int kind = static_cast<int>(word_kind_);
    word_kind_ = static_cast<WordKind>(segmented(kinds, kind, ImGui::GetContentRegionAvail().x).value_or(kind));
    WordOptions options;
    if (word_kind_ == WordKind::fmask) {
        const auto name = [](int samples, int fragments) {
            return fmt::format("{} samples, {} fragments", samples, fragments);
        };
        form_row("Layout");
        if (begin_choice("layout", name(*fmask_.samples, *fmask_.fragments))) {
            for (const FMaskLayout& layout : fmask_layouts()) {
                if (option(name(layout.samples, layout.fragments),
                           fmask_.samples == layout.samples && fmask_.fragments == layout.fragments)) {
                    fmask_ = {layout.samples, layout.fragments};
                }
            }
            end_choice();
        }
        options = fmask_;
    }
    form_row("Word");
    if (focus_) {
        ImGui::SetKeyboardFocusHere();
    }
    text_field("word", word_, "Paste it in hexadecimal, with or without 0x");
    if (word_.empty()) {
        return;
    }
    const Result<WordReport> report =
        parse_word(word_).and_then([&](std::uint64_t word) { return decode_word(word_kind_, word, options); });
    if (report) {
        draw_word_report(*report);
    } else {
        note(report.error().message, colors::error);
    }
}

}  // namespace samplescope::app
