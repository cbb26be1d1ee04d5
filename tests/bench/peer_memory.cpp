#include "harness.h"
#include "peers.h"

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace samplescope::bench {

double memory_floor_ms(std::size_t plane_bytes, int samples) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr std::size_t band = std::size_t{1} << 15;
    constexpr int copies = 3;
    const std::size_t bands = plane_bytes / sizeof(std::uint32_t) / band;
    // An extra cache line keeps the planes from competing for cache sets.
    const std::size_t stride = (bands * band) + 16;
    const auto memory = hwy::AllocateAligned<std::uint32_t>(stride * (samples + 1) * copies);
    std::fill_n(memory.get(), stride * (samples + 1) * copies, 1U);
    const double ms = median_ms([&](int run) {
        std::uint32_t* const out = memory.get() + (run % copies * stride * (samples + 1));
        tbb::parallel_for(std::size_t{0}, bands, [=](std::size_t index) {
            const hn::ScalableTag<std::uint32_t> d;
            for (std::size_t i = index * band; i < (index + 1) * band; i += hn::Lanes(d)) {
                auto mixed = hn::Load(d, out + stride + i);
                for (int sample = 2; sample <= samples; ++sample) {
                    mixed = hn::Xor(mixed, hn::Load(d, out + (sample * stride) + i));
                }
                hn::Stream(mixed, d, out + i);
            }
            hwy::FlushStream();
        });
    });
    return ms * static_cast<double>(plane_bytes) / static_cast<double>(bands * band * sizeof(std::uint32_t));
}

}  // namespace samplescope::bench
