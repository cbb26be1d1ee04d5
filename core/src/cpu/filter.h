#pragma once

#include "ops/transfer.h"

namespace samplescope {

/// Runs a filter over `part`, a part of the transfer's rect. The destination is open for overwriting.
/// filter.glsl has the same formulas.
void filter_region(const Transfer& transfer, const Rect& part);

}  // namespace samplescope
