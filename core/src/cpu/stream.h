#pragma once

#include <cstddef>

namespace samplescope {

/// Copies past the cache, and meanwhile starts to fetch as many bytes at `upcoming`, which may be null.
/// `finish_streaming` must follow on the same thread.
void stream_copy(std::byte* out, const std::byte* in, std::size_t bytes, const std::byte* upcoming);
void finish_streaming();

}  // namespace samplescope
