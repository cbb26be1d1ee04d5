// SIMD conversions of runs of texels. Each runs on the calling thread, and `texels` needs no alignment.
#pragma once

#include <samplescope/format.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace samplescope {

/// A `Value` in single precision.
using Color = std::array<float, 4>;

/// The raw bits of each channel, in RGBA order; 0 for a missing channel.
using Codes = std::array<std::uint32_t, 4>;

/// As `decode_texel`, for `colors.size()` texels.
void decode_row(const TexelLayout& layout, const std::byte* texels, std::span<Color> colors);

/// As `encode_texel`. Decoding and encoding again keeps every value but 32-bit integers above 2^24.
void encode_row(const TexelLayout& layout, std::span<const Color> colors, std::byte* texels);

/// As `channel_code`, for every channel of `codes.size()` texels.
void unpack_row(const TexelLayout& layout, const std::byte* texels, std::span<Codes> codes);

}  // namespace samplescope
