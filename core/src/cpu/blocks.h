// Taking a run of texels a `ChannelBlock` at a time.
#pragma once

#include "cpu/channels.h"

#include <algorithm>

namespace samplescope {

/// Calls `work(first, count)` for each block of a run of texels.
template <class Work>
void for_each_block(int texels, Work work) {
    for (int first = 0; first < texels; first += ChannelBlock::capacity) {
        work(first, std::min(texels - first, ChannelBlock::capacity));
    }
}

/// As `decode_block`, but the floats hold the bits of raw codes.
inline void unpack_block(TexelLayout layout, const std::byte* texels, int count, ChannelBlock& block) {
    layout.type = NumberType::typeless;
    decode_block(layout, texels, count, block);
}

}  // namespace samplescope
