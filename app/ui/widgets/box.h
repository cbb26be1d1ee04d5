#pragma once

#include <imgui.h>

#include <algorithm>

namespace samplescope::app {

/// An area of the screen.
struct Box {
    ImVec2 min;
    ImVec2 max;

    [[nodiscard]] ImVec2 size() const { return max - min; }
    [[nodiscard]] ImVec2 centre() const { return (min + max) / 2; }
    [[nodiscard]] bool empty() const { return max.x <= min.x || max.y <= min.y; }
    [[nodiscard]] bool contains(ImVec2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
    [[nodiscard]] Box grown(float by) const { return {min - ImVec2(by, by), max + ImVec2(by, by)}; }
    [[nodiscard]] Box intersection(const Box& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
    }
};

}  // namespace samplescope::app
