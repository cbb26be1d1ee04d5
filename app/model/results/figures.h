// The numbers beside the pictures, worked out in the background once the pictures are there.
#pragma once

#include "model/results/results.h"

#include <samplescope/statistics.h>

namespace samplescope::app {

struct RectFigures {
    Statistics statistics;
    HistogramOptions bins;
    Histogram histogram;
    ByteCount read;  ///< By a resolve of the rect.
    ByteCount held;  ///< By the whole source.
    DecompressFlags pending = DecompressFlags::none;
};

struct AnomalyFigures {
    Anomalies found;
    /// Marked pixels, thinned out to a few thousand that still reach every part of the picture that has any.
    std::vector<Point> landmarks;
};

class Figures {
public:
    Figures(Background& background, std::uint64_t memory_budget)
        : background_(background), memory_budget_(memory_budget) {}

    /// Call in every frame, after `results` is updated. While `hurried`, as during a drag, only work that
    /// is too small to slow the frame is started.
    void update(const Document& document, const Results& results, bool hurried);

    using RectKey = std::tuple<Image, Rect, std::optional<int>>;
    [[nodiscard]] const Latest<RectKey, RectFigures>& of_rect() const { return rect_; }
    /// Of the whole source; null until they are known.
    [[nodiscard]] const AnomalyFigures* anomalies() const { return anomalies_.current_value(); }
    /// Milliseconds for the active pane's call.
    [[nodiscard]] const Latest<BoundResolve, double>& timing(Engine engine) const {
        return timings_[engine == Engine::cpu ? 0 : 1];
    }
    using ScoreKey = std::tuple<Image, Image, double>;
    [[nodiscard]] const Latest<ScoreKey, std::vector<ModeScore>>& scores() const { return scores_; }

private:
    void update_timings(const Document& document, const Results& results);

    Background& background_;
    std::uint64_t memory_budget_;
    Latest<RectKey, RectFigures> rect_;
    Latest<Image, AnomalyFigures> anomalies_;
    std::array<Latest<BoundResolve, double>, 2> timings_;
    Latest<ScoreKey, std::vector<ModeScore>> scores_;
};

}  // namespace samplescope::app
