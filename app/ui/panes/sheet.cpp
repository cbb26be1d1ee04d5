#include "ui/panes/sheet.h"

#include "ui/widgets/pickers.h"
#include "ui/widgets/regions.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr float caption_height = 60;

std::string sheet_caption(const Frame& frame) {
    const Call& call = frame.document.call;
    const Surface& source = *frame.document.source();
    std::string text = fmt::format("{}: {}, {}. Subresource {}, rect {} at {}. Exposure {:+g}, zoom {:.0f}%.",
                                   source.name, size_summary(source.desc()),
                                   format_name(frame.results.source_image().info().view), call.src_subresource,
                                   to_string(frame.results.placement().rect), to_string(frame.results.placement().at),
                                   frame.document.view.look.exposure, frame.ui.camera.zoom * 100);
    if (frame.document.view.picked) {
        text += fmt::format(" Marked pixel {}.", to_string(*frame.document.view.picked));
    }
    if (const auto* explained = frame.results.explanation().current_value()) {
        text += ' ' + explained->verdict.sentence;
    }
    return text;
}

}  // namespace

ImVec2 sheet_size(ImVec2 panes) {
    return panes + ImVec2(0, px(caption_height));
}

void draw_sheet(const Frame& frame, PaneArea& panes) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float split = size.y - px(caption_height);
    backdrop("sheet", ImGuiWindowFlags_NoInputs, [&] {
        panes.draw(frame, {{0, 0}, {size.x, split}}, true);
        region("caption", {{0, split}, size}, {px(10), px(7)}, Scrolls::no,
               [&] { note(sheet_caption(frame), colors::text); });
    });
}

}  // namespace samplescope::app
