#include "model/text/typed_values.h"
#include "ui/actions.h"
#include "ui/dialogs/dialogs.h"

#include <fmt/format.h>

namespace samplescope::app {

void GoToDialog::start(const Frame& frame) {
    const std::optional<Point>& picked = frame.document.view.picked;
    pixel_ = picked ? fmt::format("{}, {}", picked->x, picked->y) : "";
    problem_.clear();
}

void GoToDialog::draw(const Frame& frame) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = text_field("pixel", pixel_, "x, y");
    if (!dialog_buttons(frame, "Go", problem_) && !entered) {
        return;
    }
    const Result<Point> pixel = parse_point(pixel_);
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

}  // namespace samplescope::app
