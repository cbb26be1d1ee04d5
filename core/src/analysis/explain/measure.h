// The figures behind a verdict.
#pragma once

#include "analysis/explain/pair.h"

namespace samplescope {

/// How a result departs from one hypothesis by more than rounding.
struct Departure {
    std::uint64_t pixels = 0;
    bool darker = false;
    bool brighter = false;
    double codes = 0;  ///< The largest difference, in codes and as a value. NaN against a number is left out.
    double value = 0;

    void add(const Judgement& judgement, const PixelPair& pixel, int count);
    void add(const Departure& other);
};

/// The errors of the pixels that fit.
class RoundingTally {
public:
    void add(const Judgement& judgement, int count);
    void add(const RoundingTally& other);

    [[nodiscard]] Rounding rounding() const;
    [[nodiscard]] const Range& errors() const { return errors_; }

private:
    Range errors_{0, 0};
    Range outward_{0, 0};  ///< The same, counted away from zero, which is how signed values are rounded.
    std::uint64_t ties_up_ = 0;
    std::uint64_t ties_down_ = 0;
};

struct Measures {
    std::uint64_t edge_pixels = 0;
    RoundingTally rounding;
    Departure misses;      ///< From the hypothesis itself.
    Departure from_usual;  ///< From the usual rule under the same colour changes: the effect of the rule alone.
    /// Of the source, for a result of another format.
    bool exceeds_one = false;
    bool has_alpha = false;  ///< It is not opaque throughout.

    /// The pixel that departs the most from the reference, or else the edge whose samples lie furthest apart.
    std::optional<Point> proof;
    std::pair<bool, double> proof_strength{false, 0};

    void add(const Measures& other);
};

[[nodiscard]] Measures measure(const Pair& pair, const Site& site, const Hypothesis& hypothesis,
                               const Hypothesis& reference);

}  // namespace samplescope
