// The expected words are those that AMD's PAL and Mesa publish, or follow from their formulas.
#include "support/kernels.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/metadata_words.h>
#include <samplescope/scene.h>

#include <catch2/generators/catch_generators.hpp>

#include <bit>

using namespace samplescope;
using namespace samplescope::test;

namespace {

Resource target(Format format, int samples = 1) {
    const bool is_color = format_info(format).kind == FormatKind::color;
    return must(Resource::create({format, 64, 8, samples, 1, 1, is_color ? Bind::render_target : Bind::depth_stencil}));
}

/// The codes of the first 8 tiles, as one 32-bit fill value.
std::uint32_t cmask_fill(const Resource& resource) {
    std::uint32_t fill = 0;
    for (int tile = 0; tile < 8; ++tile) {
        fill |= tile_info(resource, 0, {tile, 0}).word << (4 * tile);
    }
    return fill;
}

}  // namespace

TEST_CASE("the 13 FMask layouts have their published identity words", "[compression]") {
    const auto published = std::to_array<FMaskLayout>({
        {2, 1, 1, 8, 0x02, 0xD},
        {4, 1, 1, 8, 0x0E, 0xD},
        {8, 1, 1, 8, 0xFE, 0xD},
        {16, 1, 1, 16, 0xFFFE, 0xD},
        {2, 2, 1, 8, 0x02, 0xD},
        {4, 2, 2, 8, 0xA4, 0xE},
        {8, 2, 2, 16, 0xAAA4, 0xE},
        {16, 2, 2, 32, 0xAAAAAAA4, 0xE},
        {4, 4, 2, 8, 0xE4, 0xE},
        {8, 4, 4, 32, 0x44443210, 0xF},
        {16, 4, 4, 64, 0x4444444444443210, 0xF},
        {8, 8, 4, 32, 0x76543210, 0xF},
        {16, 8, 4, 64, 0x8888888876543210, 0xF},
    });
    CHECK(fmask_layouts().size() == published.size());
    for (const FMaskLayout& row : published) {
        CAPTURE(row.samples, row.fragments);
        const FMaskLayout ours = must(fmask_layout(row.samples, row.fragments));
        CHECK(std::tie(ours.bits_per_sample, ours.bits_per_pixel, ours.identity, ours.expanded_cmask) ==
              std::tie(row.bits_per_sample, row.bits_per_pixel, row.identity, row.expanded_cmask));
        CHECK(must(decode_word(WordKind::fmask, row.identity, {row.samples, row.fragments}))
                  .summary.contains("identity"));
        if (row.samples == row.fragments) {
            CHECK(fmask_word(target(Format::r8_unorm, row.samples), 0, {}) == row.identity);
        }
    }
    CHECK(fmask_as_shaders_see_it(must(fmask_layout(2, 2)), 0x02) == 0x10);
    CHECK(fmask_as_shaders_see_it(must(fmask_layout(4, 4)), 0xE4) == 0x3210);
}

TEST_CASE("CMask has its published fill values", "[compression]") {
    const auto [samples, expanded] =
        GENERATE(table<int, std::uint32_t>({{1, 0xFFFFFFFF}, {2, 0xDDDDDDDD}, {4, 0xEEEEEEEE}, {8, 0xFFFFFFFF}}));
    Resource surface = target(Format::r8g8b8a8_unorm, samples);
    CHECK(cmask_fill(surface) == expanded);
    must(clear(surface, 0, {0x12345678}));
    CHECK(cmask_fill(surface) == 0);
    CHECK(clear_value(surface, 0) == Texel{0x12345678});
    must(decompress_resource(cpu(), surface, surface, {.flags = DecompressFlags::clear}));
    CHECK(cmask_fill(surface) == (samples == 1 ? expanded : 0xCCCCCCCC));
}

TEST_CASE("HTile has its published words in both layouts", "[compression]") {
    Resource alone = target(Format::d32_float);
    Resource paired = target(Format::d32_float_s8x24_uint);
    const auto word = [](const Resource& resource) { return tile_info(resource, 0, {}).word; };
    CHECK(word(alone) == 0xFFFC000F);
    CHECK(word(paired) == 0xFFFFF3FF);
    CHECK(word(must(Resource::create(
              {.format = Format::d16_unorm, .bind = Bind::depth_stencil, .htile_stencil_layout = true}))) ==
          0xFFFFF3FF);

    const auto [depth, depth_only, with_stencil] =
        GENERATE(table<float, std::uint32_t, std::uint32_t>({{0.0F, 0x00000000, 0x000000F0},
                                                             {0.25F, 0x40010000, 0x400000F0},
                                                             {0.5F, 0x80020000, 0x800000F0},
                                                             {1.0F, 0xFFFFFFF0, 0xFFFC00F0}}));
    const Texel texel{std::bit_cast<std::uint32_t>(depth)};
    must(clear(alone, 0, texel));
    CHECK(word(alone) == depth_only);

    Resource stencil_first = paired;
    must(clear(stencil_first, 1, {9}));
    CHECK(word(stencil_first) == ((0xFFFFF3FF & 0xFFFFFC0F) | (with_stencil & 0x000003F0)));
    must(clear(paired, 0, texel));
    CHECK(word(paired) == ((with_stencil & 0xFFFFFC0F) | 0x000003F0));
    must(clear(paired, 1, {9}));
    CHECK(word(paired) == with_stencil);
}

TEST_CASE("decoding a word tells a clear from anything else", "[compression]") {
    const auto cleared = [](WordKind kind, std::uint64_t word) { return must(decode_word(kind, word)).cleared; };
    for (const std::uint64_t key : {0x00U, 0x40U, 0x80U, 0xC0U, 0x20U, 0x40404040U}) {
        CHECK(cleared(WordKind::dcc, key));
    }
    CHECK(must(decode_word(WordKind::dcc, 0x80)).summary.contains("RGB 1, alpha 0"));
    CHECK(must(decode_word(WordKind::dcc, 0x20)).summary.contains("register"));
    CHECK(must(decode_word(WordKind::dcc, 0xFF)).summary.contains("plain"));
    CHECK(must(decode_word(WordKind::dcc, 0x13)).summary.contains("not decodable"));
    CHECK(cleared(WordKind::cmask, 0));
    CHECK_FALSE(cleared(WordKind::cmask, 0xCCCCCCCC));
    CHECK_FALSE(cleared(WordKind::cmask, 0xFFFFFF0F));
    CHECK(must(decode_word(WordKind::cmask, 0xD, {.samples = 4})).summary.contains("packed"));
    CHECK(cleared(WordKind::htile, 0x80020000));
    CHECK_FALSE(cleared(WordKind::htile, 0xFFFC000F));

    const WordReport report = must(decode_word(WordKind::htile_stencil, 0x400000F0));
    CHECK(report.summary.contains("0.25"));
    CHECK(report.summary.contains("stencil is cleared"));
    CHECK(report.fields.at(0).value == 4096);
    CHECK(must(decode_word(WordKind::htile, 0x3)).fields.back().our_model);
    CHECK(must(decode_word(WordKind::fmask, 0xF4, {4, 2})).summary.contains("2 corrupt"));
    CHECK(must(decode_word(WordKind::fmask, 0x3210, {4})).summary.contains("memory holds 0xE4"));
    CHECK(refusal(decode_word(WordKind::fmask, 0xE4)).message.contains("sample count"));
    CHECK(refusal(decode_word(WordKind::fmask, 0x1E4, {4})).message.contains("8 bits"));
}

TEST_CASE("words are read as debuggers print them", "[compression]") {
    for (const char* text : {"0xFFFC000F", "fffc000f", " FFFC 000Fh ", "0XFFFC'000Fu", "00000000`fffc000f"}) {
        CHECK(must(parse_word(text)) == 0xFFFC000F);
    }
    for (const char* text : {"", "0x", "-1", "12g", "0x11223344556677889"}) {
        CHECK_FALSE(parse_word(text).has_value());
    }
}

TEST_CASE("16x has no FMask, and texels over 64 bits no fast clear", "[compression]") {
    Resource sixteen = target(Format::r8_unorm, 16);
    must(clear(sixteen, 0, {1}));
    CHECK_FALSE(fmask_word(sixteen, 0, {}).has_value());
    CHECK(get_resource_compression(sixteen) == DecompressFlags::clear);

    Resource wide = target(Format::r32g32b32a32_uint, 4);
    must(clear(wide, 0, {1, 2, 3, 4}));
    CHECK(cmask_fill(wide) == 0xCCCCCCCC);
    CHECK(wide.texel(0, {63, 7}, 3) == Texel{1, 2, 3, 4});
}

TEST_CASE("equal samples share a slot, numbered in order of first use", "[compression]") {
    const Resource surface = must(compress(pixel_of(Format::r8_uint, {{5}, {9}, {5}, {7}})));
    CHECK(surface.modelled());
    CHECK(fmask_word(surface, 0, {}) == 0b10'00'01'00);
    CHECK(fragment_counts(surface, 0) == std::vector<std::uint8_t>{3});
    CHECK(bytes_of(must(as_in_memory(surface))) == std::vector{std::byte{5}, std::byte{9}, std::byte{7}, std::byte{0}});
}

TEST_CASE("compressed surfaces take a fraction of their plain size", "[compression]") {
    const Resource scene = must(render_scene("triangles", {3840, 2160, 4, Format::r8g8b8a8_unorm}));
    const ByteCount color = bytes_held(must(compress(scene)));
    CHECK(color.plain == 3840 * 2160 * 16);
    CHECK(color.actual * 3 <= color.plain);

    const ByteCount depth = bytes_held(must(render_scene("showcase", {.samples = 8, .format = Format::d32_float})));
    CHECK(depth.actual * 4 <= depth.plain);
}

TEST_CASE("flat depth that arrives without its planes is compressed again", "[compression]") {
    const Format format = GENERATE(Format::d16_unorm, Format::d24_unorm_s8_uint, Format::d32_float);
    Resource plain = must(Resource::create({format, 64, 64, 8}));
    const Triangle slope{{{{-1, -1, 0.31F}, {200, -1, 0.47F}, {-1, 200, 0.93F}}}};
    must(draw_triangles({.depth = &plain, .depth_test = DepthTest::always}, {&slope, 1}));
    const Resource compressed = must(compress(plain));
    CHECK(same_samples(compressed, plain));
    CHECK(bytes_held(compressed).actual * 4 <= bytes_held(compressed).plain);
}

TEST_CASE("compression can be cancelled", "[compression]") {
    CHECK(refusal(compress(noise({Format::r8_unorm, 64, 64, 4}, 1), [](double) { return false; })).code ==
          ErrorCode::cancelled);
}
