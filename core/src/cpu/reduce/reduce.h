// Exact reductions of runs of samples. docs/resolve.md states the arithmetic, and reduce.glsl mirrors it.
#pragma once

#include "ops/transfer.h"

namespace samplescope {

/// The same `bytes` of texels from each of `samples` images, `stride` bytes apart.
struct SampleRun {
    const std::byte* first = nullptr;
    std::size_t stride = 0;
    int samples = 1;
    std::size_t bytes = 0;
};

/// `out` must not overlap the run. Neither needs alignment.
using Reducer = void (*)(const TexelLayout& layout, const SampleRun& run, std::byte* out);

/// One reduction of one layout, and faster ways to the same bytes where more is known of the samples.
struct Reducers {
    Reducer general = nullptr;
    /// For a run whose stride is 0. Null where the result is a copy.
    Reducer of_equal_samples = nullptr;
    /// For depths that planes gave: they lie from 0 to 1, and none is denormal.
    Reducer of_planes = nullptr;
};

/// For min, max and average of at least two samples.
[[nodiscard]] Reducers exact_reducers(const TexelLayout& layout, Reduction reduction);

[[nodiscard]] const char* simd_target_name();

}  // namespace samplescope
