// Testing hypotheses on a site. A few probes refute most, and only the rest are run over every pixel.
#pragma once

#include "analysis/explain/pair.h"

#include <functional>
#include <optional>
#include <vector>

namespace samplescope {

using Probes = std::vector<PixelPair>;

/// Pixels from all over a site. Most are edges, since the others look the same under every rule.
/// Those that `unwanted` names are left out, and not replaced.
[[nodiscard]] Probes take_probes(const Pair& pair, const Site& site, const std::function<bool(Point)>& unwanted = {});

[[nodiscard]] bool fits_all(const Model& model, const Hypothesis& hypothesis, const Probes& probes);

/// Of the hypotheses that fit all of `required`, the simplest that fits the most of `wanted`.
[[nodiscard]] std::optional<Hypothesis> best_fitting(const Model& model, const Probes& required,
                                                     const Probes& wanted = {});

struct Nearest {
    Hypothesis hypothesis;
    double cost = 0;  ///< About the share of the probes that it misses.
};

[[nodiscard]] Nearest nearest_hypothesis(const Model& model, const Probes& probes);

/// A site, with the hypotheses that fit its every pixel: the one to name, and then its ties.
struct Fit {
    Site site;
    std::vector<Hypothesis> hypotheses;
};

[[nodiscard]] std::optional<Fit> fit_site(const Pair& pair, const Site& site);

/// Which pixels of an area one hypothesis fits.
class FitMap {
public:
    enum class State : std::uint8_t {
        misfit,
        fit,
        evidence,  ///< It fits, and its samples lie so far apart that chance would not do.
    };

    FitMap(const Pair& pair, const Site& site, const Hypothesis& hypothesis);

    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] State at(Point p) const { return states_[index_in(area_, p)]; }
    [[nodiscard]] std::int64_t count(const Rect& rect, State state) const;
    /// Takes every pixel of a rect as a plain fit.
    void excuse(const Rect& rect);

private:
    Rect area_;
    std::vector<State> states_;
};

}  // namespace samplescope
