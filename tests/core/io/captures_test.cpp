// Real exports: RenderDoc's, with facts from the README beside them, and a real GPU's.
#include "core/io/file_support.h"

#include <samplescope/convert.h>
#include <samplescope/resolve.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <algorithm>
#include <cmath>

namespace samplescope::test {
namespace {

Resource resolve_all(Backend& backend, const Resource& source, ResolveMode mode) {
    ResourceDesc desc = source.desc();
    desc.samples = 1;
    Resource result = must(Resource::create(desc));
    for (int index = 0; index < source.subresource_count(); ++index) {
        must(resolve_subresource_region(backend, result, source,
                                        {.dst_subresource = index, .src_subresource = index, .mode = mode}));
    }
    return result;
}

struct Deviation {
    int lowest = 0;
    int highest = 0;
};

/// Ours minus the driver's, in codes. Halves that are both NaN agree.
template <class Code>
Deviation deviation(const Resource& ours, const Resource& drivers, int subresource = 0) {
    const auto a = numbers_of<Code>(ours, subresource);
    const auto b = numbers_of<Code>(drivers, subresource);
    REQUIRE(a.size() == b.size());
    Deviation found;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const bool both_nan = sizeof(Code) == 2 && (a[i] & 0x7FFF) > 0x7C00 && (b[i] & 0x7FFF) > 0x7C00;
        const int difference = both_nan ? 0 : a[i] - b[i];
        found = {std::min(found.lowest, difference), std::max(found.highest, difference)};
    }
    return found;
}

LoadedFile assembled(const std::vector<std::string>& names, const AssembleOptions& assemble,
                     const LoadOptions& options = {}) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(names, std::back_inserter(paths), capture_path);
    return must(assemble_files(paths, assemble, options));
}

}  // namespace

TEST_CASE("every exported file opens, as its probe says, and a DDS is saved with the bytes it came with",
          "[io][captures]") {
    int count = 0;
    for (const char* folder : {"renderdoc", "nvidia-h100"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(data_path(folder))) {
            if (entry.is_directory() || entry.path().extension() == ".md") {
                continue;
            }
            CAPTURE(entry.path());
            ++count;
            const LoadedFile file = must(load_file(entry.path()));
            CHECK(must(probe_file(entry.path())).desc == file.resource.desc());
            CHECK(same_samples(must(load_file(entry.path(), {.map_file = true})).resource, file.resource));
            if (file.info.type == FileType::dds) {
                const std::string original = contents_of(entry.path());
                const bool same = round_trip(file.resource, ".dds").file.substr(148) ==
                                  original.substr(original.substr(84, 4) == "DX10" ? 148 : 128);
                CHECK(same);
            }
        }
    }
    CHECK(count == 70);
}

TEST_CASE("captures have the formats and values of their scene", "[io][captures]") {
    const Resource key = load_capture("dds/index_array2_ms4.dds", 4);
    CHECK(key.desc() == ResourceDesc{Format::r8g8b8a8_unorm, 64, 48, 4, 2});
    CHECK((key.texel(1, {5, 7}, 2)[0] & 0xFF00FFFF) == 0xFF000102);
    CHECK(load_capture("traps/index_layer1_allsamples.dds").texel(0, {5, 7}) == key.texel(0, {5, 7}, 1));

    const Point corner{0, 0};  // Triangle 4: yellow, depth 0.05, stencil 16, ID 5000.
    CHECK(load_capture("dds/rgba8_resolved.dds").texel(0, corner)[0] == 0xFF00FFFF);
    CHECK(load_capture("dds/r32ui_ms4.dds", 4).texel(0, corner, 3)[0] == 5000);
    for (const auto& [name, format] :
         {std::pair{"d24s8", Format::d24_unorm_s8_uint}, {"d32fs8", Format::d32_float_s8x24_uint}}) {
        const Resource depth = load_capture("dds/" + std::string(name) + "_ms4.dds", 4);
        CHECK(depth.desc().format == format);
        CHECK(std::abs(decode_texel(depth.info(0).layout, depth.texel(0, corner, 2))[0] - 0.05) < 1e-6);
        CHECK(depth.texel(1, corner, 2)[0] == 16);
    }
    const Resource srgb = load_capture("dds/srgb8_a8_ms4.dds", 4);
    CHECK(srgb.desc().format == Format::r8g8b8a8_unorm_srgb);
    for (int sample = 0; sample < 4; ++sample) {
        CHECK((srgb.texel(0, {5, 1}, sample)[0] & 0xFF) == (sample == 2 ? 255 : 0));
    }
    CHECK(std::ranges::count(bytes_of(load_capture("traps/d32f_resolve_on_save.dds")), std::byte{0}) == 64 * 48 * 4);
}

TEST_CASE("every multisampled capture resolves to the driver's result", "[io][captures]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    const auto ours = [&](const std::string& name, ResolveMode mode) {
        return resolve_all(backend, load_capture("dds/" + name + "_ms4.dds", 4), mode);
    };
    const auto drivers = [](const std::string& name) { return load_capture("dds/" + name + "_resolved.dds"); };

    for (const std::string name : {"rgba8", "srgb8_a8", "rgba8_array2"}) {
        const Resource result = ours(name, ResolveMode::average);
        for (int layer = 0; layer < result.desc().layers; ++layer) {
            const Deviation found = deviation<std::uint8_t>(result, drivers(name), layer);
            CAPTURE(name, layer);
            CHECK((found.lowest >= -1 && found.highest <= 1));
        }
    }
    for (const std::string name : {"rgba16f", "rgba16f_nonfinite"}) {
        const Deviation found = deviation<std::uint16_t>(ours(name, ResolveMode::average), drivers(name));
        CAPTURE(name);
        CHECK((found.lowest == 0 && found.highest <= 1));
    }
    for (const std::string name : {"r32ui", "d24s8", "d32f", "d32fs8"}) {
        CAPTURE(name);
        CHECK(same_samples(ours(name, ResolveMode::sample0), drivers(name)));
    }
    const Deviation codes = deviation<std::uint8_t>(ours("srgb8_a8", ResolveMode::average_of_codes),
                                                    load_capture("dds/srgb8_a8_resolved_srgb_off.dds"));
    CHECK((codes.lowest >= -1 && codes.highest <= 1));
    const Deviation on_save = deviation<std::uint8_t>(ours("srgb8_a8", ResolveMode::average),
                                                      load_capture("traps/srgb8_a8_resolve_on_save.dds"));
    CHECK((on_save.lowest >= -1 && on_save.highest <= 1));
    CHECK((ours("index_array2", ResolveMode::max).texel(1, {9, 9})[0] & 0xFFFF) == 0x0103);
}

TEST_CASE("a region lands where the driver put it", "[io][captures]") {
    Backend& backend = *GENERATE(from_range(every_backend()));
    constexpr std::uint32_t magenta = 0xFFFF00FF;
    const U32 cleared(64 * 48, magenta);
    Resource result = must(Resource::create({Format::r8g8b8a8_unorm, 64, 48}));
    result.write(0, 0, {0, 0, 64, 48}, std::as_bytes(std::span(cleared)));
    must(resolve_subresource_region(backend, result, load_capture("dds/rgba8_ms4.dds", 4),
                                    {.dst_point = {30, 5}, .src_rect = Rect{13, 10, 42, 31}}));
    const Deviation found = deviation<std::uint8_t>(result, load_capture("dds/rgba8_resolved_region.dds"));
    CHECK((found.lowest >= -1 && found.highest <= 1));
    CHECK(std::ranges::count(numbers_of<std::uint32_t>(result), magenta) == (64 * 48) - (29 * 21));
}

TEST_CASE("each set of sample files equals its DDS", "[io][captures][assemble]") {
    const auto [name, extension, format] = GENERATE(table<std::string, std::string, Format>({
        {"rgba8", ".png", Format::r8g8b8a8_unorm},
        {"rgba8", ".dds", Format::r8g8b8a8_unorm},
        {"srgb8_a8", ".png", Format::r8g8b8a8_unorm_srgb},
        {"rgba16f", ".exr", Format::r16g16b16a16_float},
        {"d32f", ".exr", Format::d32_float},
        {"d32f", ".exr", Format::r32_float},
    }));
    CAPTURE(name, extension);
    std::vector<std::string> names;
    for (const char* sample : {"_s0", "_s1", "_s2", "_s3"}) {
        names.push_back(std::string("per-sample/").append(name).append(sample).append(extension));
    }
    const LoadedFile file = assembled(names, {.format = format});
    CHECK(file.resource.desc() == ResourceDesc{format, 64, 48, 4});
    CHECK(file.info.sample_count == SampleCount::given);
    CHECK(joined(file.info.notes).empty());
    CHECK(same_samples(file.resource, load_capture("dds/" + name + "_ms4.dds", 4)));
}

TEST_CASE("each grid equals its DDS", "[io][captures][assemble]") {
    const auto [name, suffix, grid, format] = GENERATE(table<std::string, std::string, Grid, Format>({
        {"rgba8", "_grid2x2.png", {2, 2}, Format::r8g8b8a8_unorm},
        {"rgba8", "_grid3x2.png", {3, 2}, Format::r8g8b8a8_unorm},
        {"rgba8", "_grid4x1.png", {4, 1}, Format::r8g8b8a8_unorm},
        {"srgb8_a8", "_grid2x2.png", {2, 2}, Format::r8g8b8a8_unorm_srgb},
        {"rgba16f", "_grid2x2.exr", {2, 2}, Format::r16g16b16a16_float},
        {"index_array2", "_grid4x2.png", {4, 2}, Format::r8g8b8a8_unorm},
    }));
    CAPTURE(name, suffix);
    const Resource expected = load_capture("dds/" + name + "_ms4.dds", 4);
    CHECK(same_samples(assembled({"grid/" + name + suffix}, {grid, format}, {.samples = 4}).resource, expected));
    const LoadedFile guessed = assembled({"grid/" + name + suffix}, {grid, format});
    if (expected.desc().layers == 1) {
        CHECK(same_samples(guessed.resource, expected));
    } else {
        CHECK_THAT(joined(guessed.info.notes), ContainsSubstring("taken as 8 samples"));
    }
}

TEST_CASE("the other exports equal their DDS too", "[io][captures][assemble]") {
    CHECK(same_samples(load_capture("resolved-images/rgba8_resolved.png"), load_capture("dds/rgba8_resolved.dds")));
    CHECK(
        same_samples(load_capture("resolved-images/srgb8_a8_resolved.png"), load_capture("dds/srgb8_a8_resolved.dds")));
    CHECK(same_samples(load_capture("resolved-images/rgba16f_resolved.exr"), load_capture("dds/rgba16f_resolved.dds")));

    // The replaying driver's floats are themselves nearer to the next code in 187 pixels.
    const Resource depth = assembled({"per-sample/d24s8_s0.exr"}, {.format = Format::d24_unorm_s8_uint}).resource;
    const Resource sample0 = load_capture("dds/d24s8_resolved.dds");
    const Deviation found = deviation<std::int32_t>(depth, sample0);
    CHECK((found.lowest == 0 && found.highest == 1));
    CHECK((bytes_of(depth, 1) == bytes_of(sample0, 1)));

    const Resource key = load_capture("dds/index_array2_ms4.dds", 4);
    const Resource twice = assembled({"per-sample/index_array2_s2.dds", "per-sample/index_array2_s2.dds"}, {}).resource;
    CHECK(twice.texel(1, {3, 4}, 1) == key.texel(1, {3, 4}, 2));
    const Resource trap = assembled({"traps/index_layer1_grid.png"}, {.grid = Grid{2, 4}}, {.samples = 4}).resource;
    CHECK(trap.texel(0, {3, 4}, 3) == key.texel(1, {3, 4}, 0));
}

}  // namespace samplescope::test
