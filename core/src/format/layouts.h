// Questions about a texel layout. Channels are in RGBA order here, as in values and rows.
#pragma once

#include "format/small_float.h"

#include <samplescope/format.h>

#include <array>

namespace samplescope {

inline constexpr int alpha = 3;

/// The bits of each channel in RGBA order; 0 for padding and for a channel that is missing.
[[nodiscard]] constexpr std::array<int, 4> rgba_bits(const TexelLayout& layout) {
    std::array<int, 4> bits{};
    for (int c = 0; c < layout.channel_count(); ++c) {
        bits[layout.rgba_index(c)] = layout.is_padding(c) ? 0 : layout.bits[c];
    }
    return bits;
}

[[nodiscard]] constexpr bool is_float(const TexelLayout& layout) {
    return layout.type == NumberType::floating || layout.type == NumberType::shared_exponent;
}

/// For fixed point and integers.
[[nodiscard]] constexpr bool is_signed(NumberType type) {
    return type == NumberType::snorm || type == NumberType::sint;
}

/// The same bits, read as they are stored.
[[nodiscard]] constexpr TexelLayout without_srgb(TexelLayout layout) {
    if (layout.type == NumberType::srgb) {
        layout.type = NumberType::unorm;
    }
    return layout;
}

/// The bits after the binary point of a float channel of 32, 16, 11 or 10 bits.
[[nodiscard]] constexpr int fraction_bits(int bits) {
    return bits == 32 ? 23 : SmallFloat(bits).fraction_bits;
}

/// The code that stands for 1 in a normalised channel, or the largest of an integer channel.
[[nodiscard]] constexpr double largest_code(NumberType type, int bits) {
    return low_bits(is_signed(type) ? bits - 1 : bits);
}

}  // namespace samplescope
