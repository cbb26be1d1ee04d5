#include <samplescope/geometry.h>

#include <fmt/format.h>

namespace samplescope {

std::string to_string(Point point) {
    return fmt::format("{},{}", point.x, point.y);
}

std::string to_string(const Rect& rect) {
    return fmt::format("{},{},{},{}", rect.left, rect.top, rect.right, rect.bottom);
}

}  // namespace samplescope
