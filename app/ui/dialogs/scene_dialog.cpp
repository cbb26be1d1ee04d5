#include "model/text/typed_values.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/pickers.h"

#include <fmt/format.h>

#include <bit>

namespace samplescope::app {

void SceneDialog::start(const Frame& frame) {
    const Surface* source = frame.document.source();
    scene_ = source != nullptr && !source->origin.scene.empty() ? source->origin
                                                                : Origin{.scene = std::string(default_scene)};
    size_ = fmt::format("{} x {}", scene_.scene_size.width, scene_.scene_size.height);
    problem_.clear();
}

void SceneDialog::draw(const Frame& frame) {
    std::string_view summary;
    for (const SceneInfo& scene : all_scenes()) {
        if (option(scene.name, scene.name == scene_.scene, {}, ImGuiSelectableFlags_NoAutoClosePopups)) {
            scene_.scene = scene.name;
        }
        summary = scene.name == scene_.scene ? scene.summary : summary;
    }
    note(summary);
    form_row("Size");
    const bool entered = text_field("scene size", size_) || ImGui::IsKeyPressed(ImGuiKey_Enter, false);
    form_row("Samples");
    constexpr auto counts = std::to_array<Segment>({{"1x"}, {"2x"}, {"4x"}, {"8x"}, {"16x"}});
    const int chosen = std::countr_zero(static_cast<unsigned>(scene_.samples.value_or(SceneOptions{}.samples)));
    scene_.samples = 1 << segmented(counts, chosen, ImGui::GetContentRegionAvail().x).value_or(chosen);
    form_row("Format");
    const Format format = scene_.format.value_or(SceneOptions{}.format);
    scene_.format = pick_format("scene format", format, plain_formats()).value_or(format);
    if (!dialog_buttons(frame, "Draw", problem_) && !entered) {
        return;
    }
    const Result<void> valid = parse_size(size_).and_then([&](Size size) {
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

}  // namespace samplescope::app
