// The texel formats of DDS files from before Direct3D 10: FourCC codes, D3DFORMAT numbers and bit masks.
#include "format/small_float.h"
#include "io/bytes/errors.h"
#include "io/dds/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace samplescope::dds {
namespace {

constexpr auto coded_formats = std::to_array<std::pair<std::uint32_t, Format>>({
    {four_cc("DXT1"), Format::bc1_unorm},
    {four_cc("DXT2"), Format::bc2_unorm},
    {four_cc("DXT3"), Format::bc2_unorm},
    {four_cc("DXT4"), Format::bc3_unorm},
    {four_cc("DXT5"), Format::bc3_unorm},
    {four_cc("ATI1"), Format::bc4_unorm},
    {four_cc("BC4U"), Format::bc4_unorm},
    {four_cc("BC4S"), Format::bc4_snorm},
    {four_cc("ATI2"), Format::bc5_unorm},
    {four_cc("BC5U"), Format::bc5_unorm},
    {four_cc("BC5S"), Format::bc5_snorm},
    {36, Format::r16g16b16a16_unorm},
    {80, Format::d16_unorm},
    {82, Format::d32_float},
    {110, Format::r16g16b16a16_snorm},
    {111, Format::r16_float},
    {112, Format::r16g16_float},
    {113, Format::r16g16b16a16_float},
    {114, Format::r32_float},
    {115, Format::r32g32_float},
    {116, Format::r32g32b32a32_float},
});

Texels as_stored(Format format) {
    return {.format = format, .bytes = format_info(format).file_bytes};
}

Result<Texels> coded_texels(std::uint32_t code) {
    for (const auto& [known, format] : coded_formats) {
        if (known == code) {
            return as_stored(format);
        }
    }
    const auto letters = std::bit_cast<std::array<char, 4>>(code);
    const bool printable = std::ranges::all_of(letters, [](char c) { return c >= ' ' && c <= '~'; });
    return fail(ErrorCode::unsupported,
                fmt::format("the legacy DDS format {} is not supported. Convert it to an RGBA format first.",
                            printable ? std::string(letters.begin(), letters.end()) : std::to_string(code)));
}

ChannelMasks masks_of(const TexelLayout& layout) {
    ChannelMasks masks{};
    for (int c = 0; c < layout.channel_count(); ++c) {
        if (!layout.is_padding(c)) {
            masks[layout.rgba_index(c)] = low_bits(layout.bits[c]) << layout.bit_offset(c);
        }
    }
    return masks;
}

/// The masks that the flags say are in use. Luminance alone is red, as converters write R8 and R16; beside
/// alpha it is grey.
ChannelMasks masks_in_use(const PixelFormat& format) {
    ChannelMasks masks = format.masks;
    for (std::uint32_t& mask : masks) {
        mask &= low_bits(static_cast<int>(format.bit_count));
    }
    if ((format.flags & (PixelFormat::has_alpha | PixelFormat::alpha_only | PixelFormat::signed_channels)) == 0) {
        masks[3] = 0;
    }
    if ((format.flags & PixelFormat::luminance) != 0) {
        masks[1] = masks[2] = masks[3] == 0 ? 0 : masks[0];
    } else if ((format.flags & (PixelFormat::rgb | PixelFormat::signed_channels)) == 0) {
        masks[0] = masks[1] = masks[2] = 0;
    }
    return masks;
}

bool is_one_run(std::uint32_t mask) {
    return mask == 0 || std::countr_one(mask >> std::countr_zero(mask)) == std::popcount(mask);
}

Result<Texels> masked_texels(const PixelFormat& format, Warnings& notes) {
    const int bytes = static_cast<int>(format.bit_count / 8);
    const ChannelMasks masks = masks_in_use(format);
    const bool is_signed = (format.flags & PixelFormat::signed_channels) != 0;
    for (const FormatInfo& known : all_formats()) {
        if (known.kind == FormatKind::color && known.file_bytes == bytes &&
            known.layout.type == (is_signed ? NumberType::snorm : NumberType::unorm) &&
            masks_of(known.layout) == masks) {
            return as_stored(known.format);
        }
    }
    if (masks == ChannelMasks{0xFFFFFFFF, 0, 0, 0}) {
        return as_stored(Format::r32_float);
    }
    if (masks == ChannelMasks{0x3FF00000, 0x000FFC00, 0x000003FF, 0xC0000000}) {
        notes.emplace_back("The 10-bit masks are read with red and blue exchanged, as D3DX and texconv write them.");
        return as_stored(Format::r10g10b10a2_unorm);
    }
    const int widest = std::popcount(std::ranges::max(masks, {}, [](std::uint32_t m) { return std::popcount(m); }));
    if (is_signed || widest == 0 || widest > 16 || !std::ranges::all_of(masks, is_one_run)) {
        return fail(ErrorCode::unsupported,
                    fmt::format("the legacy DDS format with flags {:#x} and masks {:#x}, {:#x}, {:#x}, {:#x} is not "
                                "supported. Palette, YUV and mixed-sign data must be converted to RGBA first.",
                                format.flags, masks[0], masks[1], masks[2], masks[3]));
    }
    const Format wide = widest > 8 ? Format::r16g16b16a16_unorm : Format::r8g8b8a8_unorm;
    notes.push_back(fmt::format("No DXGI format has these {}-bit texels, so they are widened to {}.", format.bit_count,
                                format_name(wide)));
    return Texels{.format = wide, .bytes = bytes, .masks = masks};
}

template <class Wide, int Bytes>
void widen(const ChannelMasks& masks, const std::byte* in, std::span<std::byte> out) {
    constexpr Wide full = std::numeric_limits<Wide>::max();
    std::array<int, 4> shifts{};
    std::array<double, 4> scales{};
    std::array<double, 4> offsets{0.5, 0.5, 0.5, masks[3] == 0 ? full : 0.5};
    for (int c = 0; c < 4; ++c) {
        if (masks[c] != 0) {
            shifts[c] = std::countr_zero(masks[c]);
            scales[c] = static_cast<double>(full) / (masks[c] >> shifts[c]);
        }
    }
    std::array<Wide, 4> texel{};
    for (std::size_t x = 0; x < out.size() / sizeof(texel); ++x) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, in + (x * Bytes), Bytes);
        for (int c = 0; c < 4; ++c) {
            texel[c] = static_cast<Wide>((static_cast<int>((bits & masks[c]) >> shifts[c]) * scales[c]) + offsets[c]);
        }
        std::memcpy(out.data() + (x * sizeof(texel)), texel.data(), sizeof(texel));
    }
}

template <class Wide>
constexpr std::array widen_by_size{widen<Wide, 1>, widen<Wide, 2>, widen<Wide, 3>, widen<Wide, 4>};

}  // namespace

Result<Texels> legacy_texels(const PixelFormat& pixel_format, Warnings& notes) {
    if (pixel_format.four_cc != 0) {
        return coded_texels(pixel_format.four_cc);
    }
    if (pixel_format.bit_count == 0 || pixel_format.bit_count > 32 || pixel_format.bit_count % 8 != 0) {
        return damaged(fmt::format("its header gives {} bits a texel and no format", pixel_format.bit_count));
    }
    PixelFormat mended = pixel_format;
    constexpr std::uint32_t grey_and_alpha = PixelFormat::luminance | PixelFormat::has_alpha;
    if (mended.flags == grey_and_alpha && mended.bit_count == 8 && mended.masks[3] == 0xFF00) {
        mended.bit_count = 16;  // Some writers count the luminance alone.
    }
    return masked_texels(mended, notes);
}

void widen_row(const Texels& texels, const std::byte* in, std::span<std::byte> out) {
    const auto& choices =
        texels.format == Format::r8g8b8a8_unorm ? widen_by_size<std::uint8_t> : widen_by_size<std::uint16_t>;
    choices[texels.bytes - 1](*texels.masks, in, out);
}

}  // namespace samplescope::dds
