// A plain, pixel-by-pixel reference for every way in which a resolve is known to go wrong.
#pragma once

#include <samplescope/explain.h>

#include <optional>
#include <vector>

namespace samplescope::test {

struct Fault {
    RuleChoice rule{Rule::average};
    bool flipped = false;
    std::optional<Rect> rect{};  ///< The whole source by default.
    Point at{};
    ColorChanges color{};  ///< `eight_bit` is left to the format of the destination.
    Rounding rounding = Rounding::nearest;
    std::vector<Point> stale_tiles{};  ///< Tiles of the source, which come out as an ochre.
};

/// Resolves subresource 0 into a copy of `destination`.
[[nodiscard]] Resource resolve_with(const Fault& fault, const Resource& source, Resource destination);

/// The same into a blank picture of the source's size and format.
[[nodiscard]] Resource resolve_with(const Fault& fault, const Resource& source);

}  // namespace samplescope::test
