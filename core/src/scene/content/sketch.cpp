#include "scene/content/sketch.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace samplescope {
namespace {

Vertex moved(Vertex vertex, float x, float y) {
    vertex.x += x;
    vertex.y += y;
    return vertex;
}

}  // namespace

Color rgb(std::uint32_t hex, float gain) {
    const auto channel = [&](int shift) {
        return static_cast<float>(srgb_to_linear(((hex >> shift) & 0xFF) / 255.0)) * gain;
    };
    return {channel(16), channel(8), channel(0), 1};
}

Color mix(const Color& from, const Color& to, float amount) {
    Color color;
    for (int c = 0; c < 4; ++c) {
        color[c] = from[c] + ((to[c] - from[c]) * amount);
    }
    return color;
}

Sketch::Sketch(int width, int height, const Color& clear_color)
    : scale_(std::max(static_cast<float>(width) / page_width, static_cast<float>(height) / page_height)),
      left_((static_cast<float>(width) - (page_width * scale_)) / 2),
      top_((static_cast<float>(height) - (page_height * scale_)) / 2),
      frame_{.clear_color = clear_color} {}

void Sketch::begin_object(Shader shader) {
    frame_.batches.push_back({.shader = std::move(shader)});
}

void Sketch::triangle(const Vertex& a, const Vertex& b, const Vertex& c) {
    Triangle triangle{.vertices = {a, b, c}, .stencil = static_cast<std::uint8_t>(frame_.batches.size())};
    for (Vertex& vertex : triangle.vertices) {
        vertex.x = left_ + (vertex.x * scale_);
        vertex.y = top_ + (vertex.y * scale_);
    }
    frame_.batches.back().triangles.push_back(triangle);
}

void Sketch::polygon(std::initializer_list<Vertex> corners) {
    for (const Vertex* corner = corners.begin() + 2; corner < corners.end(); ++corner) {
        triangle(*corners.begin(), corner[-1], *corner);
    }
}

void Sketch::ellipse(const Vertex& centre, float radius_x, float radius_y, const Color& rim) {
    const int segments = 16 + static_cast<int>(6 * std::sqrt(std::max(radius_x, radius_y) * scale_));
    const auto on_rim = [&](int i) {
        const float angle =
            2 * std::numbers::pi_v<float> * static_cast<float>(i % segments) / static_cast<float>(segments);
        return Vertex{centre.x + (radius_x * std::cos(angle)), centre.y + (radius_y * std::sin(angle)), centre.z, rim};
    };
    for (int i = 0; i < segments; ++i) {
        triangle(centre, on_rim(i), on_rim(i + 1));
    }
}

void Sketch::bar(const Vertex& from, const Vertex& to, float width) {
    const float share = width / 2 / std::hypot(to.x - from.x, to.y - from.y);
    const float x = (from.y - to.y) * share;
    const float y = (to.x - from.x) * share;
    polygon({moved(from, x, y), moved(to, x, y), moved(to, -x, -y), moved(from, -x, -y)});
}

void Sketch::glint(const Vertex& centre, float radius_x, float radius_y) {
    polygon({moved(centre, -radius_x, 0), moved(centre, 0, -radius_y), moved(centre, radius_x, 0),
             moved(centre, 0, radius_y)});
}

}  // namespace samplescope
