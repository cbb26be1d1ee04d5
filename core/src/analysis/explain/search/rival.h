#pragma once

#include "analysis/explain/fit.h"

namespace samplescope {

/// A smooth crop can fit a wrong place under an unusual rule, within the slack that drivers get. For a fit that
/// needs that slack, this looks for a place where the usual rule, correctly rounded, gives the same picture.
[[nodiscard]] std::optional<Fit> find_ordinary_rival(const Pair& pair, const Fit& fit);

}  // namespace samplescope
