// The DDS header as it lies in files, and what it means.
#pragma once

#include "io/bytes/source.h"

#include <samplescope/io.h>

#include <array>
#include <cstdint>
#include <optional>

namespace samplescope::dds {

[[nodiscard]] constexpr std::uint32_t four_cc(std::string_view letters) {
    return static_cast<std::uint32_t>(letters[0] | (letters[1] << 8) | (letters[2] << 16) | (letters[3] << 24));
}

/// The bits of red, green, blue and alpha in a legacy texel.
using ChannelMasks = std::array<std::uint32_t, 4>;

struct PixelFormat {
    static constexpr std::uint32_t has_alpha = 0x1;
    static constexpr std::uint32_t alpha_only = 0x2;
    static constexpr std::uint32_t has_four_cc = 0x4;
    static constexpr std::uint32_t rgb = 0x40;
    static constexpr std::uint32_t luminance = 0x20000;
    static constexpr std::uint32_t signed_channels = 0x80000;

    std::uint32_t size = 32;
    std::uint32_t flags = 0;
    std::uint32_t four_cc = 0;
    std::uint32_t bit_count = 0;
    ChannelMasks masks{};
};

/// What we keep in the header's 11 reserved words.
struct SampleRecord {
    static constexpr std::uint32_t ours = four_cc("SSCP");
    enum class Pattern : std::uint16_t { standard, flipped, listed };

    std::uint32_t tag = 0;
    std::uint16_t samples = 0;
    Pattern pattern = Pattern::standard;
    std::array<SampleOffset, max_samples> offsets{};  ///< Of a listed pattern.
    std::uint32_t unused = 0;
};

struct Header {
    static constexpr std::uint32_t required_flags = 0x1007;
    static constexpr std::uint32_t has_pitch = 0x8;
    static constexpr std::uint32_t has_mips = 0x20000;
    static constexpr std::uint32_t caps_complex = 0x8;
    static constexpr std::uint32_t caps_texture = 0x1000;
    static constexpr std::uint32_t caps_mips = 0x400000;
    static constexpr std::uint32_t caps2_cube = 0x200;
    static constexpr std::uint32_t caps2_faces = 0xFC00;
    static constexpr std::uint32_t caps2_volume = 0x200000;

    std::uint32_t magic = four_cc("DDS ");
    std::uint32_t size = 124;
    std::uint32_t flags = 0;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch = 0;
    std::uint32_t depth = 0;
    std::uint32_t mips = 0;
    SampleRecord record;
    PixelFormat pixel_format;
    std::uint32_t caps = 0;
    std::uint32_t caps2 = 0;
    std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(Header) == 128);

/// Follows the header where the FourCC is DX10.
struct Dx10Header {
    static constexpr std::uint32_t texture_1d = 2;
    static constexpr std::uint32_t texture_2d = 3;
    static constexpr std::uint32_t texture_3d = 4;
    static constexpr std::uint32_t cube = 0x4;

    Format format = Format::unknown;
    std::uint32_t dimension = texture_2d;
    std::uint32_t flags = 0;
    std::uint32_t array_size = 1;
    std::uint32_t alpha_mode = 0;
};

/// How texels are stored.
struct Texels {
    Format format = Format::unknown;
    int bytes = 0;  ///< Of a texel or a block.
    /// Set where no DXGI format has these bits, which are then widened to `format`.
    std::optional<ChannelMasks> masks{};
};

[[nodiscard]] Result<Texels> legacy_texels(const PixelFormat& pixel_format, Warnings& notes);

/// Widens a row of `texels.masks` to `texels.format`.
void widen_row(const Texels& texels, const std::byte* in, std::span<std::byte> out);

/// Where each image of a file lies.
struct Contents {
    FileInfo info;
    Texels texels;
    std::uint64_t offset = 0;  ///< Of the first image.
    int row_alignment = 1;
    int volume_depth = 0;  ///< 0 for anything but a volume.

    [[nodiscard]] std::size_t pitch(int mip) const;
    [[nodiscard]] std::uint64_t image_bytes(int mip) const;
    /// From the first image. A volume's smaller mips have fewer slices, so several layers share one.
    [[nodiscard]] std::uint64_t image_offset(int slice, int mip) const;
    [[nodiscard]] std::uint64_t total_bytes() const;
};

/// Refuses a header that is past our limits or claims more than the file holds.
[[nodiscard]] Result<Contents> read_header(const Source& source, const LoadOptions& options);

}  // namespace samplescope::dds
