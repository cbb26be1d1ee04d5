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

/// For min, max and average. An average takes at least two samples.
[[nodiscard]] Reducer find_reducer(const TexelLayout& layout, Reduction reduction);

/// The same, but faster, for depths that planes gave: they lie from 0 to 1, and none is denormal.
[[nodiscard]] Reducer find_plane_reducer(const TexelLayout& layout, Reduction reduction);

/// What reducing equal samples gives, from a run of one sample. That is a copy, but for NaN payloads,
/// 32-bit denormals, the lowest SNORM code and unused bits. Null where it is always a copy.
[[nodiscard]] Reducer find_normaliser(const TexelLayout& layout);

/// Copies past the cache, and meanwhile starts to fetch as many bytes at `upcoming`, which may be null.
/// `finish_streaming` must follow on the same thread.
void stream_copy(std::byte* out, const std::byte* in, std::size_t bytes, const std::byte* upcoming);
void finish_streaming();

[[nodiscard]] const char* simd_target_name();

}  // namespace samplescope
