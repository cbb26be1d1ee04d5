#pragma once

#include <samplescope/error.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace samplescope {

/// D3D12_RESOLVE_MODE with its real numbers, and from 256 on the modes that lie beyond the API.
enum class ResolveMode : std::uint32_t {
    decompress = 0,
    min = 1,
    max = 2,
    average = 3,
    encode_sampler_feedback = 4,  ///< Refused: it involves no samples.
    decode_sampler_feedback = 5,  ///< Likewise.

    sample0 = 256,
    average_of_codes,
    karis,
    lottes,
    box,
    triangle,
    gaussian,
    blackman_harris,
    smoothstep,
    b_spline,
    catmull_rom,
    mitchell,
    cubic,
    sinc,
};

enum class ModeKind : std::uint8_t {
    direct3d,
    beyond_api,     ///< Exact, like Direct3D's modes.
    tone_weighted,  ///< Weights each sample by its brightness.
    kernel,         ///< Weights samples by distance, and takes a diameter.
};

struct ModeInfo {
    ResolveMode mode;
    std::string_view name;   ///< As the command line spells it.
    std::string_view label;  ///< For menus.
    ModeKind kind;
    std::string_view summary;
};

/// Every mode that can be run, in menu order.
[[nodiscard]] std::span<const ModeInfo> all_modes();

/// Null for sampler feedback and for numbers that are no mode.
[[nodiscard]] const ModeInfo* find_mode(ResolveMode mode);

/// Takes any letter case, and `_` for `-`.
[[nodiscard]] Result<ResolveMode> parse_mode(std::string_view text);

}  // namespace samplescope
