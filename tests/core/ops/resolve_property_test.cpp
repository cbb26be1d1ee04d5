#include "support/kernels.h"
#include "support/reference.h"

#include <samplescope/compression.h>
#include <samplescope/io.h>

#include <catch2/generators/catch_generators_range.hpp>

using namespace samplescope;
using namespace samplescope::test;

namespace {

std::vector<Format> typed_formats() {
    std::vector<Format> formats;
    for (const FormatInfo& info : all_formats()) {
        if (!info.is_typeless() && info.kind <= FormatKind::depth_stencil) {
            formats.push_back(info.format);
        }
    }
    return formats;
}

/// The pixels of `after` that are not what the reference says: resolved inside the region, else as `before`.
int count_wrong(const Resource& src, const Resource& before, const Resource& after, const ResolveRegion& call) {
    const SubresourceInfo info = after.info(call.dst_subresource);
    const Rect area = call.src_rect->moved_to(call.dst_point);
    int wrong = 0;
    for (int y = 0; y < info.height; ++y) {
        for (int x = 0; x < info.width; ++x) {
            const std::vector<Texel> got = samples_at(after, call.dst_subresource, {x, y});
            if (!area.contains(Point{x, y})) {
                wrong += static_cast<int>(got != samples_at(before, call.dst_subresource, {x, y}));
                continue;
            }
            const std::vector<Texel> samples = samples_at(
                src, call.src_subresource, {x - area.left + call.src_rect->left, y - area.top + call.src_rect->top});
            const bool right = call.mode == ResolveMode::decompress
                                   ? got == samples
                                   : matches_reference(info.layout, samples, call.mode, got[0]);
            if (!right && wrong++ == 0) {
                UNSCOPED_INFO("first at " << x << "," << y << ": got " << Catch::Detail::stringify(got[0]) << " from "
                                          << Catch::Detail::stringify(samples));
            }
        }
    }
    return wrong;
}

void check_against_reference(const Resource& plain, const Resource& compressed, int plane, ResolveMode mode,
                             std::mt19937& random) {
    const ResourceDesc& desc = plain.desc();
    const int samples = mode == ResolveMode::decompress ? desc.samples : 1;
    const Resource before = noise({desc.format, desc.width + 5, desc.height + 3, samples}, random());
    const ResolveRegion call{.dst_subresource = plane,
                             .dst_point = {static_cast<int>(random() % 6), static_cast<int>(random() % 4)},
                             .src_subresource = plane,
                             .src_rect = random_rect(plain.info(0).bounds(), random),
                             .mode = mode};
    CAPTURE(desc.samples, plane, find_mode(mode)->name, call.src_rect->left, call.src_rect->right);
    Resource expected = before;
    must(resolve_subresource_region(cpu(), expected, plain, call));
    REQUIRE(count_wrong(plain, before, expected, call) == 0);
    if (before.subresource_count() == 2) {
        REQUIRE((bytes_of(expected, 1 - plane) == bytes_of(before, 1 - plane)));
    }
    on_every_target([&](Backend& backend) {
        for (const Resource* src : {&plain, &compressed}) {
            INFO((src == &plain ? "plain" : "compressed"));
            Resource dst = before;
            must(resolve_subresource_region(backend, dst, *src, call));
            const bool same = same_samples(dst, expected);
            REQUIRE((same ? 0 : count_wrong(plain, before, dst, call)) == 0);
            REQUIRE(same);
        }
    });
}

}  // namespace

TEST_CASE("every format, mode and sample count matches the reference and writes only its region",
          "[resolve][property]") {
    const Format format = GENERATE(from_range(typed_formats()));
    CAPTURE(format_name(format));
    std::mt19937 random(std::to_underlying(format));
    for (const int samples : {1, 2, 4, 8, 16}) {
        const Resource plain = patchy({format, 67 + static_cast<int>(random() % 14), 19, samples}, random());
        const Resource compressed = must(compress(plain));
        for (int plane = 0; plane < plain.subresource_count(); ++plane) {
            using enum ResolveMode;
            for (const ResolveMode mode : {decompress, min, max, average, sample0, average_of_codes}) {
                const bool blends = mode == average || mode == average_of_codes;
                if ((samples > 1 || mode == decompress) && !(blends && plain.info(plane).layout.is_integer())) {
                    check_against_reference(plain, compressed, plane, mode, random);
                }
            }
        }
    }
}

TEST_CASE("rows wider than a work group or a cache piece resolve like narrow ones", "[resolve][property]") {
    const Format format = GENERATE(Format::r8_unorm, Format::r16_float, Format::r8g8b8a8_unorm,
                                   Format::r16g16b16a16_float, Format::r32g32b32_float, Format::d32_float);
    CAPTURE(format_name(format));
    std::mt19937 random(7);
    const Resource plain = patchy({format, 1 + (20000 / plane_layout(format, 0).bytes * 3 / 4), 9, 4}, 1);
    for (const ResolveMode mode : {ResolveMode::average, ResolveMode::decompress}) {
        check_against_reference(plain, must(compress(plain)), 0, mode, random);
    }
}

TEST_CASE("a result large enough to bypass the cache equals its halves", "[resolve]") {
    const Resource src = must(compress(patchy({Format::r32g32b32a32_float, 1031, 520, 2}, 3)));
    Resource halves = must(make_destination(src, {.dst_point = {3, 1}}));
    must(resolve_subresource_region(cpu(), halves, src, {.dst_point = {3, 1}, .src_rect = Rect{0, 0, 1031, 260}}));
    must(resolve_subresource_region(cpu(), halves, src, {.dst_point = {3, 261}, .src_rect = Rect{0, 260, 1031, 520}}));
    CHECK(same_samples(resolved(cpu(), src, {.dst_point = {3, 1}}), halves));
}

TEST_CASE("our average of a real GPU's samples is within 0.6 code of the exact mean", "[resolve]") {
    const std::string name = GENERATE("rgba8", "srgb8", "rgb10a2", "r11g11b10f", "rgba16f", "rgba16", "rgba32f");
    CAPTURE(name);
    const Resource src = must(load_file(data_path("nvidia-h100/" + name + "-4x.dds"), {.samples = 4})).resource;
    const SubresourceInfo info = src.info(0);
    on_every_target([&](Backend& backend) {
        const Resource dst = resolved(backend, src);
        double worst = 0;
        for (int i = 0; i < info.width * info.height; ++i) {
            const Point pixel{i % info.width, i / info.width};
            const Texel got = dst.texel(0, pixel);
            for (int c = 0; c < info.layout.channel_count(); ++c) {
                double mean = 0;
                for (const Texel& sample : samples_at(src, 0, pixel)) {
                    mean += reference_value(info.layout, sample, c) / 4;
                }
                const double value = reference_value(info.layout, got, c);
                Texel neighbour = got;
                set_channel_code(info.layout, neighbour, c,
                                 channel_code(info.layout, got, c) + (mean < value ? -1 : 1));
                worst =
                    std::max(worst, std::abs((mean - value) / (reference_value(info.layout, neighbour, c) - value)));
            }
        }
        CHECK(worst <= 0.6);
    });
}

TEST_CASE("every pair of sRGB codes averages to the nearest code, among any number of samples", "[resolve][property]") {
    const int samples = GENERATE(2, 4, 8, 16);
    Resource src = must(Resource::create({Format::r8g8b8a8_unorm_srgb, 256, 256, samples}));
    // In red, green and blue, x takes a half, one sample and all but one; y takes the rest.
    src.fill(0, [&](int sample, int y, std::span<std::byte> row) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            const std::array takes_x{sample % 2 == 0, sample == 1, sample != 0, sample < 3};
            row[at] = static_cast<std::byte>(takes_x[at % 4] ? at / 4 : y);
        }
    });
    const Resource expected = resolved(cpu(), src);
    CHECK(count_wrong(src, expected, expected, {.src_rect = src.info(0).bounds()}) == 0);
    on_every_target([&](Backend& backend) { CHECK(same_samples(resolved(backend, src), expected)); });
}
