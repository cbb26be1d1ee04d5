// Over most of their range the sRGB curve and gamma 2.2 lie within a driver's rounding of each other, so that a
// picture fits does not tell them apart. Which of them its values lie nearer to does.
#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

enum class Curve : std::uint8_t { srgb, gamma, either };

/// What the probes say of an sRGB conversion of `hypothesis`, which fits them. `srgb` where it has none.
[[nodiscard]] Curve likelier_curve(const Model& model, const Hypothesis& hypothesis, const Probes& probes);

/// The hypothesis if it fits the probes, or its twin with gamma 2.2 if that fits them better or alone.
[[nodiscard]] std::optional<Hypothesis> with_fitting_curve(const Model& model, const Hypothesis& hypothesis,
                                                           const Probes& probes);

}  // namespace samplescope
