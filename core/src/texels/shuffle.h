// Conversions that only move whole bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace samplescope {

/// Where each byte of a new texel comes from.
struct ByteShuffle {
    static constexpr std::uint8_t constant = 0x80;

    int from_bytes = 0;
    int to_bytes = 0;
    std::array<std::uint8_t, 16> origins{};    ///< A byte of the old texel, or `constant`.
    std::array<std::uint8_t, 16> constants{};  ///< 0 for the bytes that have an origin.
};

void shuffle_texels(const ByteShuffle& shuffle, const std::byte* in, int count, std::byte* out);

}  // namespace samplescope
