#include "core/io/file_support.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/scene.h>

#include <catch2/generators/catch_generators.hpp>

namespace samplescope::test {
namespace {

constexpr std::size_t header_checksum = 172;

/// Every word of metadata, and each tile's state.
std::vector<std::uint32_t> metadata_of(const Resource& resource) {
    std::vector<std::uint32_t> words;
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        const Texel cleared = clear_value(resource, subresource);
        words.insert(words.end(), cleared.begin(), cleared.end());
        const SubresourceInfo info = resource.info(subresource);
        for (int y = 0; y < info.height; ++y) {
            for (int x = 0; x < info.width; ++x) {
                const TileInfo tile = tile_info(resource, subresource, {x / tile_size, y / tile_size});
                words.insert(words.end(), {tile.word, static_cast<std::uint32_t>(tile.state),
                                           static_cast<std::uint32_t>(tile.planes),
                                           fmask_word(resource, subresource, {x, y}).value_or(0)});
            }
        }
    }
    return words;
}

void check_round_trip(const Resource& original) {
    const RoundTrip trip = round_trip(original, ".surface");
    const Resource& loaded = trip.loaded.resource;
    CHECK(trip.warnings.empty());
    CHECK(loaded.desc() == original.desc());
    CHECK(loaded.positions() == original.positions());
    CHECK(loaded.modelled() == original.modelled());
    CHECK(same_samples(loaded, original));
    CHECK(same_samples(must(as_in_memory(loaded)), must(as_in_memory(original))));
    CHECK((metadata_of(loaded) == metadata_of(original)));
    CHECK(get_resource_compression(loaded) == get_resource_compression(original));
    CHECK(bytes_held(loaded).actual <= bytes_held(original).actual * 11 / 10);  // It is still compressed.
}

std::string fixture() {
    return contents_of(data_path("surface/depth-version-1.surface"));
}

}  // namespace

TEST_CASE("a .surface keeps every sample, stale byte and metadata word of a drawn frame", "[io][surface]") {
    const Format format = GENERATE(Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_float, Format::d16_unorm,
                                   Format::d24_unorm_s8_uint, Format::d32_float_s8x24_uint);
    const int samples = GENERATE(1, 2, 4, 8, 16);
    CAPTURE(format_name(format), samples);
    Resource frame = must(render_scene(default_scene, {.width = 101,
                                                       .height = 59,
                                                       .samples = samples,
                                                       .format = format,
                                                       .positions = SamplePositions::flipped(samples)}));
    check_round_trip(frame);

    for (const auto& [rect, flags] : {std::pair{Rect{8, 8, 48, 40}, DecompressFlags::clear | DecompressFlags::stencil},
                                      {Rect{32, 24, 80, 48}, DecompressFlags::all}}) {
        must(decompress_resource(cpu(), frame, frame, {.src_rect = rect, .flags = flags}));
        check_round_trip(frame);
    }
    must(clear(frame, 0, Texel{7}, Rect{3, 3, 70, 30}));
    check_round_trip(frame);
}

TEST_CASE("a .surface keeps layers, mips, flags and the modelled label", "[io][surface]") {
    check_round_trip(noise({Format::r32g32b32_float, 19, 9, 1, 3, 5}, 1));
    check_round_trip(noise({Format::r24g8_typeless, 19, 9, 2, 2, 1, Bind::depth_stencil, {.stencil = true}, true}, 2));
    check_round_trip(noise({Format::r8_uint, 19, 9, 8, 1, 1, Bind::render_target, {.color = true}}, 3));
    for (const std::string name : {"rgba8_array2", "rgba16f_nonfinite", "d24s8", "d32fs8"}) {
        check_round_trip(must(compress(load_capture("dds/" + name + "_ms4.dds", 4))));
    }
}

TEST_CASE("files of version 1 still open", "[io][surface]") {
    const LoadedFile depth = must(load_string(fixture()));
    CHECK(depth.resource.modelled());
    CHECK(depth.resource.positions() == SamplePositions::flipped(4));
    CHECK(same_samples(depth.resource, load_capture("dds/d24s8_ms4.dds", 4)));
    CHECK(tile_info(depth.resource, 0, {0, 1}).state == TileState::cleared);

    const LoadedFile color = must(load_file(data_path("surface/color-version-1.surface")));
    CHECK(same_samples(color.resource, load_capture("dds/rgba8_array2_ms4.dds", 4)));
    CHECK(tile_info(color.resource, 0, {0, 0}).state == TileState::fragments);
}

TEST_CASE("a changed byte anywhere in a .surface is detected", "[io][surface]") {
    const std::string file = round_trip(must(compress(load_capture("dds/rgba8_ms4.dds", 4))), ".surface").file;
    for (std::size_t i = 0; i < file.size(); ++i) {
        std::string changed = file;
        changed[i] = static_cast<char>(changed[i] ^ (1 << (i % 8)));
        if (load_string(changed)) {
            FAIL_CHECK("Byte " << i << " went unnoticed");
        }
    }
    CHECK_THAT(refusal(load_string(file + "x")).message, ContainsSubstring("more bytes"));
}

// Found by the fuzzer: a plane made for one sample claimed others but not that one, and the search ran off the tile.
TEST_CASE("a sealed .surface whose depth planes cannot give its samples is refused", "[io][surface]") {
    CHECK(refusal(load_file(data_path("surface/depth-that-no-plane-gives.surface"))).code == ErrorCode::bad_file);
}

TEST_CASE("a newer or boastful .surface is refused by name", "[io][surface]") {
    CHECK_THAT(refusal(load_string(with_word(fixture(), 8, 2))).message, ContainsSubstring("version 2"));

    const auto with_extent = [](std::uint32_t extent) {
        const std::string file = with_word(with_word(fixture(), 16, extent), 20, extent);
        return with_word(file, header_checksum, crc32(file.substr(0, header_checksum)));
    };
    CHECK(refusal(load_string(with_extent(16385))).code == ErrorCode::over_limit);
    CHECK_THAT(refusal(load_string(with_extent(16384))).message, ContainsSubstring("cut off"));
    CHECK_THAT(refusal(load_string(with_extent(48))).message, ContainsSubstring("damaged"));
    CHECK_THAT(refusal(load_string(fixture(), {.samples = 8})).message, ContainsSubstring("records a count of 4"));
}

}  // namespace samplescope::test
