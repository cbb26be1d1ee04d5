// What the rasteriser is given to draw.
#pragma once

#include <samplescope/scene.h>

#include <functional>
#include <vector>

namespace samplescope {

/// Turns the colour interpolated at a pixel's centre into the pixel's colour. Called from several threads.
using Shader = std::function<Color(const Color&)>;

struct Batch {
    std::vector<Triangle> triangles;
    Shader shader{};  ///< May be empty.
};

struct Frame {
    Color clear_color{0, 0, 0, 1};
    DepthTest depth_test = DepthTest::less;
    std::vector<Batch> batches;
};

}  // namespace samplescope
