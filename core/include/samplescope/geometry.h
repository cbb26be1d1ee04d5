#pragma once

#include <algorithm>
#include <string>

namespace samplescope {

/// A pixel; row 0 is the top.
struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

/// Right and bottom are exclusive, as in D3D12_RECT.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] constexpr int width() const { return right - left; }
    [[nodiscard]] constexpr int height() const { return bottom - top; }
    [[nodiscard]] constexpr Point corner() const { return {left, top}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr bool contains(Point p) const {
        return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const Rect& r) const {
        return r.left >= left && r.right <= right && r.top >= top && r.bottom <= bottom;
    }
    [[nodiscard]] constexpr Rect moved_to(Point p) const { return {p.x, p.y, p.x + width(), p.y + height()}; }
    /// Empty, and possibly inverted, where the two do not overlap.
    [[nodiscard]] constexpr Rect intersection(const Rect& r) const {
        return {std::max(left, r.left), std::max(top, r.top), std::min(right, r.right), std::min(bottom, r.bottom)};
    }

    bool operator==(const Rect&) const = default;
};

/// As the command line takes them: "X,Y" and "L,T,R,B".
[[nodiscard]] std::string to_string(Point point);
[[nodiscard]] std::string to_string(const Rect& rect);

/// Compression metadata describes square tiles of this many pixels a side.
inline constexpr int tile_size = 8;

/// How many tiles it takes to cover a length.
[[nodiscard]] constexpr int tiles_over(int pixels) {
    return (pixels + tile_size - 1) / tile_size;
}

}  // namespace samplescope
