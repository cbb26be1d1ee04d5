#include "support/kernels.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>

#include <catch2/generators/catch_generators_range.hpp>

#include <climits>

using namespace samplescope;
using namespace samplescope::test;

namespace {

constexpr Format rgba8 = Format::r8g8b8a8_unorm;
constexpr Format d24s8 = Format::d24_unorm_s8_uint;

/// Requires a refusal with that message ID and those words, which leaves the destination alone.
void check_refused(const ResourceDesc& to, const ResourceDesc& from, const ResolveRegion& call, int id,
                   std::initializer_list<std::string_view> words) {
    const Resource before = noise(to, 1);
    Resource dst = before;
    const Error error = refusal(resolve_subresource_region(cpu(), dst, noise(from, 2), call));
    INFO(error.message);
    CHECK(error.message_id == id);
    for (const std::string_view word : words) {
        CHECK(error.message.contains(word));
    }
    CHECK(same_samples(dst, before));
}

Texel resolve_pixel(Backend& backend, Format format, const std::vector<Texel>& samples,
                    ResolveMode mode = ResolveMode::average) {
    return resolved(backend, pixel_of(format, samples), {.mode = mode}).texel(0, {});
}

}  // namespace

TEST_CASE("each refusal has its message ID, the actual numbers and a mend", "[resolve]") {
    const ResourceDesc one{rgba8, 20, 10};
    const ResourceDesc four{rgba8, 20, 10, 4};
    check_refused(one, four, {.src_subresource = 3}, 877, {"source", "subresource 3", "Use 0"});
    check_refused(one, four, {.dst_subresource = -1}, 877, {"destination", "subresource -1"});
    check_refused(one, four, {.format = Format::r8g8b8a8_typeless}, 878, {"R8G8B8A8_UNORM_SRGB"});
    check_refused(one, four, {.format = Format::r32_float}, 878, {"R32_FLOAT", "family of the source"});
    check_refused(one, four, {.format = Format::bc1_unorm}, 878, {"BC1_UNORM"});
    check_refused({Format::b8g8r8a8_unorm, 20, 10}, four, {}, 878, {"family of the destination", "B8G8R8A8_UNORM"});
    check_refused(one, four, {.format = Format::r8g8b8a8_uint}, 878, {"integers", "min, max"});
    check_refused(one, one, {}, 880, {"source has 1 sample"});
    check_refused(four, four, {.mode = ResolveMode::max}, 880, {"destination has 4 samples"});
    check_refused(one, four, {.mode = ResolveMode::decompress}, 880, {"source has 4", "destination 1"});
    check_refused(one, four, {.src_rect = Rect{0, 0, 21, 10}}, 1050, {"0,0,21,10", "20x10", "0,0,20,10"});
    check_refused(one, four, {.src_rect = Rect{9, 2, 3, 8}}, 1050, {"inverted"});
    check_refused(one, four, {.src_rect = Rect{INT_MIN, 0, INT_MAX, 1}}, 1050, {"leaves"});
    check_refused(one, four, {.dst_point = {15, 0}, .src_rect = Rect{0, 0, 6, 6}}, 1050, {"6x6", "15,0", "14,4"});
    check_refused(one, four, {.dst_point = {INT_MAX, INT_MAX}}, 1050, {"leaves the 20x10 destination"});
    check_refused(one, four, {.dst_point = {-1, 0}, .src_rect = Rect{0, 0, 6, 6}}, 1050, {"-1,0"});
    check_refused({rgba8, 19, 10}, four, {}, 1050, {"larger destination"});
    check_refused(one, four, {.mode = ResolveMode::decode_sampler_feedback}, 0, {"DECODE_SAMPLER_FEEDBACK"});
    check_refused(one, four, {.mode = ResolveMode{6}}, 0, {"6 is not a resolve mode"});
    check_refused(one, four, {.mode = ResolveMode::box, .diameter = 6.5}, 0, {"6.5", "at most 6"});
    check_refused(one, four, {.mode = ResolveMode::box, .diameter = 0.25}, 0, {"larger diameter"});
}

TEST_CASE("depth and stencil are resolved a plane at a time, through view formats", "[resolve]") {
    const ResourceDesc one{d24s8, 8, 8};
    const ResourceDesc four{d24s8, 8, 8, 4};
    check_refused(one, four, {.format = d24s8}, 878, {"Use R24_UNORM_X8_TYPELESS"});
    check_refused({Format::d16_unorm}, {Format::d16_unorm, 1, 1, 2}, {.format = Format::d16_unorm}, 878,
                  {"Use R16_UNORM"});
    check_refused(one, four, {.dst_subresource = 1, .src_subresource = 1}, 878, {"stencil"});
    check_refused(one, four, {.format = Format::x24_typeless_g8_uint, .mode = ResolveMode::min}, 878,
                  {"subresource 1"});
    check_refused(one, four, {.src_subresource = 1, .mode = ResolveMode::min}, 879, {"Use destination subresource 1"});
    check_refused(one, four, {.mode = ResolveMode::karis}, 878, {"brightness"});

    const Resource src = noise(four, 1);
    const ResolveRegion by_index{.dst_subresource = 1, .src_subresource = 1, .format = d24s8, .mode = ResolveMode::max};
    CHECK(must(check_resolve(noise(one, 2), src, by_index)).empty());
    CHECK(must(check_resolve(noise(one, 2), src, {.positions = SamplePositions::flipped(4)}))
              .at(0)
              .contains("positions"));
}

TEST_CASE("mixing the types of one family warns, and is refused when strict", "[resolve]") {
    const Resource src = noise({rgba8, 4, 4, 4}, 1);
    const Resource dst = noise({rgba8, 4, 4}, 2);
    CHECK(must(check_resolve(dst, src, {.format = Format::r8g8b8a8_unorm_srgb})).size() == 1);
    CHECK(refusal(check_resolve(dst, src, {.format = Format::r8g8b8a8_unorm_srgb, .strict = true})).message_id == 878);

    const Resource typeless = must(src.reinterpreted(Format::r8g8b8a8_typeless));
    CHECK(must(check_resolve(dst, typeless, {.strict = true})).empty());
    CHECK(refusal(make_destination(typeless, {})).message.contains("Give a typed format"));
}

TEST_CASE("an empty rect succeeds, warns and writes nothing", "[resolve]") {
    const Resource before = noise({rgba8, 8, 8}, 1);
    Resource dst = before;
    const Warnings warnings =
        must(resolve_subresource_region(cpu(), dst, noise({rgba8, 8, 8, 2}, 2), {.src_rect = Rect{8, 3, 8, 5}}));
    CHECK(warnings.at(0).contains("empty"));
    CHECK(same_samples(dst, before));
}

TEST_CASE("DECOMPRESS within one resource works in place or to a disjoint place", "[resolve]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    const Resource plain = patchy({rgba8, 40, 24, 4}, 1);
    Resource surface = must(compress(plain));
    ResolveRegion call{.dst_point = {4, 0}, .src_rect = Rect{0, 0, 8, 8}, .mode = ResolveMode::decompress};
    CHECK(refusal(resolve_subresource_region(backend, surface, surface, call)).message.contains("overlaps"));

    CHECK(must(resolve_subresource_region(backend, surface, surface, {.mode = ResolveMode::decompress, .strict = true}))
              .empty());
    CHECK(same_samples(surface, plain));
    CHECK(get_resource_compression(surface) == DecompressFlags::none);

    call.dst_point = {8, 3};
    CHECK(must(resolve_subresource_region(backend, surface, surface, call)).size() == 1);
    CHECK(surface.texel(0, {15, 10}, 3) == plain.texel(0, {7, 7}, 3));
    call.strict = true;
    CHECK(refusal(check_resolve(surface, surface, call)).message_id == 1050);
}

TEST_CASE("an sRGB resolve averages light, not stored codes", "[resolve]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    const std::vector<Texel> quarter{{0xFFFFFFFF}, {0xFF000000}, {0xFF000000}, {0xFF000000}};
    CHECK(resolve_pixel(backend, Format::r8g8b8a8_unorm_srgb, quarter) == Texel{0xFF898989});
    CHECK(resolve_pixel(backend, Format::r8g8b8a8_unorm_srgb, quarter, ResolveMode::average_of_codes) ==
          Texel{0xFF404040});
    // On the straight part of the curve a tie is exact, and goes up.
    CHECK(resolve_pixel(backend, Format::r8g8b8a8_unorm_srgb, {{0x00090400}, {0x000A0501}}) == Texel{0x000A0501});
    for (std::uint32_t code = 0; code < 256; ++code) {
        const Texel grey{code * 0x01010101};
        REQUIRE(resolve_pixel(backend, Format::r8g8b8a8_unorm_srgb, std::vector(16, grey)) == grey);
    }
}

TEST_CASE("a float mean rounds before it is flushed, and cannot overflow", "[resolve]") {
    on_every_target([](Backend& backend) {
        // (2^-124 - 2^-148) / 4 is the tie between the largest denormal and the lowest normal number.
        CHECK(resolve_pixel(backend, Format::r32_float, {{0x017FFFFF}, {}, {}, {}}) == Texel{0x00800000});
        CHECK(resolve_pixel(backend, Format::r32_float, {{0x817FFFFE}, {}, {}, {}}) == Texel{0x80000000});
        CHECK(resolve_pixel(backend, Format::r32_float, {{0x7F7FFFFF}, {0x7F7FFFFF}}) == Texel{0x7F7FFFFF});
        CHECK(resolve_pixel(backend, Format::r16_float, {{0x8000}, {0x8000}}) == Texel{0x8000});
        CHECK(resolve_pixel(backend, Format::r16_float, {{0x0001}, {0x0002}}) == Texel{0x0002});
    });
}

TEST_CASE("modes and flags are read as people type them", "[resolve]") {
    CHECK(must(parse_mode(" B_Spline")) == ResolveMode::b_spline);
    CHECK(must(parse_mode("D3D12_RESOLVE_MODE_MAX")) == ResolveMode{2});
    CHECK(refusal(parse_mode("mean")).message.contains("average"));
    CHECK(must(parse_decompress_flags("Clear, depth | D3D11X_DECOMPRESS_EXPAND_COLOR")) == DecompressFlags{13});
    CHECK(refusal(parse_decompress_flags("clear,dcc")).message.contains("\"dcc\""));
    CHECK_FALSE(parse_decompress_flags(" ").has_value());
}
