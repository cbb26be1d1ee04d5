// Turns part of an image into a picture for the screen, at a reduced size where the view is zoomed out.
#pragma once

#include "model/paint/overlay.h"

namespace samplescope::app {

/// Everything that decides the colours of a picture.
struct Layer {
    Image image{};
    std::optional<int> sample{};  ///< By default a pixel is the mean of its samples' colours on the screen.
    Look look{};
    SharedOverlay overlay{};

    bool operator==(const Layer&) const = default;
};

struct PaintRequest {
    Layer layer;
    Rect area;      ///< Within the image. Its corner is a multiple of the block.
    int level = 0;  ///< Each texel is the mean, in linear light, of a block of 2^level pixels a side.

    [[nodiscard]] Size size() const {
        const int block = 1 << level;
        return {(area.width() + block - 1) / block, (area.height() + block - 1) / block};
    }

    bool operator==(const PaintRequest&) const = default;
};

/// Rows of sRGB RGBA8, premultiplied in linear light. Uses all cores.
[[nodiscard]] std::vector<std::byte> paint(const PaintRequest& request);

}  // namespace samplescope::app
