#pragma once

#include "resource/strip_painter.h"
#include "scene/raster/coverage.h"
#include "scene/raster/frame.h"

#include <optional>
#include <vector>

namespace samplescope {

/// The planes that a frame is drawn to. Any but one may be null; the rest share size, samples and positions.
struct Attachments {
    Plane* color = nullptr;
    Plane* depth = nullptr;
    Plane* stencil = nullptr;

    [[nodiscard]] const PlaneShape& shape() const { return (color != nullptr ? color : depth)->shape(); }
};

/// One strip of each attachment, open for drawing. Whatever is not committed is thrown away.
struct Canvas {
    Canvas(const Attachments& attachments, int strip_index);

    Attachments planes;
    int strip;
    std::optional<StripPainter> color;
    std::optional<StripPainter> depth;
    std::optional<StripPainter> stencil;
    std::vector<TileGrid> grids;  ///< For each sample, where depth is tested.
};

/// A frame's triangles, set up and sorted into strips. The frame must outlive it.
class Rasteriser {
public:
    Rasteriser(const Frame& frame, const Rect& target);

    [[nodiscard]] bool reaches(int strip) const { return !bins_[strip].empty(); }
    /// Threads may draw different canvases at once.
    void draw(Canvas& canvas) const;

private:
    struct Primitive {
        Outline outline;
        Gradient depth;
        std::array<Gradient, 4> color;
        std::uint8_t stencil = 0;
        const Shader* shader = nullptr;
    };

    void draw_tile(Canvas& canvas, const Primitive& primitive, int tile, SampleMasks masks) const;

    DepthTest depth_test_;
    std::vector<Primitive> primitives_;
    std::vector<std::vector<std::uint32_t>> bins_;
};

/// Draws a frame without clearing first. Unless `keep_depth` is set, depth serves the test and is not stored.
[[nodiscard]] Result<void> draw_frame(const Frame& frame, const Attachments& planes, bool keep_depth,
                                      const Progress& progress = {});

}  // namespace samplescope
