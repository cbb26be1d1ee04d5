// What compression saves, and the picked pixel's metadata words field by field.
#include "model/text/value_text.h"
#include "ui/panels/panels.h"
#include "ui/widgets/pickers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace samplescope::app {
namespace {

void draw_bytes(std::string_view name, const ByteCount& bytes) {
    fact(name, fmt::format("{} of {}", byte_size_text(bytes.actual), byte_size_text(bytes.plain)));
    tooltip("Compressed against plain");
    const ImVec2 at = ImGui::GetCursorScreenPos() - ImVec2(0, px(2));
    const float width = ImGui::GetContentRegionAvail().x;
    const float share =
        std::min(static_cast<float>(bytes.actual) / static_cast<float>(std::max<std::uint64_t>(bytes.plain, 1)), 1.0F);
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(width, px(3)), colors::hovered, px(1));
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(width * share, px(3)), colors::accent, px(1));
    ImGui::Dummy({width, px(1)});
}

void draw_word(std::string_view name, WordKind kind, std::uint32_t word, int digits, int samples) {
    ImGui::Spacing();
    {
        const FontScope font(Font::caption);
        label(name);
        ImGui::SameLine();
        label_right(fmt::format("0x{:0{}X}", word, digits));
    }
    const bool color = kind == WordKind::cmask || kind == WordKind::fmask;
    if (const Result<WordReport> report =
            decode_word(kind, word, {.samples = color ? std::optional(samples) : std::nullopt})) {
        ImGui::PushID(static_cast<int>(kind));
        draw_word_report(*report);
        ImGui::PopID();
    }
}

void draw_words(const Image& image, Point pixel) {
    const MetadataKinds kinds = metadata_kinds(*image.resource, image.subresource);
    const Point tile{pixel.x / tile_size, pixel.y / tile_size};
    const TileInfo info = tile_info(*image.resource, image.subresource, tile);
    fact(fmt::format("Tile {}, {}", tile.x, tile.y), info.state == TileState::planes
                                                         ? fmt::format("planes: {}", info.planes)
                                                         : std::string(tile_state_name(info.state)));
    if (kinds.cmask) {
        draw_word("CMask", WordKind::cmask, info.word, 1, image.samples());
    }
    if (const std::optional<std::uint32_t> word = fmask_word(*image.resource, image.subresource, pixel)) {
        draw_word("FMask", WordKind::fmask, *word, image.samples() == 8 ? 8 : 2, image.samples());
    }
    if (kinds.htile) {
        draw_word("HTile", kinds.htile_stencil_layout ? WordKind::htile_stencil : WordKind::htile, info.word, 8, 1);
    }
}

}  // namespace

void draw_compression_panel(const Frame& frame) {
    const Image& image = frame.results.source_image();
    const MetadataKinds kinds = metadata_kinds(*image.resource, image.subresource);
    const bool modelled = kinds.any() && image.resource->modelled();
    if (!section("Compression", modelled ? "modelled" : (kinds.any() ? "" : "none")) || !kinds.any()) {
        return;
    }
    const RectFigures* figures = frame.figures.of_rect().value();
    if (figures != nullptr) {
        draw_bytes("Held", figures->held);
        if (const Outcome* after = frame.results.decompressed()) {
            draw_bytes("Held after", bytes_held(*after->src));
        }
        draw_bytes("A resolve reads", figures->read);
        const std::vector<std::string_view> pending = flag_names(figures->pending);
        fact("To do", pending.empty() ? "nothing" : fmt::format("{}", fmt::join(pending, ", ")));
        tooltip("The decompress flags that still have work to do");
    }
    if (modelled) {
        note("No capture holds a GPU's metadata, so this is modelled from the samples.");
    }
    if (kinds.cmask && image.samples() == max_samples) {
        note("16x has no lossless FMask layout, so it carries none.");
    }
    if (frame.document.view.picked) {
        draw_words(image, *frame.document.view.picked);
    }
}

}  // namespace samplescope::app
