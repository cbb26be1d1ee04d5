#pragma once

#include "ops/transfer.h"

namespace samplescope {

/// Each row of a narrow rect lies in other pages, so its resolve is bound by the latency of memory. Called before
/// row `y` is resolved, this asks for what rows a little further down will need. It does nothing for a wide rect.
void prefetch_below(const Transfer& transfer, int y);

}  // namespace samplescope
