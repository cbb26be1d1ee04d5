#include "core/io/file_support.h"
#include "support/kernels.h"

#include <samplescope/convert.h>

#include <cmath>

namespace samplescope::test {
namespace {

template <class To, class From>
std::vector<To> converted(Format from, const std::vector<From>& numbers, Format to) {
    return numbers_of<To>(must(convert_format(row_of(from, numbers), to)).resource);
}

template <class From>
std::string losses(Format from, const std::vector<From>& numbers, Format to) {
    return joined(must(convert_format(row_of(from, numbers), to)).warnings);
}

}  // namespace

TEST_CASE("the sRGB curve applies to and from floats only", "[convert]") {
    using enum Format;
    CHECK(converted<std::uint8_t>(r8g8b8a8_unorm, U8{1, 2, 137, 4}, r8g8b8a8_unorm_srgb) == U8{1, 2, 137, 4});
    CHECK(converted<std::uint8_t>(r8g8b8a8_unorm_srgb, U8{1, 2, 137, 4}, b8g8r8a8_unorm) == U8{137, 2, 1, 4});
    CHECK(converted<std::uint16_t>(r8g8b8a8_unorm_srgb, U8{1, 2, 137, 4}, r16g16b16a16_unorm) ==
          U16{257, 514, 35209, 1028});
    CHECK(converted<std::uint8_t>(r32g32b32_float, F32{0.25, 0, 1}, r8g8b8a8_unorm_srgb) == U8{137, 0, 255, 255});
    CHECK(converted<std::uint8_t>(r32g32b32_float, F32{0.25, 0, 1}, r8g8b8a8_unorm) == U8{64, 0, 255, 255});
}

TEST_CASE("values are converted even within a family, unless it is typeless", "[convert]") {
    using enum Format;
    CHECK(converted<std::uint16_t>(r16_float, U16{0x3C00}, r16_unorm) == U16{65535});
    CHECK(converted<std::uint16_t>(r16_typeless, U16{0x3C00}, r16_float) == U16{0x3C00});
    CHECK(converted<float>(r32_uint, U32{7}, r32_float) == F32{7});
    CHECK(converted<std::uint32_t>(r8_unorm, U8{200}, r32_uint) == U32{200});
    CHECK(converted<std::uint32_t>(r32g32_uint, U32{0xF0000001, 0}, r32_uint) == U32{0xF0000001});
    CHECK(converted<std::uint8_t>(r8_uint, U8{9}, r8g8b8a8_unorm) == U8{9, 0, 0, 255});
    CHECK(converted<std::uint32_t>(r32g32_float, U32{0x7FA00001, 0}, d32_float) == U32{0x7FA00001});
}

TEST_CASE("a conversion warns of what it really lost", "[convert]") {
    using enum Format;
    CHECK(losses(r32_float, F32{0.5, -65504}, r16_float).empty());
    CHECK_THAT(losses(r32_float, F32{0.1F}, r16_float), StartsWith("Precision was lost"));
    CHECK_THAT(losses(r32_float, F32{1e6}, r16_float), ContainsSubstring("-65504 to 65504"));
    CHECK_THAT(losses(r8_snorm, U8{200}, r8_unorm), StartsWith("Range was lost"));
    CHECK(losses(r8g8b8a8_unorm, U8{9, 9, 9, 255, 7, 0, 0, 255}, r8_unorm).empty());
    CHECK_THAT(losses(r8g8b8a8_unorm, U8{9, 9, 8, 3}, r8_unorm),
               ContainsSubstring("blue") && ContainsSubstring("alpha"));
    CHECK_THAT(joined(must(convert_format(load_capture("dds/d32fs8_ms4.dds", 4), d32_float)).warnings),
               ContainsSubstring("stencil"));
    CHECK_THAT(refusal(convert_format(row_of(r8_unorm, U8{1}), bc7_unorm)).message, ContainsSubstring("BC7_UNORM"));
}

TEST_CASE("a loss is found and counted anywhere in a long row", "[convert]") {
    F32 values(4 * 531, 0.0F);
    values[(4 * 255) + 1] = 2;
    values[4 * 530] = -1;
    values[4 * 256] = NAN;
    on_every_target([&](Backend&) {
        const std::string narrowed = losses(Format::r32g32b32a32_float, values, Format::r8g8b8a8_unorm);
        CHECK_THAT(narrowed, ContainsSubstring("2 values lay outside") && ContainsSubstring("1 NaN") &&
                                 !ContainsSubstring("Precision"));
        CHECK_THAT(losses(Format::r32g32b32a32_float, values, Format::r32_float),
                   ContainsSubstring("green") && !ContainsSubstring("blue") && ContainsSubstring("alpha"));
        CHECK(converted<std::uint32_t>(Format::r32_uint, U32{0xFFFFFFF1}, Format::r32g32b32a32_uint) ==
              U32{0xFFFFFFF1, 0, 0, 1});
    });
}

TEST_CASE("channels change places in rows of any length", "[convert]") {
    for (std::uint8_t width = 1; width < 20; ++width) {
        U8 rgba;
        U8 bgra;
        U8 reds;
        U8 padded;
        for (std::uint8_t x = 0; x < width; ++x) {
            rgba.insert(rgba.end(), {x, 100, 200, 7});
            bgra.insert(bgra.end(), {200, 100, x, 7});
            reds.push_back(x);
            padded.insert(padded.end(), {0, 0, x, 255});
        }
        CHECK(converted<std::uint8_t>(Format::r8g8b8a8_unorm, rgba, Format::b8g8r8a8_unorm) == bgra);
        CHECK(converted<std::uint8_t>(Format::r8g8b8a8_unorm, rgba, Format::r8_unorm) == reds);
        CHECK(converted<std::uint8_t>(Format::r8_unorm, reds, Format::b8g8r8x8_unorm) == padded);
    }
}

TEST_CASE("every format converts to every other", "[convert]") {
    const Resource red = row_of(Format::r32g32b32a32_float, F32{1, 0, 0, 1});
    const auto has_red = [](const FormatInfo& format) {
        return format.layout.channels.contains('R') && !format.is_typeless() && !format.layout.is_integer() &&
               format.planes() == 1;
    };
    for (const FormatInfo& from : all_formats()) {
        if (from.kind == FormatKind::block_compressed) {
            continue;
        }
        const Resource first = must(convert_format(red, from.format)).resource;
        for (const FormatInfo& to : all_formats()) {
            if (to.kind != FormatKind::block_compressed) {
                const Resource second = must(convert_format(first, to.format)).resource;
                if (has_red(from) && has_red(to) && decode_texel(to.layout, second.texel(0, {})) != Value{1, 0, 0, 1}) {
                    FAIL_CHECK("Red did not survive " << from.name << " to " << to.name);
                }
            }
        }
    }
}

TEST_CASE("a crop keeps every sample, both planes and each pixel's positions", "[convert]") {
    Resource source = noise({Format::d24_unorm_s8_uint, 20, 20, 2, 2}, 5);
    const std::vector<SampleOffset> offsets{{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 6}, {7, 7}};
    source.set_positions(must(SamplePositions::programmable(2, offsets)));
    const Resource part = must(crop(source, 3, Rect{3, 6, 14, 19}));
    CHECK(part.desc() == ResourceDesc{Format::d24_unorm_s8_uint, 11, 13, 2});
    for (const Point p : {Point{0, 0}, Point{10, 12}, Point{5, 7}}) {
        CHECK(part.texel(0, p, 1) == source.texel(1, {p.x + 3, p.y + 6}, 1));
        CHECK(part.texel(1, p, 0) == source.texel(3, {p.x + 3, p.y + 6}, 0));
        CHECK(part.positions().at(p, 1) == source.positions().at({p.x + 3, p.y + 6}, 1));
    }
    CHECK_THAT(refusal(crop(source, 0, Rect{0, 0, 21, 4})).message, ContainsSubstring("20x20"));
    CHECK_THAT(refusal(crop(source, 4)).message, ContainsSubstring("the last is 3"));
}

}  // namespace samplescope::test
