#pragma once

#include "cpu/reduce.h"

namespace samplescope {

/// A `Reducer` for four 8-bit channels, the first three in sRGB.
void average_srgb(const TexelLayout& layout, const SampleRun& run, std::byte* out);

}  // namespace samplescope
