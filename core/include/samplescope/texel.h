// Conversions of one texel, in double precision. rows.h converts many at once.
#pragma once

#include <samplescope/format.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace samplescope {

/// One sample's bytes as they lie in memory (little-endian), padded with zeros.
using Texel = std::array<std::uint32_t, 4>;

/// Red, green, blue and alpha. sRGB is decoded to linear light; integers keep their value.
using Value = std::array<double, 4>;

[[nodiscard]] Texel load_texel(const std::byte* bytes, int count);

/// The raw bits of a stored channel.
[[nodiscard]] std::uint32_t channel_code(const TexelLayout& layout, const Texel& texel, int channel);
void set_channel_code(const TexelLayout& layout, Texel& texel, int channel, std::uint32_t code);

/// Missing colour channels read as 0, and missing or padding alpha as 1.
[[nodiscard]] Value decode_texel(const TexelLayout& layout, const Texel& texel);

/// Rounds to the nearest code. Fixed-point channels clamp and take NaN as 0; floats overflow to infinity.
[[nodiscard]] Texel encode_texel(const TexelLayout& layout, const Value& value);

[[nodiscard]] double srgb_to_linear(double encoded);
[[nodiscard]] double linear_to_srgb(double linear);

}  // namespace samplescope
