// The order in which explanations are tried: the likely places first, and then a search.
#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

struct Finding {
    Fit fit;  ///< Where nothing fits, the nearest site and hypothesis.
    bool explained = false;
};

/// `hint` is the site of the depth plane, which stencil probably shares. Nothing once cancelled.
[[nodiscard]] std::optional<Finding> inquire(const Pair& pair, const std::optional<Site>& hint,
                                             const Progress& progress);

}  // namespace samplescope
