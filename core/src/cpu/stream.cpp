#include "cpu/stream.h"

#include "resource/strip.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/stream.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "texels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

void stream_copy(std::byte* out, const std::byte* in, std::size_t bytes, const std::byte* upcoming) {
    const std::size_t head = std::min(bytes, (0 - reinterpret_cast<std::uintptr_t>(out)) % cache_line);
    const std::size_t end = head + ((bytes - head) / cache_line * cache_line);
    std::memcpy(out, in, head);
    const std::byte* const wanted = upcoming != nullptr ? upcoming : in;
    for (std::size_t line = head; line < end; line += cache_line) {
        hwy::Prefetch(wanted + line);
        for (std::size_t i = line; i < line + cache_line; i += vector_bytes) {
            hn::Stream(load<std::int32_t>(in + i), di, reinterpret_cast<std::int32_t*>(out + i));
        }
    }
    std::memcpy(out + end, in + end, bytes - end);
}

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(stream_copy);

void stream_copy(std::byte* out, const std::byte* in, std::size_t bytes, const std::byte* upcoming) {
    HWY_DYNAMIC_DISPATCH(stream_copy)(out, in, bytes, upcoming);
}

void finish_streaming() {
    hwy::FlushStream();
}

}  // namespace samplescope
#endif
