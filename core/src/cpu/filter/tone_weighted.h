#pragma once

#include "cpu/reduce/reduce.h"

namespace samplescope {

/// For `karis` and `lottes`. Their runs hold whole texels. filter.glsl has the same formulas.
[[nodiscard]] Reducers tone_weighted_reducers(const TexelLayout& layout, Reduction reduction);

}  // namespace samplescope
