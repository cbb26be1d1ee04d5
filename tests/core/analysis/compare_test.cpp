#include "core/analysis/pictures.h"

#include <samplescope/compare.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cmath>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

Resource one_texel(Format format, const Texel& texel) {
    Resource resource = must(Resource::create({.format = format}));
    set_texel(resource, 0, {}, texel);
    return resource;
}

Resource flat(Format format, const Value& value, int width = 1, int height = 1) {
    return painted({.format = format, .width = width, .height = height}, [&](Point, int) { return value; });
}

double codes_between(Format format, std::uint32_t a, std::uint32_t b) {
    return must(compare(one_texel(format, {a}), one_texel(format, {b}))).max_codes;
}

}  // namespace

TEST_CASE("errors count the steps of the format", "[compare]") {
    CHECK(codes_between(Format::r8_unorm, 10, 250) == 240);
    CHECK(codes_between(Format::r8_snorm, 0xFF, 0x01) == 2);
    CHECK(codes_between(Format::r8_snorm, 0x80, 0x81) == 0);
    CHECK(codes_between(Format::r8_sint, 0x80, 0x7F) == 255);
    CHECK(codes_between(Format::r32_uint, 0, 0xFFFFFFFF) == 4294967295.0);
    CHECK(codes_between(Format::r32_sint, 0x80000000, 0x7FFFFFFF) == 4294967295.0);
    CHECK(codes_between(Format::r16_float, 0x3BFF, 0x3C01) == 2);
    CHECK(codes_between(Format::r16_float, 0x8001, 0x0002) == 3);
    CHECK(codes_between(Format::r16_float, 0x8000, 0x0000) == 0);
    CHECK(codes_between(Format::r16_float, 0x7BFF, 0x7C00) == 1);
    CHECK(codes_between(Format::r32_float, 0x3F800000, 0x3F800005) == 5);
    CHECK(codes_between(Format::r11g11b10_float, 0x3C0U << 11, 0x3C3U << 11) == 3);
    CHECK(codes_between(Format::b8g8r8x8_unorm, 0x00102030, 0xFF102030) == 0);
    // One value under two exponents, and then its neighbour.
    CHECK(codes_between(Format::r9g9b9e5_sharedexp, (15U << 27) | 256, (16U << 27) | 128) == 0);
    CHECK(codes_between(Format::r9g9b9e5_sharedexp, (15U << 27) | 256, (15U << 27) | 257) == 1);
}

TEST_CASE("NaN equals NaN and lies infinitely far from any number", "[compare]") {
    CHECK(codes_between(Format::r16_float, 0x7E00, 0xFD01) == 0);
    CHECK(std::isinf(codes_between(Format::r16_float, 0x7E00, 0x7C00)));
    CHECK(std::isinf(codes_between(Format::r32_float, 0, 0x7FC00000)));
    CHECK(codes_between(Format::r11g11b10_float, 0x7C1, 0x7FF) == 0);
}

TEST_CASE("a comparison counts pixels and samples and finds the first worst one", "[compare]") {
    const ResourceDesc desc{.format = Format::b8g8r8a8_unorm, .width = 37, .height = 41, .samples = 4};
    const Resource a = painted(desc, [](Point, int) { return Value{0, 0, 0, 1}; });
    Resource b = a;
    set_value(b, {3, 2}, {0, 1 / 255.0, 0, 1}, 1);
    set_value(b, {30, 20}, {0, 0, 9 / 255.0, 1}, 0);
    set_value(b, {5, 20}, {9 / 255.0, 0, 0, 1}, 2);
    set_value(b, {5, 20}, {3 / 255.0, 0, 0, 1}, 3);
    set_value(b, {1, 40}, {9 / 255.0, 0, 0, 1}, 0);

    const Comparison all = must(compare(a, b));
    CHECK(all.pixels == 37 * 41);
    CHECK(all.different_pixels == 4);
    CHECK(all.different_samples == 5);
    CHECK(all.max_codes == 9);
    REQUIRE(all.worst);
    CHECK(all.worst->pixel == Point{5, 20});
    CHECK(all.worst->sample == 2);
    CHECK(all.worst->channel == 0);
    CHECK_THAT(all.psnr, WithinAbs(10 * std::log10(255.0 * 255 * 37 * 41 * 16 / (1 + 81 + 81 + 9 + 81)), 1e-9));

    CHECK(must(compare(a, b, {.tolerance = 3})).different_samples == 3);
    CHECK(must(compare(a, b, {.tolerance = 9})).equal());
    CHECK(must(compare(a, b, {.rect = Rect{6, 3, 37, 40}})).worst->pixel == Point{30, 20});

    const Resource map = must(difference(a, b, {.rect = Rect{4, 19, 8, 22}}));
    CHECK(map.info(0).bounds() == Rect{0, 0, 4, 3});
    CHECK(decode_texel(map.info(0).layout, map.texel(0, {1, 1}))[0] == 9);
    CHECK(map.texel(0, {2, 1}) == Texel{});
}

TEST_CASE("every format equals itself", "[compare]") {
    for (const FormatInfo& format : all_formats()) {
        if (format.kind == FormatKind::color || format.kind == FormatKind::depth_stencil) {
            CAPTURE(format.name);
            const ResourceDesc desc{.format = format.format, .width = 9, .height = 3, .layers = 2};
            const Comparison same = must(compare_all(noise(desc, 1), noise(desc, 1)));
            CHECK((same.equal() && !same.worst && std::isinf(same.psnr)));
            CHECK_FALSE(must(compare_all(noise(desc, 1), noise(desc, 2))).equal());
        }
    }
}

TEST_CASE("whole resources are compared in every layer, mip and plane", "[compare]") {
    const Resource a = noise({.format = Format::d24_unorm_s8_uint, .width = 8, .height = 8, .layers = 2, .mips = 2}, 3);
    Resource b = a;
    const int changed = a.subresource(1, 1, 1);
    set_texel(b, changed, {2, 3}, {a.texel(changed, {2, 3})[0] ^ 4});

    const Comparison found = must(compare_all(a, b));
    CHECK(found.different_pixels == 1);
    CHECK(found.worst->subresource == changed);
    const Resource map = must(difference_all(a, b));
    CHECK(decode_texel(map.info(3).layout, map.texel(map.subresource(1, 1, 0), {2, 3}))[0] == 4);
}

TEST_CASE("the finer of two formats is rounded to the coarser", "[compare]") {
    const auto codes = [](const Resource& a, const Resource& b) {
        CHECK(must(compare(b, a)).max_codes == must(compare(a, b)).max_codes);
        return must(compare(a, b)).max_codes;
    };
    const Value grey{0.25, 0.25, 0.25, 1};
    CHECK(codes(flat(Format::r16g16b16a16_float, grey), one_texel(Format::r8g8b8a8_unorm, {0xFF404040})) == 0);
    CHECK(codes(flat(Format::r16g16b16a16_float, grey), one_texel(Format::r8g8b8a8_unorm_srgb, {0xFF89898B})) == 2);
    CHECK(codes(flat(Format::r32g32b32a32_float, {0.1, 0, 0, 1}), flat(Format::r16g16b16a16_float, {0.1, 0, 0, 1})) ==
          0);
    CHECK(codes(one_texel(Format::b8g8r8a8_unorm, {0xFF010203}), one_texel(Format::r8g8b8a8_unorm, {0xFF030201})) == 0);
    CHECK(codes(one_texel(Format::r8g8b8a8_unorm_srgb, {0x89}), one_texel(Format::r8g8b8a8_unorm, {0x89})) == 0);
    CHECK(codes(one_texel(Format::r32_uint, {1000}), one_texel(Format::r8_uint, {200})) == 800);
    CHECK(codes(one_texel(Format::r8_sint, {0xFF}), one_texel(Format::r16_uint, {2})) == 3);
}

TEST_CASE("a channel that one picture lacks must hold nothing in the other", "[compare]") {
    const Resource red = one_texel(Format::r8_unorm, {0x40});
    CHECK(must(compare(red, one_texel(Format::r8g8b8a8_unorm, {0xFF000040}))).equal());
    CHECK(must(compare(red, one_texel(Format::r8g8b8a8_unorm, {0xFF404040}))).equal());
    CHECK(must(compare(red, one_texel(Format::r8g8b8a8_unorm, {0xFF000740}))).max_codes == 7);
    CHECK(
        must(compare(one_texel(Format::b8g8r8x8_unorm, {0}), one_texel(Format::r8g8b8a8_unorm, {0x12000000}))).equal());
}

TEST_CASE("pictures of different shapes are refused with their numbers", "[compare]") {
    const Resource a = flat(Format::r8_unorm, {}, 4, 3);
    CHECK_THAT(refusal(compare_all(a, flat(Format::r8_unorm, {}, 5, 3))).message, ContainsSubstring("4x3 against 5x3"));
    CHECK_THAT(refusal(compare(a, a, {.rect = Rect{0, 0, 2, 2}, .b_point = Point{3, 0}})).message,
               ContainsSubstring("0,0,2,2"));
    CHECK_THAT(refusal(compare(a, a, {.tolerance = -1})).message, ContainsSubstring("tolerance"));
    const Resource multisampled = noise({.format = Format::r8_unorm, .width = 4, .height = 3, .samples = 4}, 1);
    CHECK_THAT(refusal(compare_all(a, multisampled)).message, ContainsSubstring("1 against 4"));
}

TEST_CASE("a score is taken after tonemapping", "[compare]") {
    // Half of the pixel is black and half is 3, which tonemaps to 0.75: it should show 0.375, as 0.6 does.
    CHECK(score_tonemap(Format::r16g16b16a16_float)({3, 0, NAN, 1}) == Color{0.75F, 0, 0, 1});
    CHECK(score_tonemap(Format::r8g8b8a8_unorm)({3, 0.5F, -1, 1}) == Color{1, 0.5F, 0, 1});
    const Resource reference = flat(Format::r32g32b32a32_float, {0.375, 0.375, 0.375, 1});
    CHECK(must(score(flat(Format::r32g32b32a32_float, {0.6, 0.6, 0.6, 1}), reference)).psnr > 100);

    // The plain mean of 1.5 shows 0.6. On the sRGB curve 0.6 is 0.79774 and 0.375 is 0.64608.
    const Score plain = must(score(flat(Format::r32g32b32a32_float, {1.5, 1.5, 1.5, 1}), reference));
    CHECK_THAT(plain.rms_error, WithinAbs(0.15166, 1e-4));
    CHECK_THAT(plain.psnr, WithinAbs(16.38, 0.01));
    CHECK(refusal(score(flat(Format::r8_unorm, {}, 3, 3), reference)).code == ErrorCode::invalid_argument);
}
