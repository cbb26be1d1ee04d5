#include "ui/dialogs/dialogs.h"
#include "ui/widgets/pickers.h"

#include <fmt/format.h>

namespace samplescope::app {

void DecodeDialog::draw() {
    constexpr auto kinds = std::to_array<Segment>({{"HTile"}, {"HTile with stencil"}, {"CMask"}, {"FMask"}, {"DCC"}});
    form_row("Kind");
    const int kind = static_cast<int>(kind_);
    kind_ = static_cast<WordKind>(segmented(kinds, kind, ImGui::GetContentRegionAvail().x).value_or(kind));
    WordOptions options;
    if (kind_ == WordKind::fmask) {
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
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    text_field("word", word_, "Paste it in hexadecimal, with or without 0x");
    if (word_.empty()) {
        return;
    }
    const Result<WordReport> report =
        parse_word(word_).and_then([&](std::uint64_t word) { return decode_word(kind_, word, options); });
    if (report) {
        draw_word_report(*report);
    } else {
        note(report.error().message, colors::error);
    }
}

}  // namespace samplescope::app
