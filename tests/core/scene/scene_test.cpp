#include "support/support.h"

#include <samplescope/compression.h>
#include <samplescope/io.h>
#include <samplescope/scene.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <random>

namespace samplescope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Resource target(Format format, int width, int height, int samples) {
    const bool is_color = format_info(format).kind == FormatKind::color;
    return must(
        Resource::create({format, width, height, samples, 1, 1, is_color ? Bind::render_target : Bind::depth_stencil}));
}

Triangle flat(std::array<std::array<float, 3>, 3> corners, Color color, std::uint8_t stencil = 0) {
    Triangle triangle{.stencil = stencil};
    for (int i = 0; i < 3; ++i) {
        triangle.vertices[i] = {corners[i][0], corners[i][1], corners[i][2], color};
    }
    return triangle;
}

double red_at(const Resource& resource, Point pixel, int sample, int subresource = 0) {
    return decode_texel(resource.info(subresource).layout, resource.texel(subresource, pixel, sample))[0];
}

template <class Wrong>
int count_samples(const Resource& resource, Wrong wrong) {
    int count = 0;
    for (int y = 0; y < resource.desc().height; ++y) {
        for (int x = 0; x < resource.desc().width; ++x) {
            for (int sample = 0; sample < resource.desc().samples; ++sample) {
                count += static_cast<int>(wrong(Point{x, y}, sample));
            }
        }
    }
    return count;
}

/// The top-left rule is the same as testing a point a hair to the right of the sample, and far less below it.
bool covers(const Triangle& triangle, double x, double y) {
    int sides = 0;
    for (int i = 0; i < 3; ++i) {
        const Vertex& a = triangle.vertices[i];
        const Vertex& b = triangle.vertices[(i + 1) % 3];
        const double side = ((b.x - a.x) * (y + 1e-9 - a.y)) - ((b.y - a.y) * (x + 1e-5 - a.x));
        sides += static_cast<int>(side > 0) - static_cast<int>(side < 0);
    }
    return std::abs(sides) == 3;
}

std::map<TileState, int> tile_census(const Resource& resource) {
    std::map<TileState, int> census;
    for (int y = 0; y < tiles_over(resource.desc().height); ++y) {
        for (int x = 0; x < tiles_over(resource.desc().width); ++x) {
            ++census[tile_info(resource, 0, {x, y}).state];
        }
    }
    return census;
}

double edge_share(const Resource& resource) {
    const auto counts = fragment_counts(resource, 0);
    return 1 - (static_cast<double>(std::ranges::count(counts, 1)) / static_cast<double>(counts.size()));
}

}  // namespace

TEST_CASE("coverage follows the top-left rule at every sample position", "[scene]") {
    const int samples = GENERATE(1, 2, 4, 8, 16);
    const int pattern = GENERATE(0, 1, 2, 3);
    CAPTURE(samples, pattern);
    std::minstd_rand random(samples + (100 * pattern));
    SamplePositions programmable;
    for (auto& pixel : programmable.quad) {
        for (int sample = 0; sample < samples; ++sample) {
            pixel[sample] = {static_cast<std::int8_t>((random() % 16) - 8),
                             static_cast<std::int8_t>((random() % 16) - 8)};
        }
    }
    const std::array patterns{SamplePositions::standard(samples), SamplePositions::flipped(samples), SamplePositions{},
                              programmable};
    Resource ids = target(Format::r16_uint, 43, 29, samples);
    ids.set_positions(patterns[pattern]);

    // Vertices on a coarse grid put many samples exactly on edges.
    std::vector<Triangle> triangles(24);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const unsigned steps = i % 2 == 0 ? 2 : 16;
        const auto along = [&](unsigned pixels) {
            return (static_cast<float>(random() % (pixels * steps)) / static_cast<float>(steps)) - 8;
        };
        for (Vertex& vertex : triangles[i].vertices) {
            vertex = {along(60), along(45), 0, {static_cast<float>(i + 1)}};
        }
    }
    must(draw_triangles({.color = &ids}, triangles));

    CHECK(count_samples(ids, [&](Point pixel, int sample) {
              const SampleOffset offset = patterns[pattern].at(pixel, sample);
              double last = 0;
              for (const Triangle& triangle : triangles) {
                  if (covers(triangle, pixel.x + 0.5 + (offset.x / 16.0), pixel.y + 0.5 + (offset.y / 16.0))) {
                      last = triangle.vertices[0].color[0];
                  }
              }
              return red_at(ids, pixel, sample) != last;
          }) == 0);
}

TEST_CASE("the captured frame's triangles give the depth and stencil that its driver drew", "[scene]") {
    const std::array triangles{
        flat({{{5.3F, 41.2F, .7F}, {30.6F, 4.4F, .2F}, {50.1F, 44.7F, .6F}}}, {}, 1),
        flat({{{14.2F, 14.9F, .3F}, {60.4F, 7.3F, .8F}, {40.8F, 38.6F, .35F}}}, {}, 2),
        flat({{{22.7F, 45.5F, .15F}, {36.2F, 19.1F, .6F}, {61.5F, 31.8F, .25F}}}, {}, 4),
        flat({{{2.2F, 24.1F, .1F}, {62.3F, 17.6F, .1F}, {62.3F, 19, .1F}}}, {}, 8),
        flat({{{0, 0, .05F}, {7.4F, 0, .05F}, {0, 4.6F, .05F}}}, {}, 16),
    };
    const char* name = GENERATE("renderdoc/dds/d24s8_ms4.dds", "renderdoc/dds/d32fs8_ms4.dds");
    const Resource theirs = must(load_file(data_path(name), {.samples = 4})).resource;
    Resource ours = target(theirs.desc().format, 64, 48, 4);
    ours.set_positions(SamplePositions::flipped(4));
    must(clear(ours, 0, encode_texel(ours.info(0).layout, {1})));
    must(draw_triangles({.depth = &ours}, triangles));

    CHECK(count_samples(ours, [&](Point p, int s) { return ours.texel(1, p, s) != theirs.texel(1, p, s); }) == 0);
    CHECK(count_samples(
              ours, [&](Point p, int s) { return std::abs(red_at(ours, p, s) - red_at(theirs, p, s)) > 1e-4; }) == 0);
}

TEST_CASE("colour is shaded once, at the pixel's centre, even outside the triangle", "[scene]") {
    Resource color = target(Format::r32_float, 16, 8, 4);
    // Red equals x, and the edge at x = 10.25 covers only sample 2 of column 10.
    const Triangle ramp{{{{-90, 0, 0, {-90}}, {10.25F, -50, 0, {10.25F}}, {10.25F, 50, 0, {10.25F}}}}};
    must(draw_triangles({.color = &color}, {&ramp, 1}));
    for (int sample = 0; sample < 4; ++sample) {
        CHECK(red_at(color, {3, 2}, sample) == 3.5);
        CHECK(red_at(color, {10, 2}, sample) == (sample == 2 ? 10.5 : 0));
    }
}

TEST_CASE("the depth test decides each sample, and crossing triangles stay planes", "[scene]") {
    const Format format = GENERATE(Format::d16_unorm, Format::d24_unorm_s8_uint, Format::d32_float);
    const DepthTest test = GENERATE(DepthTest::less, DepthTest::greater, DepthTest::always);
    Resource color = target(Format::r8_uint, 24, 8, 4);
    Resource depth = target(format, 24, 8, 4);
    must(clear(depth, 0, encode_texel(depth.info(0).layout, {test == DepthTest::less ? 1.0 : 0.0})));
    // Both cover everything. The second is nearer left of x = 12.5, where samples 0 and 2 of column 12 lie.
    const std::array triangles{flat({{{-37.5F, -99, .5F}, {-37.5F, 99, .5F}, {62.5F, 0, .5F}}}, {1}),
                               flat({{{-37.5F, -99, 0}, {-37.5F, 99, 0}, {62.5F, 0, 1}}}, {2})};
    must(draw_triangles({.color = &color, .depth = &depth, .depth_test = test}, triangles));

    CHECK(count_samples(color, [&](Point p, int sample) {
              const bool nearer = p.x < 12 || (p.x == 12 && sample % 2 == 0);
              const bool second_wins = test == DepthTest::always || nearer == (test == DepthTest::less);
              return red_at(color, p, sample) != (second_wins ? 2 : 1);
          }) == 0);
    CHECK(tile_info(depth, 0, {0, 0}).planes == 1);
    CHECK(tile_info(depth, 0, {1, 0}).planes == (test == DepthTest::always ? 1 : 2));
}

TEST_CASE("a draw leaves the tiles that it does not touch cleared", "[scene]") {
    Resource color = target(Format::r8g8b8a8_unorm, 32, 32, 4);
    must(clear(color, 0, {0xFF102030}));
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::array triangles{
        flat({{{9, 9, 0}, {15, 9, 0}, {9, 15, 0}}}, {1, 1, 1, 1}), flat({{{0, 0, 0}, {16, 16, 0}, {32, 32, 0}}}, {}),
        flat({{{nan, 0, 0}, {30, 0, 0}, {0, 30, 0}}}, {}), flat({{{1e30F, 0, 0}, {0, 0, 0}, {0, 30, 0}}}, {})};
    must(draw_triangles({.color = &color}, triangles));
    CHECK(tile_census(color)[TileState::cleared] == 15);
    CHECK(color.texel(0, {10, 10})[0] == 0xFFFFFFFF);
    CHECK(color.texel(0, {15, 15})[0] == 0xFF102030);
}

TEST_CASE("targets that do not fit a draw are refused", "[scene]") {
    Resource color = target(Format::r8g8b8a8_unorm, 8, 8, 4);
    Resource depth = target(Format::d32_float, 8, 8, 2);
    CHECK_THAT(refusal(draw_triangles({}, {})).message, ContainsSubstring("needs a colour target"));
    CHECK_THAT(refusal(draw_triangles({&color, &depth}, {})).message, ContainsSubstring("8x8 at 2x"));
    CHECK_THAT(refusal(draw_triangles({.color = &depth}, {})).message, ContainsSubstring("holds no colour"));
    CHECK_THAT(refusal(draw_triangles({.color = &color, .color_subresource = 1}, {})).message,
               ContainsSubstring("0 to 0, not 1"));
}

TEST_CASE("every scene draws in every format, and compression changes no sample", "[scene]") {
    int count = 0;
    for (const FormatInfo& format : all_formats()) {
        if (format.kind == FormatKind::block_compressed || format.layout.channels == "A") {  // Scenes are opaque.
            continue;
        }
        const std::string_view scene = all_scenes()[count % all_scenes().size()].name;
        SceneOptions options{.width = 37, .height = 21, .samples = 1 << (count++ % 5), .format = format.format};
        CAPTURE(format.name, scene, options.samples);
        const Resource compressed = must(render_scene(scene, options));
        options.no_compression = {true, true, true};
        CHECK(same_samples(compressed, must(render_scene(scene, options))));
        CHECK(count_samples(compressed,
                            [&](Point p, int s) { return compressed.texel(0, p, s) != compressed.texel(0, {}); }) > 0);
    }
}

TEST_CASE("the showcase has each kind of tile, HDR light and stale memory", "[scene]") {
    const Resource color = must(render_scene("Showcase", {.width = 320, .height = 180}));
    auto census = tile_census(color);
    CHECK(census[TileState::cleared] > 0);
    CHECK(census[TileState::one_value] > 0);
    CHECK(census[TileState::fragments] > 0);
    CHECK(count_samples(color, [&](Point p, int s) { return red_at(color, p, s) > 10; }) > 1000);

    const Resource memory = must(as_in_memory(color));
    CHECK(count_samples(color, [&](Point p, int sample) {
              const bool cleared = tile_info(color, 0, {p.x / tile_size, p.y / tile_size}).state == TileState::cleared;
              return sample == 0 && cleared &&
                     (memory.texel(0, p) == color.texel(0, p) || memory.texel(0, p) == Texel{});
          }) == 0);
}

TEST_CASE("the showcase's 8x depth holds at most a quarter of its plain size", "[scene]") {
    const Format format = GENERATE(Format::d16_unorm, Format::d24_unorm_s8_uint, Format::d32_float);
    const ByteCount bytes =
        bytes_held(must(render_scene("showcase", {.width = 640, .height = 360, .samples = 8, .format = format})));
    CHECK(bytes.actual <= bytes.plain / 4);
}

TEST_CASE("the benchmark scenes have their stated shares of edge pixels", "[scene]") {
    const auto share = [](std::string_view name, int width, int height) {
        return edge_share(
            must(render_scene(name, {.width = width, .height = height, .format = Format::r8g8b8a8_unorm})));
    };
    // Edges grow with the side and pixels with its square, so 3.8% at 3840x2160 is about four times that here.
    CHECK(std::abs(share("triangles", 960, 540) - 0.145) < 0.015);
    CHECK(std::abs(share("busy", 512, 512) - 0.2) < 0.025);
    CHECK(share("noise", 64, 64) == 1);
}

TEST_CASE("the reference is what ever more samples tend to, after tonemapping", "[scene]") {
    const Tonemap clamp = [](Color color) {
        color[0] = std::min(color[0], 1.0F);
        return color;
    };
    const Resource reference = must(render_reference("showcase", 64, 36, clamp));
    const auto error = [&](int samples) {
        const Resource drawn = must(render_scene("showcase", {64, 36, samples, Format::r32g32b32a32_float}));
        double total = 0;
        for (int i = 0; i < 64 * 36; ++i) {
            double mean = 0;
            for (int sample = 0; sample < samples; ++sample) {
                mean += std::min(red_at(drawn, {i % 64, i / 64}, sample), 1.0) / samples;
            }
            total += std::abs(mean - red_at(reference, {i % 64, i / 64}, 0));
        }
        return total / (64 * 36);
    };
    CHECK(error(4) < error(1) / 1.5);
    CHECK(error(16) < error(4) / 1.5);
    CHECK(error(16) < 0.01);
}

TEST_CASE("a scene can be refused or cancelled", "[scene]") {
    CHECK_THAT(refusal(render_scene("teapot")).message, ContainsSubstring("showcase, triangles, busy, noise"));
    CHECK(refusal(render_scene("showcase", {.memory_budget = 1000})).code == ErrorCode::over_limit);
    CHECK(refusal(render_scene("showcase", {}, [](double) { return false; })).code == ErrorCode::cancelled);
    CHECK(refusal(render_reference("noise", 8, 8)).code == ErrorCode::unsupported);
}

}  // namespace samplescope::test
