// Shapes for scenes that are laid out on a page of fixed size, whatever the size of the target.
#pragma once

#include "scene/raster/frame.h"

#include <initializer_list>

namespace samplescope {

/// Opaque linear light from 0xRRGGBB in sRGB, times `gain`.
[[nodiscard]] Color rgb(std::uint32_t hex, float gain = 1);

[[nodiscard]] Color mix(const Color& from, const Color& to, float amount);

/// Collects a frame. The page is centred on the target and scaled to cover it, so that shapes keep their form.
class Sketch {
public:
    static constexpr float page_width = 1600;
    static constexpr float page_height = 900;

    Sketch(int width, int height, const Color& clear_color);

    /// Pixels for each unit of the page.
    [[nodiscard]] float scale() const { return scale_; }

    /// Starts an object, which has a number of its own for stencil and integer targets.
    void begin_object(Shader shader = {});

    /// Convex.
    void polygon(std::initializer_list<Vertex> corners);
    void ellipse(const Vertex& centre, float radius_x, float radius_y, const Color& rim);
    void bar(const Vertex& from, const Vertex& to, float width);
    /// A line whose width is in pixels, so that it stays thin at any size.
    void hairline(const Vertex& from, const Vertex& to, float pixels) { bar(from, to, pixels / scale_); }
    /// A diamond, pointed at both ends of both axes.
    void glint(const Vertex& centre, float radius_x, float radius_y);

    [[nodiscard]] Frame finish() && { return std::move(frame_); }

private:
    void triangle(const Vertex& a, const Vertex& b, const Vertex& c);

    float scale_;
    float left_;
    float top_;
    Frame frame_;
};

}  // namespace samplescope
