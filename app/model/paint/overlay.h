// Maps that sort pixels or tiles into a few classes, each with a colour and a label.
#pragma once

#include "model/document/surface.h"

#include <samplescope/compare.h>
#include <samplescope/compression.h>

namespace samplescope::app {

struct LegendEntry {
    std::string label;
    std::optional<std::uint32_t> color{};  ///< 0xRRGGBB. Without one, the picture shows through in grey.
    std::uint64_t count = 0;
};

struct OverlayMap {
    std::string title;
    std::vector<LegendEntry> legend;
    Rect area;     ///< In the image's pixels.
    int cell = 1;  ///< The side of what one class describes: a pixel or a tile.
    /// A few marked pixels matter, so a zoomed-out picture shows the highest class instead of a typical one.
    bool sparse = false;
    std::vector<std::uint8_t> classes{};  ///< Indices into `legend`, row by row.

    [[nodiscard]] int columns() const { return (area.width() + cell - 1) / cell; }
    [[nodiscard]] int class_at(Point pixel) const {
        const auto row = static_cast<std::size_t>((pixel.y - area.top) / cell);
        return area.contains(pixel) ? classes[(row * columns()) + ((pixel.x - area.left) / cell)] : 0;
    }
};

using SharedOverlay = std::shared_ptr<const OverlayMap>;

[[nodiscard]] std::string_view tile_state_name(TileState state);

/// Refuses, with the reason, an overlay that the image has no data for.
[[nodiscard]] Result<SharedOverlay> make_overlay(const Image& image, Overlay overlay);

/// A heat map of the error in codes, over the pixels of `a`. The region must have a rect.
[[nodiscard]] Result<SharedOverlay> make_difference(const Resource& a, const Resource& b, const CompareRegion& region);

}  // namespace samplescope::app
