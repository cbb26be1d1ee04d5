#include "support/kernels.h"
#include "support/reference.h"

#include <samplescope/rows.h>

#include <cmath>
#include <cstring>

using namespace samplescope;
using namespace samplescope::test;

namespace {

/// The reference flushes 32-bit denormals, as a resolve does.
bool same_number(double a, double b, double tolerance) {
    return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= std::max(tolerance * std::abs(b), 1.2e-38);
}

int count_wrong_conversions(const TexelLayout& layout) {
    constexpr std::size_t count = 301;
    std::mt19937 random(1);
    std::vector<std::byte> bytes(count * layout.bytes);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&bytes[i * layout.bytes], awkward_texel(layout, random).data(), layout.bytes);
    }
    std::vector<Color> colors(count);
    std::vector<Codes> codes(count);
    std::vector<std::byte> again(bytes.size());
    decode_row(layout, bytes.data(), colors);
    unpack_row(layout, bytes.data(), codes);
    encode_row(layout, colors, again.data());
    const double rounding = layout.is_integer() && layout.bits[0] == 32 ? 1e-7 : 0;
    int wrong = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Texel texel = load_texel(&bytes[i * layout.bytes], layout.bytes);
        const Value value = decode_texel(layout, texel);
        for (int c = 0; c < layout.channel_count() && !layout.is_padding(c); ++c) {
            const double expected = reference_value(layout, texel, c);
            const int place = layout.rgba_index(c);
            const bool right =
                same_number(value[place], expected, 1e-15) && same_number(colors[i][place], expected, 1e-7) &&
                codes[i][place] == channel_code(layout, texel, c) &&
                same_number(reference_value(layout, encode_texel(layout, value), c), expected, 0) &&
                same_number(reference_value(layout, load_texel(&again[i * layout.bytes], layout.bytes), c), expected,
                            rounding);
            wrong += static_cast<int>(!right);
        }
    }
    return wrong;
}

}  // namespace

TEST_CASE("format names are read in any case, with or without the prefix", "[format]") {
    CHECK(must(parse_format("R8G8B8A8_UNORM_SRGB")) == Format{29});
    CHECK(must(parse_format(" dxgi_format_r16g16b16a16_float ")) == Format{10});
    CHECK(must(parse_format("45")) == Format::d24_unorm_s8_uint);
    CHECK(refusal(parse_format("R8G8B8A8")).message.contains("R8G8B8A8_UNORM"));
}

TEST_CASE("depth and stencil have their documented view formats", "[format]") {
    CHECK(default_view(Format{20}, 0) == Format{21});
    CHECK(default_view(Format{20}, 1) == Format{22});
    CHECK(default_view(Format{44}, 0) == Format{46});
    CHECK(default_view(Format{45}, 1) == Format{47});
    CHECK(default_view(Format::r32_typeless, 0) == Format::r32_float);
    CHECK(view_formats(Format{87}, 0) == std::vector{Format{87}, Format{91}});
}

TEST_CASE("texels and rows decode as the reference does, and encode back", "[format]") {
    on_every_target([](Backend&) {
        for (const FormatInfo& info : all_formats()) {
            if (!info.is_typeless()) {
                INFO(info.name);
                CHECK(count_wrong_conversions(info.layout) == 0);
            }
        }
    });
}

TEST_CASE("encoding rounds to nearest and clamps", "[format]") {
    const auto check = [](Format format, const Color& color, const Texel& expected) {
        const TexelLayout& layout = format_info(format).layout;
        INFO(format_name(format));
        Texel from_row{};
        encode_row(layout, {&color, 1}, reinterpret_cast<std::byte*>(from_row.data()));
        CHECK(from_row == expected);
        CHECK(encode_texel(layout, {color[0], color[1], color[2], color[3]}) == expected);
    };
    on_every_target([&](Backend&) {
        check(Format::b8g8r8a8_unorm, {0.5F, -1, NAN, 7}, {0xFF800000});
        check(Format::r8g8b8a8_unorm_srgb, {0.25F, 0.5F, 1, 0.25F}, {0x40FFBC89});
        check(Format::r8g8_snorm, {-2, 0.5F}, {0x4081});
        check(Format::r16g16b16a16_float, {65519, 65520, -0x1p-25F, 1 + 0x1p-11F}, {0x7C007BFF, 0x3C008000});
        check(Format::r11g11b10_float, {-1, 1, NAN}, {(0x3F0U << 22) | (0x3C0U << 11)});
        check(Format::r9g9b9e5_sharedexp, {1, 0.5F, -1}, {(16U << 27) | (128U << 9) | 256U});
        check(Format::r32g32_uint, {5e9F, -3}, {0xFFFFFFFF, 0});
        check(Format::r16g16_sint, {-40000, 2.5F}, {0x00038000});
    });
}
