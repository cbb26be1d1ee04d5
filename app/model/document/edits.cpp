#include "model/document/edits.h"

namespace samplescope::app {

void Edits::add(Edit edit) {
    list_.push_back(std::move(edit));
}

void Edits::change(std::function<void(Document&)> apply) {
    add(Change{std::move(apply)});
}

OpenOrigins open_scene(const Origin& origin) {
    OpenOrigins open{{origin}};
    if (!origin.format || format_info(*origin.format).kind == FormatKind::color) {
        open.origins.push_back(origin);
        open.origins.back().format = Format::d32_float_s8x24_uint;
    }
    return open;
}

}  // namespace samplescope::app
