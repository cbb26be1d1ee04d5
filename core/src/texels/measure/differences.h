// How far two runs of texels lie apart: in codes, and as a display shows them.
#pragma once

#include "texels/channels.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace samplescope {

/// The error of NaN against a number.
inline constexpr std::uint32_t nan_error = UINT32_MAX;

/// What a channel counts for in a comparison.
enum class ChannelRole : std::uint8_t {
    ignored,
    shared,
    /// Only one side has it, and it should read as a missing channel does, or repeat red to make a grey picture.
    spare,
};

/// How two layouts are brought to one scale.
struct ErrorPlan {
    std::array<TexelLayout, 2> layouts;
    int coarse = 0;        ///< The side whose codes are counted.
    bool convert = false;  ///< The other side is rounded to those codes first.
    std::array<ChannelRole, 4> roles{};
};

/// The errors of a block of texels, in codes. It starts as zeros, and one serves a single plan.
struct alignas(64) BlockErrors {
    using Errors = std::array<std::uint32_t, ChannelBlock::capacity>;

    std::array<Errors, 4> channels{};
    Errors texels{};  ///< The largest of the channels.
    Errors pixels{};  ///< The largest of the samples so far.

    std::uint32_t worst = 0;
    int texels_beyond = 0;  ///< Of the tolerance.
    int pixels_beyond = 0;
    /// Of each shared channel: of codes, or for floats of the finite differences of values.
    std::array<double, 4> squares{};
};

/// `count` is at most `ChannelBlock::capacity`. Without `new_pixels`, these are further samples of the last call's.
void measure_errors(const ErrorPlan& plan, const std::array<const std::byte*, 2>& texels, int count,
                    std::uint32_t tolerance, bool new_pixels, BlockErrors& errors);

/// `floats` has room for a whole block. With `has_nan`, `nan_error` is infinite.
void errors_to_floats(const BlockErrors::Errors& errors, int count, bool has_nan, float* floats);

/// The sum of squared differences of colour on the sRGB curve. Light is clamped to 0..1, and NaN is black. With
/// `compress`, that of `shown` goes through c / (1 + c) first.
[[nodiscard]] double display_error(const TexelLayout& shown_layout, const std::byte* shown, bool compress,
                                   const TexelLayout& wanted_layout, const std::byte* wanted, int count);

}  // namespace samplescope
