// DDS files of other projects. They are not ours to copy, so these tests skip where the folder is absent.
#include "core/io/file_support.h"

#include <algorithm>
#include <cmath>

namespace samplescope::test {
namespace {

std::filesystem::path public_path(const std::string& name) {
    const std::filesystem::path folder = "../shared/data/public-dds";
    if (!std::filesystem::exists(folder)) {
        SKIP("There is no folder " << folder);
    }
    return folder / (name + ".dds");
}

LoadedFile public_file(const std::string& name) {
    return must(load_file(public_path(name), with_gl()));
}

std::string payload_of(const std::string& name) {
    const std::string file = contents_of(public_path(name));
    return file.substr(file.substr(84, 4) == "DX10" ? 148 : 128);
}

/// One channel of a BC1 colour block, from 0 to 255.
double bc1_value(const std::string& block, int texel, int channel, bool may_be_transparent) {
    const std::array ends{number_at<std::uint16_t>(block, 0), number_at<std::uint16_t>(block, 2)};
    const auto index = (number_at<std::uint32_t>(block, 4) >> (2 * texel)) & 3;
    const bool three_colors = may_be_transparent && ends[0] <= ends[1];
    if (three_colors && index == 3) {
        return 0;
    }
    if (channel == 3) {
        return 255;
    }
    const int top = channel == 1 ? 63 : 31;
    const auto end = [&](int which) { return 255.0 * ((ends[which] >> std::array{11, 5, 0}[channel]) & top) / top; };
    return std::lerp(end(0), end(1), std::array{0.0, 1.0, three_colors ? 0.5 : 1.0 / 3, 2.0 / 3}[index]);
}

/// A BC4 block, whose end points are of type `Code`.
template <class Code>
double bc4_value(const std::string& block, int texel) {
    const double top = std::numeric_limits<Code>::max();
    const double bottom = std::is_signed_v<Code> ? -top : 0;
    const double first = number_at<Code>(block, 0);
    const double second = number_at<Code>(block, 1);
    const auto index = static_cast<int>((number_at<std::uint64_t>(block, 0) >> (16 + (3 * texel))) & 7);
    if (index < 2) {
        return index == 0 ? first : second;
    }
    if (first <= second && index >= 6) {
        return index == 6 ? bottom : top;
    }
    return std::lerp(first, second, (index - 1) / (first > second ? 7.0 : 5.0));
}

double block_value(Format format, const std::string& block, int texel, int channel) {
    switch (format_info(format).family) {
        case Format::bc1_typeless: return bc1_value(block, texel, channel, true);
        case Format::bc3_typeless:
            return channel == 3 ? bc4_value<std::uint8_t>(block, texel)
                                : bc1_value(block.substr(8), texel, channel, false);
        default:
            return format == Format::bc4_snorm ? bc4_value<std::int8_t>(block, texel)
                                               : bc4_value<std::uint8_t>(block.substr(channel * 8), texel);
    }
}

/// The largest distance in codes of a subresource from the blocks at `offset`, which is moved past them.
double distance_from_blocks(const LoadedFile& file, int subresource, const std::string& payload, std::size_t& offset) {
    const Format format = file.info.stored_format;
    const int block_bytes = format_info(format).file_bytes;
    const SubresourceInfo info = file.resource.info(subresource);
    const U8 codes = numbers_of<std::uint8_t>(file.resource, subresource);
    const int across = (info.width + 3) / 4;
    double worst = 0;
    for (int i = 0; i < std::ssize(codes); ++i) {
        const int x = i / info.layout.bytes % info.width;
        const int y = i / info.layout.bytes / info.width;
        const std::string block = payload.substr(offset + (((y / 4 * across) + (x / 4)) * block_bytes), block_bytes);
        const double code = format == Format::bc4_snorm ? static_cast<std::int8_t>(codes[i]) : codes[i];
        worst =
            std::max(worst, std::abs(code - block_value(format, block, (y % 4 * 4) + (x % 4), i % info.layout.bytes)));
    }
    offset += across * ((info.height + 3) / 4) * block_bytes;
    return worst;
}

/// The mean distance of the colours of two top mips.
double mean_distance(const Resource& a, const Resource& b) {
    const SubresourceInfo info = a.info(0);
    double sum = 0;
    for (int i = 0; i < info.width * info.height; ++i) {
        const Point pixel{i % info.width, i / info.width};
        const Value first = decode_texel(info.layout, a.texel(0, pixel));
        const Value second = decode_texel(b.info(0).layout, b.texel(0, pixel));
        sum += std::abs(first[0] - second[0]) + std::abs(first[1] - second[1]) + std::abs(first[2] - second[2]);
    }
    return sum / (3 * info.width * info.height);
}

struct Shape {
    std::string name;
    Format stored;
    int width = 129;
    int height = 66;
    int mips = 8;
    int layers = 1;
};

const std::vector<Shape> shapes{
    {"dx9_bc1_unorm", Format::bc1_unorm},
    {"dx9_bc3_unorm", Format::bc3_unorm},
    {"dx9_bc4_unorm", Format::bc4_unorm},
    {"dx10_bc1_unorm_srgb", Format::bc1_unorm_srgb},
    {"dx10_bc3_unorm_srgb", Format::bc3_unorm_srgb},
    {"dx10_bc4_snorm", Format::bc4_snorm},
    {"dx10_bc5_unorm", Format::bc5_unorm},
    {"dx10_bc6h_sf16", Format::bc6h_sf16},
    {"dx10_bc7_unorm", Format::bc7_unorm},
    {"dxt1-alpha", Format::bc1_unorm, 128, 64},
    {"24-bit-uncompressed-odd", Format::r8g8b8a8_unorm, 1, 3, 1},
    {"bc1_pretoria_gardens_dx10", Format::bc1_unorm, 128, 128, 8, 6},
    {"testvolume_noise3d_bc1", Format::bc1_unorm, 64, 64, 7, 64},
    {"dx10_r8g8b8a8_unorm_srgb", Format::r8g8b8a8_unorm_srgb},
    {"dx10_b8g8r8a8_unorm_srgb", Format::b8g8r8a8_unorm_srgb},
    {"dx10_r10g10b10a2_unorm", Format::r10g10b10a2_unorm},
    {"dx10_r11g11b10_float", Format::r11g11b10_float},
    {"dx10_r16g16b16a16_float", Format::r16g16b16a16_float},
    {"dx10_r16g16_snorm", Format::r16g16_snorm},
    {"dx10_r32g32b32a32_float", Format::r32g32b32a32_float},
    {"dx9_b5g6r5_unorm", Format::b5g6r5_unorm},
    {"dx9_r10g10b10a2_unorm", Format::r10g10b10a2_unorm},
    {"dx9_r16g16b16a16_float", Format::r16g16b16a16_float},
    {"rgba8_srgb_texture2darray_mipoff", Format::r8g8b8a8_unorm_srgb, 32, 128, 1, 6},
    {"rgba8_srgb_texture1darray_mipoff", Format::r8g8b8a8_unorm_srgb, 32, 1, 1, 6},
    {"cube_rgba8_unorm", Format::r8g8b8a8_unorm, 1, 1, 1, 12},
    {"kueken7_rgba_dxt1_srgb", Format::bc1_unorm_srgb, 256, 256, 9},
    {"sphere_nan", Format::r32g32b32a32_float, 31, 31, 1},
};

/// The subresources in the order of the file. A volume's smaller mips have fewer slices.
std::vector<int> file_order(const Shape& shape) {
    std::vector<int> order;
    const bool volume = shape.name.contains("volume");
    for (int i = 0; i < shape.layers * shape.mips; ++i) {
        if (!volume) {
            order.push_back(i);
        } else if (const int mip = i / shape.layers; i % (1 << mip) == 0) {
            order.push_back(mip + (i % shape.layers * shape.mips));
        }
    }
    return order;
}

}  // namespace

TEST_CASE("public DDS files open with their shapes and values, and none as samples", "[io][public]") {
    for (const Shape& shape : shapes) {
        const LoadedFile file = public_file(shape.name);
        CAPTURE(shape.name);
        const ResourceDesc& desc = file.resource.desc();
        CHECK(file.info.stored_format == shape.stored);
        CHECK(desc == ResourceDesc{desc.format, shape.width, shape.height, 1, shape.layers, shape.mips});
        CHECK(must(probe_file(public_path(shape.name))).desc == desc);

        const std::string payload = payload_of(shape.name);
        if (shape.name.starts_with("24-bit")) {
            CHECK(numbers_of<std::uint32_t>(file.resource) == U32(3, 0xFF000080));
        } else if (desc.format == shape.stored) {
            std::string texels;
            for (const int subresource : file_order(shape)) {
                texels += packed(bytes_of(file.resource, subresource));
            }
            CHECK((texels == payload));
        } else if (shape.stored < Format::bc6h_typeless) {
            std::size_t offset = 0;
            double worst = 0;
            for (const int subresource : file_order(shape)) {
                worst = std::max(worst, distance_from_blocks(file, subresource, payload, offset));
            }
            CHECK(worst < 2);
            CHECK(offset == payload.size());
        }
    }
}

TEST_CASE("one picture in several formats has the same colours", "[io][public]") {
    const Resource exact = public_file("dx10_r32g32b32a32_float").resource;
    for (const char* name :
         {"dx10_bc6h_sf16", "dx10_bc7_unorm", "dx9_b5g6r5_unorm", "dx9_r10g10b10a2_unorm", "dx9_r16g16b16a16_float"}) {
        CAPTURE(name);
        CHECK(mean_distance(public_file(name).resource, exact) < 0.015);
    }
}

}  // namespace samplescope::test
