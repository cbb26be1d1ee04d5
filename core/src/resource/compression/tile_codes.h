// The values of CMask, FMask and HTile. Those without a note are published in AMD's PAL and in Mesa.
#pragma once

#include "resource/strip.h"

#include <bit>
#include <span>

namespace samplescope {

inline constexpr std::uint8_t code_cleared = 0;
/// Memory is valid, and FMask counts as all zero: one colour for each pixel.
inline constexpr std::uint8_t cmask_one_color = 0xC;
/// Our model: 1 to 13 count planes, and this stands for sixteen slots.
inline constexpr std::uint8_t zmask_sixteen_slots = 14;
inline constexpr std::uint8_t zmask_plain = 15;
/// Our model: the whole tile has the stencil value in its first byte.
inline constexpr std::uint8_t smem_one_value = 1;
inline constexpr std::uint8_t smem_plain = 3;

[[nodiscard]] constexpr std::uint64_t bits_of(std::uint64_t word, int low, int count) {
    return (word >> low) & ((std::uint64_t{1} << count) - 1);
}

/// The CMask code at which FMask memory is an ordinary image.
[[nodiscard]] constexpr std::uint8_t expanded_cmask(int fmask_bits_per_sample) {
    return static_cast<std::uint8_t>(cmask_one_color + std::min(fmask_bits_per_sample, 3));
}

/// Enough bits to name each fragment, and "unknown" where there are more samples; 3 is widened to 4.
[[nodiscard]] constexpr int fmask_bits_per_sample(int samples, int fragments) {
    const int bits = std::bit_width(static_cast<unsigned>(samples > fragments ? fragments : fragments - 1));
    return bits == 3 ? 4 : bits;
}

/// The code of a tile that needs no decompression, colour expansion aside.
[[nodiscard]] inline std::uint8_t plain_code(const PlaneShape& shape) {
    if (shape.aspect == Aspect::stencil) {
        return smem_plain;
    }
    return shape.has_fmask() ? expanded_cmask(fmask_bits_per_sample(shape.samples, shape.samples)) : zmask_plain;
}

[[nodiscard]] constexpr std::uint8_t zmask_of(int plane_count) {
    return plane_count == 0 ? zmask_plain : static_cast<std::uint8_t>(std::min<int>(plane_count, zmask_sixteen_slots));
}

/// The clear registers hold 64 bits.
[[nodiscard]] inline bool can_fast_clear(const PlaneShape& shape) {
    return shape.layout.bytes <= 8;
}

/// A bit for each pixel, in row order, of an area that lies within one tile.
[[nodiscard]] constexpr std::uint64_t pixel_mask(const Rect& area) {
    const std::uint64_t row = ((1U << area.width()) - 1) << (area.left % tile_size);
    const std::uint64_t rows = (0x0101010101010101ULL >> ((tile_size - area.height()) * tile_size));
    return (row * rows) << (area.top % tile_size * tile_size);
}

[[nodiscard]] constexpr bool has_pixel(std::uint64_t mask, Point pixel) {
    return ((mask >> (((pixel.y % tile_size) * tile_size) + (pixel.x % tile_size))) & 1) != 0;
}

/// A tile's depth range in steps of 1/16383.
struct DepthBounds {
    static constexpr std::uint32_t top = 16383;
    std::uint32_t min = 0;
    std::uint32_t max = top;
};

/// The bits of an HTile word that state the bounds. With stencil they hold the maximum and a coded span.
[[nodiscard]] std::uint32_t encode_bounds(DepthBounds bounds, bool stencil_layout);
[[nodiscard]] DepthBounds decode_bounds(std::uint32_t word, bool stencil_layout);

/// The span of a ZDelta code. Published for 0 to 15 and for 63; our model between them.
[[nodiscard]] std::uint32_t zdelta_span(std::uint32_t code);

/// Bounds round outwards, except that a clear rounds to nearest.
[[nodiscard]] DepthBounds bounds_of_samples(std::span<const std::uint32_t> codes, int bits);
[[nodiscard]] DepthBounds bounds_of_clear(std::uint32_t code, int bits);

[[nodiscard]] constexpr std::uint32_t htile_word(std::uint32_t bounds, std::uint32_t zmask, std::uint32_t smem,
                                                 bool stencil_layout) {
    constexpr std::uint32_t pretests_unknown = 0xF0;
    return bounds | zmask | (stencil_layout ? (smem << 8) | pretests_unknown : 0);
}

}  // namespace samplescope
