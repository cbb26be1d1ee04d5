// The first tests follow the reference page of DecompressResource, a sentence at a time.
#include "support/kernels.h"
#include "support/reference.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/scene.h>

#include <catch2/generators/catch_generators_range.hpp>

using namespace samplescope;
using namespace samplescope::test;
using enum DecompressFlags;

namespace {

constexpr Format rgba8 = Format::r8g8b8a8_unorm;
constexpr Format d32s8 = Format::d32_float_s8x24_uint;
constexpr Texel stale{0x11};
constexpr Texel cleared{0x22};

/// 32x16, cleared over an earlier frame, then drawn into on the left; the last column of tiles stays cleared.
Resource drawn(ResourceDesc desc) {
    const bool is_depth = format_info(desc.format).kind != FormatKind::color;
    desc.width = 32;
    desc.height = 16;
    desc.bind = is_depth ? Bind::depth_stencil : Bind::render_target;
    Resource resource = must(Resource::create(desc));
    for (int index = 0; index < resource.subresource_count(); ++index) {
        const bool depth_plane = resource.info(index).aspect == Aspect::depth;
        resource.fill(index, [](int, int, std::span<std::byte> row) { std::ranges::fill(row, std::byte{0x11}); });
        must(samplescope::clear(resource, index, depth_plane ? Texel{0x3F800000} : cleared));
    }
    const Color color{1, 0.5F, 0, 1};
    const Triangle triangle{{{{-9, -9, 0.2F, color}, {25, -9, 0.7F, color}, {-9, 60, 0.4F, color}}}, 7};
    for (int index = 0; index < desc.mips * desc.layers; ++index) {
        must(draw_triangles({is_depth ? nullptr : &resource, is_depth ? &resource : nullptr, index, index},
                            {&triangle, 1}));
    }
    return resource;
}

Resource like(const Resource& resource) {
    const ResourceDesc& desc = resource.desc();
    return noise({desc.format, desc.width, desc.height, desc.samples, desc.layers, desc.mips}, 9);
}

DecompressReport in_place(Backend& backend, Resource& resource, const DecompressRegion& call) {
    return must(decompress_resource(backend, resource, resource, call));
}

}  // namespace

TEST_CASE("the indices select one subresource on each side", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource src = drawn({.format = rgba8, .samples = 4, .layers = 2});
    const Resource before = like(src);
    Resource dst = before;
    must(decompress_resource(backend, dst, src, {.dst_subresource = 0, .src_subresource = 1}));
    CHECK((bytes_of(dst, 0) == bytes_of(src, 1)));
    CHECK((bytes_of(dst, 1) == bytes_of(before, 1)));
    CHECK(tile_info(src, 0, {3, 0}).state == TileState::cleared);
    CHECK(tile_info(src, 1, {3, 0}).state != TileState::cleared);
    CHECK(refusal(check_decompress(dst, src, {.src_subresource = 2})).message.contains("no subresource 2"));
}

TEST_CASE("an index of -1 decompresses all subresources", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource src = drawn({.format = rgba8, .layers = 2, .mips = 3});
    Resource dst = like(src);
    CHECK(refusal(check_decompress(dst, src, {.src_subresource = -1})).message.contains("one side"));
    CHECK(refusal(check_decompress(dst, src, {-1, Point{}, -1})).message.contains("no rect and no point"));
    CHECK(refusal(check_decompress(noise({rgba8, 32, 16}, 1), src, {-1, {}, -1})).message.contains("3 x 2"));
    must(decompress_resource(backend, dst, src, {.dst_subresource = -1, .src_subresource = -1}));
    CHECK(same_samples(dst, src));
    CHECK(get_resource_compression(src) == none);
}

TEST_CASE("the destination point shifts a colour expansion, and nothing else", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource src = drawn({.format = rgba8, .samples = 4});
    const Resource before = like(src);
    Resource dst = before;
    DecompressRegion call{.dst_point = Point{1, 2}, .src_rect = Rect{13, 3, 30, 12}, .flags = expand_color};
    CHECK(must(decompress_resource(backend, dst, src, call)).wrote_destination);
    for (int i = 0; i < 32 * 16; ++i) {
        const Point p{i % 32, i / 32};
        REQUIRE(samples_at(dst, 0, p) ==
                (Rect{1, 2, 18, 11}.contains(p) ? samples_at(src, 0, {p.x + 12, p.y + 1}) : samples_at(before, 0, p)));
    }
    call.flags = DecompressFlags::clear;
    CHECK(refusal(check_decompress(dst, src, call)).message.contains("only colour expansion"));
    const Resource depth_buffer = drawn({.format = d32s8, .samples = 4});
    call.flags = all;
    CHECK(refusal(check_decompress(like(depth_buffer), depth_buffer, call)).message.contains("only colour expansion"));
}

TEST_CASE("the source rect limits the work to the tiles under it, and expansion to its pixels", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource surface = drawn({.format = rgba8, .samples = 4});
    const DecompressReport report = in_place(backend, surface, {.src_rect = Rect{26, 9, 28, 12}});
    REQUIRE(report.source.size() == 1);
    CHECK(report.source[0].area == Rect{24, 8, 32, 16});
    CHECK(report.source[0].tiles == std::vector<Point>{{3, 1}});
    CHECK(tile_info(surface, 0, {3, 0}).word == 0x0);
    CHECK(tile_info(surface, 0, {3, 1}).word == 0xE);
    CHECK(fmask_word(surface, 0, {27, 11}) == 0xE4);
    CHECK(fmask_word(surface, 0, {28, 11}) == 0);
    CHECK(refusal(check_decompress(surface, surface, {.src_rect = Rect{0, 0, 33, 1}})).message.contains("leaves"));
    CHECK(in_place(backend, surface, {.src_rect = Rect{4, 4, 4, 9}}).source.empty());
}

TEST_CASE("the format types a typeless resource, within its family", "[decompress]") {
    Resource surface = must(drawn({.format = rgba8, .samples = 2}).reinterpreted(Format::r8g8b8a8_typeless));
    CHECK(refusal(check_decompress(surface, surface, {.format = Format::r8g8b8a8_typeless})).message.contains("typed"));
    CHECK(refusal(check_decompress(surface, surface, {.format = Format::r32_uint})).message.contains("family"));
    const Resource before = surface;
    in_place(cpu(), surface, {.format = Format::r8g8b8a8_unorm_srgb});
    CHECK(get_resource_compression(surface) == none);
    CHECK(same_samples(surface, before));
}

TEST_CASE("flags combine, each does its own work, and the query says what is left", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource color = drawn({.format = rgba8, .samples = 4});
    CHECK(get_resource_compression(color) == (DecompressFlags::clear | fmask | expand_color));
    CHECK(in_place(backend, color, {.flags = depth | stencil}).warnings.at(0).contains("None of the flags"));
    in_place(backend, color, {.flags = DecompressFlags::clear});
    CHECK(get_resource_compression(color) == (fmask | expand_color));
    CHECK(tile_info(color, 0, {3, 0}).word == 0xC);
    in_place(backend, color, {.flags = fmask});
    CHECK(get_resource_compression(color) == expand_color);
    const std::uint64_t compressed_bytes = bytes_held(color).actual;
    in_place(backend, color, {.flags = expand_color});
    CHECK(get_resource_compression(color) == none);
    CHECK(bytes_held(color).actual > compressed_bytes);

    Resource buffer = drawn({.format = d32s8, .samples = 4});
    CHECK(get_resource_compression(buffer) == (depth | stencil));
    const std::uint32_t word = tile_info(buffer, 0, {0, 0}).word;
    CHECK((word & 0x3FF) == 0x1F1);
    in_place(backend, buffer, {.flags = depth});
    CHECK(get_resource_compression(buffer) == stencil);
    in_place(backend, buffer, {.flags = depth | stencil});
    CHECK(tile_info(buffer, 1, {0, 0}).word == (word | 0x3FF));
    CHECK(refusal(check_decompress(buffer, buffer, {.flags = DecompressFlags{64}})).message.contains("undefined"));
}

TEST_CASE("binding decompresses under legacy semantics, and otherwise exposes stale memory", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource surface = drawn({.format = GENERATE(Format::r8_unorm, Format::d32_float), .samples = GENERATE(1, 4, 16)});
    const Resource before = surface;
    const Resource missed = must(bind_for_reading(backend, surface, BindSemantics::fast));
    CHECK((missed.texel(0, {31, 0})[0] & 0xFF) == stale[0]);
    CHECK(get_resource_compression(surface) != none);

    CHECK(same_samples(must(bind_for_reading(backend, surface, BindSemantics::legacy)), before));
    CHECK(get_resource_compression(surface) == none);
}

TEST_CASE("only colour expansion and depth go from one resource to another", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource color = drawn({.format = rgba8, .samples = 8});
    Resource color_copy = must(compress(like(color)));
    must(decompress_resource(backend, color_copy, color, {.flags = expand_color}));
    CHECK(same_samples(color_copy, color));
    CHECK(fmask_word(color_copy, 0, {31, 0}) == 0x76543210);
    CHECK(get_resource_compression(color) == expand_color);

    Resource buffer = drawn({.format = d32s8, .samples = 4});
    const Resource before = like(buffer);
    Resource buffer_copy = before;
    const DecompressReport report = must(decompress_resource(backend, buffer_copy, buffer, {.flags = all}));
    CHECK((bytes_of(buffer_copy, 0) == bytes_of(buffer, 0)));
    CHECK((bytes_of(buffer_copy, 1) == bytes_of(before, 1)));
    CHECK(get_resource_compression(buffer) == depth);
    CHECK(report.warnings.at(0).contains("stencil updates the source alone"));
}

TEST_CASE("a clear decompressed to another resource updates the source alone", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    Resource src = drawn({.format = rgba8});
    const Resource before = like(src);
    Resource dst = before;
    const DecompressReport report = must(decompress_resource(backend, dst, src, {.flags = DecompressFlags::clear}));
    CHECK(must(as_in_memory(src)).texel(0, {31, 0}) == cleared);
    CHECK(same_samples(dst, before));
    CHECK_FALSE(report.wrote_destination);
    CHECK(report.warnings.at(0).contains("clear updates the source alone"));
}

TEST_CASE("only render targets and depth buffers compress", "[decompress]") {
    for (const Format format : {rgba8, d32s8}) {
        Resource texture = must(Resource::create({format, 16, 16, 4}));
        must(samplescope::clear(texture, 0, cleared));
        CHECK(get_resource_compression(texture) == none);
        CHECK_FALSE(metadata_kinds(texture, 0).any());
        CHECK(get_resource_compression(drawn({.format = format})) != none);
    }
}

TEST_CASE("each no-compression flag turns off its own kind", "[decompress]") {
    CHECK(get_resource_compression(drawn({.format = rgba8, .samples = 4, .no_compression = {.color = true}})) == none);
    CHECK(get_resource_compression(drawn({.format = d32s8, .no_compression = {.depth = true}})) == stencil);
    CHECK(get_resource_compression(drawn({.format = d32s8, .no_compression = {.stencil = true}})) == depth);
    CHECK(get_resource_compression(drawn({.format = d32s8, .no_compression = {.color = true}})) == (depth | stencil));
}

TEST_CASE("a compressed target can be read through FMask, with less traffic and no decompress", "[decompress]") {
    const Resource surface = drawn({.format = rgba8, .samples = 4});
    const Resource slots = must(as_in_memory(surface));
    int edges = 0;
    for (int i = 0; i < 16 * 16; ++i) {
        const Point pixel{i % 16, i / 16};
        const std::uint32_t word = fmask_word(surface, 0, pixel).value();
        edges += static_cast<int>(word != 0);
        for (int sample = 0; sample < 4; ++sample) {
            REQUIRE(slots.texel(0, pixel, static_cast<int>(word >> (2 * sample)) & 3) ==
                    surface.texel(0, pixel, sample));
        }
    }
    CHECK(edges > 0);
    const ByteCount read = bytes_read(surface, 0, {0, 0, 32, 16});
    CHECK(read.plain == 32 * 16 * 4 * 4);
    CHECK(read.actual < read.plain / 2);
}

TEST_CASE("a shader cannot decode compressed depth: it reads the plane equations", "[decompress]") {
    const Resource buffer = drawn({.format = Format::d32_float, .samples = 4});
    REQUIRE(tile_info(buffer, 0, {0, 0}).planes == 1);
    const Resource memory = must(as_in_memory(buffer));
    // The triangle's depth rises by 0.5 over 34 pixels in x.
    CHECK(std::abs(std::bit_cast<float>(memory.texel(0, {1, 0})[0]) - (0.5F / 34)) < 1e-6F);
    CHECK(memory.texel(0, {5, 5}) == Texel{});
}

TEST_CASE("Direct3D's DECOMPRESS copies stencil and cleared tiles to any point", "[decompress]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    const Resource src = drawn({.format = d32s8, .samples = 4});
    const Resource dst = resolved(backend, src, {1, {3, 5}, 1, {}, {}, ResolveMode::decompress});
    CHECK(samples_at(dst, 1, {3, 5}) == std::vector(4, Texel{7}));
    CHECK(samples_at(dst, 1, {34, 20}) == std::vector(4, cleared));
    CHECK(get_resource_compression(src) == (depth | stencil));
}
