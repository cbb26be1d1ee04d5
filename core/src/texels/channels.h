// Runs of texels as four arrays of floats, the form in which they are filtered, measured and converted.
#pragma once

#include <samplescope/format.h>

#include <algorithm>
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

/// As `decode_block`, but the floats hold the bits of raw codes.
inline void unpack_block(TexelLayout layout, const std::byte* texels, int count, ChannelBlock& block) {
    layout.type = NumberType::typeless;
    decode_block(layout, texels, count, block);
}

/// Calls `work(first, count)` for each block of a run of texels.
template <class Work>
void for_each_block(int texels, Work work) {
    for (int first = 0; first < texels; first += ChannelBlock::capacity) {
        work(first, std::min(texels - first, ChannelBlock::capacity));
    }
}

}  // namespace samplescope
