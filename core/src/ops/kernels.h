#pragma once

#include <samplescope/resolve_mode.h>

#include "ops/transfer.h"

namespace samplescope {

/// The taps of a kernel mode over a sample pattern. Refuses a diameter out of range, or one so small that
/// the samples in reach have no weight.
[[nodiscard]] Result<Kernel> make_kernel(ResolveMode mode, double diameter, const SamplePositions& positions,
                                         int samples);

}  // namespace samplescope
