// The one table of formats. Menus, validation, kernels, shaders and tests derive from it.
#include <samplescope/format.h>

namespace samplescope {
namespace {

using F = Format;
using K = FormatKind;
using T = NumberType;

constexpr FormatInfo color(Format format, std::string_view name, Format family, NumberType type,
                           std::string_view channels, std::array<int, 4> bits) {
    // A shared exponent adds 5 bits to 27, which rounding up to whole bytes accounts for.
    const int bytes = (bits[0] + bits[1] + bits[2] + bits[3] + 7) / 8;
    return {format, name, family, K::color, {type, bytes, channels, bits}, bytes, F::unknown};
}

constexpr FormatInfo depth(Format format, std::string_view name, Format family, FormatKind kind, NumberType type,
                           int bits, int file_bytes) {
    const int bytes = bits == 24 ? 4 : bits / 8;
    return {format, name, family, kind, {type, bytes, "R", {bits}}, file_bytes, F::unknown};
}

constexpr FormatInfo blocks(Format format, std::string_view name, Format family, int block_bytes, Format decoded) {
    return {format, name, family, K::block_compressed, {}, block_bytes, decoded};
}

// clang-format off
constexpr auto table = std::to_array<FormatInfo>({
    color(F::r32g32b32a32_typeless, "R32G32B32A32_TYPELESS", F::r32g32b32a32_typeless, T::typeless, "RGBA", {32, 32, 32, 32}),
    color(F::r32g32b32a32_float, "R32G32B32A32_FLOAT", F::r32g32b32a32_typeless, T::floating, "RGBA", {32, 32, 32, 32}),
    color(F::r32g32b32a32_uint, "R32G32B32A32_UINT", F::r32g32b32a32_typeless, T::uint, "RGBA", {32, 32, 32, 32}),
    color(F::r32g32b32a32_sint, "R32G32B32A32_SINT", F::r32g32b32a32_typeless, T::sint, "RGBA", {32, 32, 32, 32}),
    color(F::r32g32b32_typeless, "R32G32B32_TYPELESS", F::r32g32b32_typeless, T::typeless, "RGB", {32, 32, 32}),
    color(F::r32g32b32_float, "R32G32B32_FLOAT", F::r32g32b32_typeless, T::floating, "RGB", {32, 32, 32}),
    color(F::r32g32b32_uint, "R32G32B32_UINT", F::r32g32b32_typeless, T::uint, "RGB", {32, 32, 32}),
    color(F::r32g32b32_sint, "R32G32B32_SINT", F::r32g32b32_typeless, T::sint, "RGB", {32, 32, 32}),
    color(F::r16g16b16a16_typeless, "R16G16B16A16_TYPELESS", F::r16g16b16a16_typeless, T::typeless, "RGBA", {16, 16, 16, 16}),
    color(F::r16g16b16a16_float, "R16G16B16A16_FLOAT", F::r16g16b16a16_typeless, T::floating, "RGBA", {16, 16, 16, 16}),
    color(F::r16g16b16a16_unorm, "R16G16B16A16_UNORM", F::r16g16b16a16_typeless, T::unorm, "RGBA", {16, 16, 16, 16}),
    color(F::r16g16b16a16_uint, "R16G16B16A16_UINT", F::r16g16b16a16_typeless, T::uint, "RGBA", {16, 16, 16, 16}),
    color(F::r16g16b16a16_snorm, "R16G16B16A16_SNORM", F::r16g16b16a16_typeless, T::snorm, "RGBA", {16, 16, 16, 16}),
    color(F::r16g16b16a16_sint, "R16G16B16A16_SINT", F::r16g16b16a16_typeless, T::sint, "RGBA", {16, 16, 16, 16}),
    color(F::r32g32_typeless, "R32G32_TYPELESS", F::r32g32_typeless, T::typeless, "RG", {32, 32}),
    color(F::r32g32_float, "R32G32_FLOAT", F::r32g32_typeless, T::floating, "RG", {32, 32}),
    color(F::r32g32_uint, "R32G32_UINT", F::r32g32_typeless, T::uint, "RG", {32, 32}),
    color(F::r32g32_sint, "R32G32_SINT", F::r32g32_typeless, T::sint, "RG", {32, 32}),
    depth(F::r32g8x24_typeless, "R32G8X24_TYPELESS", F::r32g8x24_typeless, K::depth_stencil, T::typeless, 32, 8),
    depth(F::d32_float_s8x24_uint, "D32_FLOAT_S8X24_UINT", F::r32g8x24_typeless, K::depth_stencil, T::floating, 32, 8),
    depth(F::r32_float_x8x24_typeless, "R32_FLOAT_X8X24_TYPELESS", F::r32g8x24_typeless, K::depth_view, T::floating, 32, 8),
    depth(F::x32_typeless_g8x24_uint, "X32_TYPELESS_G8X24_UINT", F::r32g8x24_typeless, K::stencil_view, T::uint, 8, 8),
    color(F::r10g10b10a2_typeless, "R10G10B10A2_TYPELESS", F::r10g10b10a2_typeless, T::typeless, "RGBA", {10, 10, 10, 2}),
    color(F::r10g10b10a2_unorm, "R10G10B10A2_UNORM", F::r10g10b10a2_typeless, T::unorm, "RGBA", {10, 10, 10, 2}),
    color(F::r10g10b10a2_uint, "R10G10B10A2_UINT", F::r10g10b10a2_typeless, T::uint, "RGBA", {10, 10, 10, 2}),
    color(F::r11g11b10_float, "R11G11B10_FLOAT", F::r11g11b10_float, T::floating, "RGB", {11, 11, 10}),
    color(F::r8g8b8a8_typeless, "R8G8B8A8_TYPELESS", F::r8g8b8a8_typeless, T::typeless, "RGBA", {8, 8, 8, 8}),
    color(F::r8g8b8a8_unorm, "R8G8B8A8_UNORM", F::r8g8b8a8_typeless, T::unorm, "RGBA", {8, 8, 8, 8}),
    color(F::r8g8b8a8_unorm_srgb, "R8G8B8A8_UNORM_SRGB", F::r8g8b8a8_typeless, T::srgb, "RGBA", {8, 8, 8, 8}),
    color(F::r8g8b8a8_uint, "R8G8B8A8_UINT", F::r8g8b8a8_typeless, T::uint, "RGBA", {8, 8, 8, 8}),
    color(F::r8g8b8a8_snorm, "R8G8B8A8_SNORM", F::r8g8b8a8_typeless, T::snorm, "RGBA", {8, 8, 8, 8}),
    color(F::r8g8b8a8_sint, "R8G8B8A8_SINT", F::r8g8b8a8_typeless, T::sint, "RGBA", {8, 8, 8, 8}),
    color(F::r16g16_typeless, "R16G16_TYPELESS", F::r16g16_typeless, T::typeless, "RG", {16, 16}),
    color(F::r16g16_float, "R16G16_FLOAT", F::r16g16_typeless, T::floating, "RG", {16, 16}),
    color(F::r16g16_unorm, "R16G16_UNORM", F::r16g16_typeless, T::unorm, "RG", {16, 16}),
    color(F::r16g16_uint, "R16G16_UINT", F::r16g16_typeless, T::uint, "RG", {16, 16}),
    color(F::r16g16_snorm, "R16G16_SNORM", F::r16g16_typeless, T::snorm, "RG", {16, 16}),
    color(F::r16g16_sint, "R16G16_SINT", F::r16g16_typeless, T::sint, "RG", {16, 16}),
    color(F::r32_typeless, "R32_TYPELESS", F::r32_typeless, T::typeless, "R", {32}),
    depth(F::d32_float, "D32_FLOAT", F::r32_typeless, K::depth, T::floating, 32, 4),
    color(F::r32_float, "R32_FLOAT", F::r32_typeless, T::floating, "R", {32}),
    color(F::r32_uint, "R32_UINT", F::r32_typeless, T::uint, "R", {32}),
    color(F::r32_sint, "R32_SINT", F::r32_typeless, T::sint, "R", {32}),
    depth(F::r24g8_typeless, "R24G8_TYPELESS", F::r24g8_typeless, K::depth_stencil, T::typeless, 24, 4),
    depth(F::d24_unorm_s8_uint, "D24_UNORM_S8_UINT", F::r24g8_typeless, K::depth_stencil, T::unorm, 24, 4),
    depth(F::r24_unorm_x8_typeless, "R24_UNORM_X8_TYPELESS", F::r24g8_typeless, K::depth_view, T::unorm, 24, 4),
    depth(F::x24_typeless_g8_uint, "X24_TYPELESS_G8_UINT", F::r24g8_typeless, K::stencil_view, T::uint, 8, 4),
    color(F::r8g8_typeless, "R8G8_TYPELESS", F::r8g8_typeless, T::typeless, "RG", {8, 8}),
    color(F::r8g8_unorm, "R8G8_UNORM", F::r8g8_typeless, T::unorm, "RG", {8, 8}),
    color(F::r8g8_uint, "R8G8_UINT", F::r8g8_typeless, T::uint, "RG", {8, 8}),
    color(F::r8g8_snorm, "R8G8_SNORM", F::r8g8_typeless, T::snorm, "RG", {8, 8}),
    color(F::r8g8_sint, "R8G8_SINT", F::r8g8_typeless, T::sint, "RG", {8, 8}),
    color(F::r16_typeless, "R16_TYPELESS", F::r16_typeless, T::typeless, "R", {16}),
    color(F::r16_float, "R16_FLOAT", F::r16_typeless, T::floating, "R", {16}),
    depth(F::d16_unorm, "D16_UNORM", F::r16_typeless, K::depth, T::unorm, 16, 2),
    color(F::r16_unorm, "R16_UNORM", F::r16_typeless, T::unorm, "R", {16}),
    color(F::r16_uint, "R16_UINT", F::r16_typeless, T::uint, "R", {16}),
    color(F::r16_snorm, "R16_SNORM", F::r16_typeless, T::snorm, "R", {16}),
    color(F::r16_sint, "R16_SINT", F::r16_typeless, T::sint, "R", {16}),
    color(F::r8_typeless, "R8_TYPELESS", F::r8_typeless, T::typeless, "R", {8}),
    color(F::r8_unorm, "R8_UNORM", F::r8_typeless, T::unorm, "R", {8}),
    color(F::r8_uint, "R8_UINT", F::r8_typeless, T::uint, "R", {8}),
    color(F::r8_snorm, "R8_SNORM", F::r8_typeless, T::snorm, "R", {8}),
    color(F::r8_sint, "R8_SINT", F::r8_typeless, T::sint, "R", {8}),
    color(F::a8_unorm, "A8_UNORM", F::a8_unorm, T::unorm, "A", {8}),
    color(F::r9g9b9e5_sharedexp, "R9G9B9E5_SHAREDEXP", F::r9g9b9e5_sharedexp, T::shared_exponent, "RGB", {9, 9, 9}),
    blocks(F::bc1_typeless, "BC1_TYPELESS", F::bc1_typeless, 8, F::r8g8b8a8_unorm),
    blocks(F::bc1_unorm, "BC1_UNORM", F::bc1_typeless, 8, F::r8g8b8a8_unorm),
    blocks(F::bc1_unorm_srgb, "BC1_UNORM_SRGB", F::bc1_typeless, 8, F::r8g8b8a8_unorm_srgb),
    blocks(F::bc2_typeless, "BC2_TYPELESS", F::bc2_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc2_unorm, "BC2_UNORM", F::bc2_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc2_unorm_srgb, "BC2_UNORM_SRGB", F::bc2_typeless, 16, F::r8g8b8a8_unorm_srgb),
    blocks(F::bc3_typeless, "BC3_TYPELESS", F::bc3_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc3_unorm, "BC3_UNORM", F::bc3_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc3_unorm_srgb, "BC3_UNORM_SRGB", F::bc3_typeless, 16, F::r8g8b8a8_unorm_srgb),
    blocks(F::bc4_typeless, "BC4_TYPELESS", F::bc4_typeless, 8, F::r8_unorm),
    blocks(F::bc4_unorm, "BC4_UNORM", F::bc4_typeless, 8, F::r8_unorm),
    blocks(F::bc4_snorm, "BC4_SNORM", F::bc4_typeless, 8, F::r8_snorm),
    blocks(F::bc5_typeless, "BC5_TYPELESS", F::bc5_typeless, 16, F::r8g8_unorm),
    blocks(F::bc5_unorm, "BC5_UNORM", F::bc5_typeless, 16, F::r8g8_unorm),
    blocks(F::bc5_snorm, "BC5_SNORM", F::bc5_typeless, 16, F::r8g8_snorm),
    color(F::b5g6r5_unorm, "B5G6R5_UNORM", F::b5g6r5_unorm, T::unorm, "BGR", {5, 6, 5}),
    color(F::b5g5r5a1_unorm, "B5G5R5A1_UNORM", F::b5g5r5a1_unorm, T::unorm, "BGRA", {5, 5, 5, 1}),
    color(F::b8g8r8a8_unorm, "B8G8R8A8_UNORM", F::b8g8r8a8_typeless, T::unorm, "BGRA", {8, 8, 8, 8}),
    color(F::b8g8r8x8_unorm, "B8G8R8X8_UNORM", F::b8g8r8x8_typeless, T::unorm, "BGRX", {8, 8, 8, 8}),
    color(F::b8g8r8a8_typeless, "B8G8R8A8_TYPELESS", F::b8g8r8a8_typeless, T::typeless, "BGRA", {8, 8, 8, 8}),
    color(F::b8g8r8a8_unorm_srgb, "B8G8R8A8_UNORM_SRGB", F::b8g8r8a8_typeless, T::srgb, "BGRA", {8, 8, 8, 8}),
    color(F::b8g8r8x8_typeless, "B8G8R8X8_TYPELESS", F::b8g8r8x8_typeless, T::typeless, "BGRX", {8, 8, 8, 8}),
    color(F::b8g8r8x8_unorm_srgb, "B8G8R8X8_UNORM_SRGB", F::b8g8r8x8_typeless, T::srgb, "BGRX", {8, 8, 8, 8}),
    blocks(F::bc6h_typeless, "BC6H_TYPELESS", F::bc6h_typeless, 16, F::r16g16b16a16_float),
    blocks(F::bc6h_uf16, "BC6H_UF16", F::bc6h_typeless, 16, F::r16g16b16a16_float),
    blocks(F::bc6h_sf16, "BC6H_SF16", F::bc6h_typeless, 16, F::r16g16b16a16_float),
    blocks(F::bc7_typeless, "BC7_TYPELESS", F::bc7_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc7_unorm, "BC7_UNORM", F::bc7_typeless, 16, F::r8g8b8a8_unorm),
    blocks(F::bc7_unorm_srgb, "BC7_UNORM_SRGB", F::bc7_typeless, 16, F::r8g8b8a8_unorm_srgb),
    color(F::b4g4r4a4_unorm, "B4G4R4A4_UNORM", F::b4g4r4a4_unorm, T::unorm, "BGRA", {4, 4, 4, 4}),
});
// clang-format on

}  // namespace

std::span<const FormatInfo> all_formats() {
    return table;
}

}  // namespace samplescope
