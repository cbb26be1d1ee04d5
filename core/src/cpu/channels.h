// Runs of texels as four arrays of floats, the form in which filters work.
#pragma once

#include <samplescope/format.h>

#include <array>
#include <cstddef>

namespace samplescope {

/// Red, green, blue and alpha of up to `capacity` pixels. Kernels may touch a whole vector past the count.
struct alignas(64) ChannelBlock {
    static constexpr int capacity = 256;
    std::array<std::array<float, capacity + 16>, 4> rgba;
};

void decode_block(const TexelLayout& layout, const std::byte* texels, int count, ChannelBlock& block);
void encode_block(const TexelLayout& layout, const ChannelBlock& block, int count, std::byte* texels);

}  // namespace samplescope
