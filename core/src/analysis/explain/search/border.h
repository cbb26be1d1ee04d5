// Where a region ends: what a blank background shows of that, and what the pictures leave open.
#pragma once

#include "analysis/explain/pair.h"

namespace samplescope {

/// The rects that remain once a border of one value is cut from the result: one for each value that
/// forms such a border, smallest first.
[[nodiscard]] std::vector<Rect> rects_inside_blank_border(const Picture& result);

/// Rects of the result. The area that a call wrote holds the first and lies within the second.
struct AreaBounds {
    Rect smallest;
    Rect largest;
};

/// A resolve that writes the background's own value leaves no trace, so the pixels along a region's border may
/// or may not belong to it. `hypothesis` fits the site.
[[nodiscard]] AreaBounds bound_area(const Pair& pair, const Site& site, const Hypothesis& hypothesis);

}  // namespace samplescope
