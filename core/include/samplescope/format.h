#pragma once

#include <samplescope/dxgi_format.h>
#include <samplescope/error.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope {

/// How a channel's bits are read. Under `srgb`, alpha is plain UNORM.
enum class NumberType : std::uint8_t { typeless, unorm, srgb, snorm, uint, sint, floating, shared_exponent };

/// The bits of one sample of one plane.
struct TexelLayout {
    NumberType type = NumberType::typeless;
    int bytes = 0;
    /// A letter per channel, lowest bits first: R, G, B, A, or X for padding. Depth and stencil are R.
    std::string_view channels;
    std::array<int, 4> bits{};

    [[nodiscard]] constexpr int channel_count() const { return static_cast<int>(channels.size()); }
    [[nodiscard]] constexpr int bit_offset(int channel) const {
        int offset = 0;
        for (int c = 0; c < channel; ++c) {
            offset += bits[c];
        }
        return offset;
    }
    /// Where a stored channel goes in RGBA order. X takes alpha's place.
    [[nodiscard]] constexpr int rgba_index(int channel) const {
        const char letter = channels[channel];
        return letter == 'R' ? 0 : letter == 'G' ? 1 : letter == 'B' ? 2 : 3;
    }
    [[nodiscard]] constexpr bool is_padding(int channel) const { return channels[channel] == 'X'; }
    [[nodiscard]] constexpr bool is_integer() const { return type == NumberType::uint || type == NumberType::sint; }
    /// The number type of one channel: unlike `type`, never `srgb` for alpha.
    [[nodiscard]] constexpr NumberType type_of(int channel) const {
        return type == NumberType::srgb && channel == 3 ? NumberType::unorm : type;
    }

    bool operator==(const TexelLayout&) const = default;
};

enum class FormatKind : std::uint8_t {
    color,
    depth,          ///< D16_UNORM and D32_FLOAT.
    depth_stencil,  ///< Two planes, typed or typeless.
    depth_view,     ///< Plane 0 of a two-plane family.
    stencil_view,   ///< Plane 1 of a two-plane family.
    block_compressed,
};

struct FormatInfo {
    Format format = Format::unknown;
    std::string_view name = "UNKNOWN";  ///< Without the DXGI_FORMAT_ prefix.
    Format family = Format::unknown;    ///< The typeless parent, or the format itself where it has none.
    FormatKind kind = FormatKind::color;
    TexelLayout layout;  ///< For `depth_stencil`, the layout of the depth plane.
    int file_bytes = 0;  ///< A texel in a DDS file, depth and stencil interleaved; for BC formats, a 4x4 block.
    Format decoded = Format::unknown;  ///< What a BC format is decoded to.

    [[nodiscard]] constexpr int planes() const {
        return kind == FormatKind::depth_stencil || kind == FormatKind::depth_view || kind == FormatKind::stencil_view
                   ? 2
                   : 1;
    }
    [[nodiscard]] constexpr bool is_typeless() const { return layout.type == NumberType::typeless; }
};

/// Every known format, in order of number, without UNKNOWN.
[[nodiscard]] std::span<const FormatInfo> all_formats();

/// The row of UNKNOWN for a number that is not in the table.
[[nodiscard]] const FormatInfo& format_info(Format format);

/// The DXGI name without its prefix, or "format N" for a number that is not in the table.
[[nodiscard]] std::string format_name(Format format);

/// Takes a DXGI name in any letter case, with or without its prefix, or its number.
[[nodiscard]] Result<Format> parse_format(std::string_view text);

/// The typed formats through which one plane of `format`'s family can be read.
[[nodiscard]] std::vector<Format> view_formats(Format format, int plane);

/// The format through which a plane is read by default: `format` itself, or the plane's view format for
/// depth and stencil. A typeless colour format is read as UNORM, else as FLOAT, which is only a guess.
[[nodiscard]] Format default_view(Format format, int plane);

/// The layout of `default_view`.
[[nodiscard]] const TexelLayout& plane_layout(Format format, int plane);

}  // namespace samplescope
