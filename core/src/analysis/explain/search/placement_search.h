// Finding where in the source a result came from. Small windows of the result, the anchors, are tried at every
// source position, 64 at a time, and vote for the placements at which they lie inside the envelope.
#pragma once

#include "analysis/explain/search/envelope.h"

#include <vector>

namespace samplescope {

struct Lead {
    Placement placement;
    Rect anchor;  ///< The window of the result that speaks most clearly for it.
};

/// Hands out the windows of a rect that have contrast, spread evenly however few are taken.
class AnchorSource {
public:
    /// Windows are `side` pixels a side where there is room. With `min_contrast` 0, any two values will do.
    AnchorSource(const Pair& pair, const Envelope& envelope, const Rect& within, int side, int min_contrast);

    /// Up to 64 more; none once the rect is used up.
    [[nodiscard]] std::vector<Rect> next_batch();

private:
    [[nodiscard]] bool has_contrast(const Rect& window) const;

    const Pair& pair_;
    const Envelope& envelope_;
    Rect first_window_;
    int min_contrast_;
    std::int64_t columns_;
    std::int64_t positions_;
    std::int64_t stride_;
    std::int64_t tried_ = 0;
};

struct Votes {
    std::vector<Lead> leads;  ///< The best few, best first.
    std::int64_t work = 0;    ///< How many source pixels were looked up.
};

/// `anchors` are of one size.
[[nodiscard]] Votes vote_on_placement(const Pair& pair, const Envelope& envelope, const std::vector<Rect>& anchors);

}  // namespace samplescope
