#pragma once

#include "ops/transfer.h"

namespace samplescope {

/// Runs the transfer's kernel over `part` of its rect. The destination is open for overwriting.
/// filter.glsl has the same formulas.
void apply_kernel(const Transfer& transfer, const Rect& part);

}  // namespace samplescope
