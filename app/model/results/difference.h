#pragma once

#include "model/results/shown.h"

namespace samplescope::app {

/// Pane A against pane B: a heat map, and the figures of the part that both show.
class Difference {
public:
    /// Call in every frame.
    void update(Background& background, const Shown& a, const Shown& b);

    [[nodiscard]] const Shown& shown() const { return shown_; }
    /// The last one, which may be out of date; null before the first.
    [[nodiscard]] const Comparison* comparison() const { return comparison_.value(); }
    /// In the source.
    [[nodiscard]] std::optional<Point> worst_pixel() const;

private:
    struct Pair {
        SharedResource a;
        SharedResource b;
        CompareRegion region;

        bool operator==(const Pair&) const = default;
    };

    Shown shown_;
    Latest<Pair, Comparison> comparison_;
    Latest<Pair, SharedOverlay> heat_map_;
};

}  // namespace samplescope::app
