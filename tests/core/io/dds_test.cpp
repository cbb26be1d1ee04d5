#include "core/io/file_support.h"

#include <samplescope/convert.h>

#include <glad/glad.h>
#include <catch2/generators/catch_generators.hpp>

namespace samplescope::test {
namespace {

/// Byte offsets of a header's words, from Microsoft's description of DDS_HEADER and DDS_HEADER_DXT10.
enum Field : std::uint8_t {
    height = 12,
    width = 16,
    pitch = 20,
    depth = 24,
    mips = 28,
    reserved = 32,
    pixel_flags = 80,
    four_cc = 84,
    bit_count = 88,
    masks = 92,
    caps2 = 112,
    dxgi_format = 128,
    dimension = 132,
    misc_flags = 136,
    array_size = 140,
};

std::string header(std::uint32_t columns, std::uint32_t rows) {
    std::string bytes = "DDS " + packed(U32{124, 0x1007, rows, columns});
    bytes.resize(128);
    return with_word(bytes, 76, 32);
}

std::string masked_header(std::uint32_t columns, std::uint32_t rows, std::uint32_t flags, std::uint32_t bits,
                          const U32& rgba) {
    return with_word(with_word(header(columns, rows), pixel_flags, flags), bit_count, bits)
        .replace(masks, 16, packed(rgba));
}

std::string coded_header(std::uint32_t columns, std::uint32_t rows, const std::string& code) {
    return with_word(header(columns, rows), pixel_flags, 4).replace(four_cc, 4, code);
}

std::string dx10_header(std::uint32_t columns, std::uint32_t rows, Format format, std::uint32_t slices = 1) {
    return coded_header(columns, rows, "DX10") + packed(U32{static_cast<std::uint32_t>(format), 3, 0, slices, 0});
}

std::string counting_bytes(int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) {
        bytes += static_cast<char>(i);
    }
    return bytes;
}

}  // namespace

TEST_CASE("bit masks give the DXGI format that has them, or are widened", "[io][dds]") {
    struct Case {
        std::uint32_t flags;
        std::uint32_t bits;
        U32 rgba;
        U8 stored;
        Format format;
        U8 texel;
    };
    const std::vector<Case> cases{
        {0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {1, 2, 3, 4}, Format::b8g8r8a8_unorm, {1, 2, 3, 4}},
        {0x40, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {1, 2, 3, 4}, Format::b8g8r8x8_unorm, {1, 2, 3, 4}},
        {0x40, 32, {0xFF, 0xFF00, 0xFF0000, 0}, {1, 2, 3, 4}, Format::r8g8b8a8_unorm, {1, 2, 3, 255}},
        {0x41, 16, {0xFF, 0xFF00, 0, 0}, {1, 2}, Format::r8g8_unorm, {1, 2}},  // RenderDoc's alpha flag, no mask.
        {0x40, 24, {0xFF0000, 0xFF00, 0xFF, 0}, {1, 2, 3}, Format::r8g8b8a8_unorm, {3, 2, 1, 255}},
        {0x40, 16, {0x7C00, 0x3E0, 0x1F, 0}, {0x03, 0x7E}, Format::r8g8b8a8_unorm, {255, 132, 25, 255}},
        {0x41, 16, {0xF00, 0xF0, 0xF, 0xF000}, {1, 2}, Format::b4g4r4a4_unorm, {1, 2}},
        {0x40, 8, {0xE0, 0x1C, 0x03, 0}, {0b001'100'10}, Format::r8g8b8a8_unorm, {36, 146, 170, 255}},
        {0x20000, 8, {0xFF, 0, 0, 0}, {7}, Format::r8_unorm, {7}},
        {0x20000, 16, {0xFFFF, 0, 0, 0}, {7, 8}, Format::r16_unorm, {7, 8}},
        {0x20001, 16, {0xFF, 0, 0, 0xFF00}, {7, 8}, Format::r8g8b8a8_unorm, {7, 7, 7, 8}},
        {0x20001, 8, {0xFF, 0, 0, 0xFF00}, {7, 8}, Format::r8g8b8a8_unorm, {7, 7, 7, 8}},
        {0x20001, 8, {0x0F, 0, 0, 0xF0}, {0x12}, Format::r8g8b8a8_unorm, {34, 34, 34, 17}},
        {0x2, 8, {0, 0, 0, 0xFF}, {9}, Format::a8_unorm, {9}},
        {0x80000, 16, {0xFF, 0xFF00, 0, 0}, {1, 200}, Format::r8g8_snorm, {1, 200}},
        {0x40, 32, {0xFFFF, 0xFFFF0000, 0, 0}, {1, 2, 3, 4}, Format::r16g16_unorm, {1, 2, 3, 4}},
        {0x40, 32, {0xFFFFFFFF, 0, 0, 0}, {1, 2, 3, 4}, Format::r32_float, {1, 2, 3, 4}},
        {0x40,
         32,
         {0x3FF, 0xFFC00, 0x3FF00000, 0},
         {0xFF, 3, 0, 0},
         Format::r16g16b16a16_unorm,
         {255, 255, 0, 0, 0, 0, 255, 255}},
    };
    for (const Case& c : cases) {
        CAPTURE(c.flags, c.rgba);
        const Resource loaded =
            must(load_string(masked_header(1, 1, c.flags, c.bits, c.rgba) + packed(c.stored))).resource;
        CHECK(loaded.desc().format == c.format);
        CHECK(numbers_of<std::uint8_t>(loaded) == c.texel);
    }
}

TEST_CASE("padded rows are skipped only where the file has them", "[io][dds]") {
    const std::string start = with_word(masked_header(3, 2, 0x20000, 8, {0xFF, 0, 0, 0}), pitch, 4);
    CHECK(numbers_of<std::uint8_t>(must(load_string(start + counting_bytes(8))).resource) == U8{0, 1, 2, 4, 5, 6});
    CHECK(numbers_of<std::uint8_t>(must(load_string(start + counting_bytes(6))).resource) == U8{0, 1, 2, 3, 4, 5});
}

TEST_CASE("mips, cube faces and volume slices land in their subresources", "[io][dds]") {
    const std::string flat = with_word(dx10_header(2, 2, Format::r8_unorm, 2), mips, 2);
    SECTION("an array stores each layer's mips together") {
        const LoadedFile file = must(load_string(flat + counting_bytes(10)));
        CHECK(file.info.sample_count == SampleCount::single);
        CHECK(numbers_of<std::uint8_t>(file.resource, file.resource.subresource(0, 1, 0)) == U8{5, 6, 7, 8});
        CHECK(numbers_of<std::uint8_t>(file.resource, file.resource.subresource(1, 0, 0)) == U8{4});
    }
    SECTION("a volume stores each mip's slices together") {
        const std::string volume = with_word(with_word(flat, dimension, 4), depth, 4);
        const Resource loaded = must(load_string(volume + counting_bytes(18))).resource;
        CHECK(loaded.desc().layers == 4);
        CHECK(numbers_of<std::uint8_t>(loaded, loaded.subresource(0, 3, 0)) == U8{12, 13, 14, 15});
        CHECK(numbers_of<std::uint8_t>(loaded, loaded.subresource(1, 1, 0)) == U8{16});
        CHECK(numbers_of<std::uint8_t>(loaded, loaded.subresource(1, 2, 0)) == U8{17});
    }
    SECTION("a cube's array size may count cubes or faces") {
        const std::string cube = with_word(dx10_header(1, 1, Format::r8_unorm, 6), misc_flags, 4);
        CHECK(must(load_string(cube + counting_bytes(36))).info.desc.layers == 36);
        CHECK(must(load_string(cube + counting_bytes(6))).info.desc.layers == 6);
    }
    SECTION("a legacy cube may lack faces") {
        const std::string cube = with_word(masked_header(1, 1, 0x2, 8, {0, 0, 0, 0xFF}), caps2, 0x0E00);
        CHECK(must(load_string(cube + counting_bytes(2))).info.desc.layers == 2);
    }
}

TEST_CASE("slices are never taken for samples unless somebody says so", "[io][dds]") {
    const auto array_of = [](int slices) {
        return dx10_header(1, 1, Format::r8_uint, slices) + counting_bytes(slices);
    };
    for (const auto& [slices, likely] : {std::pair{2, 2}, {4, 4}, {6, 2}, {8, 8}, {12, 4}, {16, 16}, {32, 4}}) {
        const FileInfo info = must(load_string(array_of(slices))).info;
        CHECK(info.sample_count == SampleCount::unknown);
        CHECK(info.desc.samples == 1);
        CHECK(info.desc.layers == slices);
        CHECK(info.likely_samples == likely);
        CHECK_THAT(refusal(check_sample_source(info)).message,
                   ContainsSubstring("--samples " + std::to_string(likely)));
    }
    CHECK_THAT(sample_advice(must(load_string(array_of(1))).info), ContainsSubstring("Map Samples as Array Slices"));

    const LoadedFile given = must(load_string(array_of(8), {.samples = 4, .pattern = SamplePattern::flipped}));
    CHECK(given.info.sample_count == SampleCount::given);
    CHECK(given.resource.positions() == SamplePositions::flipped(4));
    CHECK(numbers_of<std::uint8_t>(given.resource, 1) == U8{4, 5, 6, 7});
    CHECK(check_sample_source(must(load_string(array_of(8), {.samples = 1})).info));

    CHECK_THAT(refusal(load_string(array_of(6), {.samples = 4})).message, ContainsSubstring("6 slices"));
    CHECK_THAT(refusal(load_string(array_of(6), {.samples = 3})).message, ContainsSubstring("1, 2, 4, 8 or 16"));
    CHECK_THAT(refusal(load_string(array_of(1), {.samples = 4})).message, ContainsSubstring("Export All Slices"));
}

TEST_CASE("a DDS of ours reopens exactly and with no question", "[io][dds]") {
    for (const FormatInfo& format : all_formats()) {
        if (format.kind == FormatKind::block_compressed) {
            continue;
        }
        CAPTURE(format.name);
        for (const ResourceDesc& desc : {ResourceDesc{format.format, 13, 9, 4, 2}, {format.format, 13, 9, 1, 2, 4}}) {
            const Resource original = noise(desc, 1);
            const RoundTrip trip = round_trip(original, ".dds");
            CHECK(trip.warnings.empty());
            CHECK(trip.loaded.info.sample_count == SampleCount::recorded);
            CHECK(trip.loaded.resource.desc() == desc);
            CHECK(same_samples(trip.loaded.resource, original));
        }
    }
    const Resource tall = noise({Format::r32g32b32a32_uint, 700, 101, 2}, 2);  // Several bands an image.
    CHECK(same_samples(round_trip(tall, ".dds").loaded.resource, tall));
}

TEST_CASE("a DDS of ours keeps the sample pattern", "[io][dds]") {
    Resource resource = noise({Format::r8_unorm, 2, 2, 2}, 1);
    const std::vector<SampleOffset> offsets{{-8, 7}, {1, -2}, {0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}};
    for (const SamplePositions& positions : {SamplePositions::flipped(2), SamplePositions{},
                                             must(SamplePositions::programmable(2, std::span(offsets).first(2)))}) {
        resource.set_positions(positions);
        CHECK(round_trip(resource, ".dds").loaded.resource.positions() == positions);
    }
    resource.set_positions(must(SamplePositions::programmable(2, offsets)));
    const RoundTrip trip = round_trip(resource, ".dds");
    CHECK_THAT(trip.warnings, ContainsSubstring("2x2 quad"));
    CHECK_THAT(refusal(load_string(trip.file, {.samples = 4})).message, ContainsSubstring("records a count of 2"));
}

TEST_CASE("a copy of an array does not claim to know its sample count", "[io][dds]") {
    const Resource array = noise({Format::r8_unorm, 2, 2, 1, 4}, 1);
    CHECK(round_trip(array, ".dds", {.record_sample_count = false}).loaded.info.sample_count == SampleCount::unknown);
    CHECK(must(load_string(round_trip(array, ".dds").file, {.samples = 4})).info.desc.samples == 4);
}

TEST_CASE("a DDS that claims too much is refused from its header", "[io][dds]") {
    const auto refused = [](const std::string& start, const LoadOptions& options = {}) {
        return refusal(load_string(start + counting_bytes(64), options));
    };
    const Format wide = Format::r32g32b32a32_float;
    CHECK_THAT(refused(dx10_header(16385, 1, wide)).message, ContainsSubstring("16384"));
    CHECK(refused(dx10_header(0xFFFFFFFF, 0xFFFFFFFF, wide, 0xFFFFFFFF)).code == ErrorCode::over_limit);
    CHECK_THAT(refused(dx10_header(1, 1, wide, 2049)).message, ContainsSubstring("2048"));
    CHECK_THAT(refused(dx10_header(16384, 16384, wide, 3)).message, ContainsSubstring("budget"));
    CHECK_THAT(refused(dx10_header(16384, 16384, wide)).message, ContainsSubstring("cut off"));
    CHECK_THAT(refused(dx10_header(16384, 16384, wide, 3), {.memory_budget = ~0ULL}).message,
               ContainsSubstring("cut off"));
    CHECK_THAT(refused(with_word(dx10_header(4, 4, wide), mips, 40)).message, ContainsSubstring("mip"));
    CHECK_THAT(refused(dx10_header(0, 4, wide)).message, ContainsSubstring("0x4"));
    CHECK_THAT(refused(dx10_header(1, 1, Format{103})).message, ContainsSubstring("103"));
    CHECK_THAT(refused(coded_header(2, 2, "UYVY")).message, ContainsSubstring("UYVY"));
    CHECK_THAT(refused(masked_header(1, 1, 0x20, 8, {0, 0, 0, 0})).message, ContainsSubstring("Palette"));
    CHECK(refused(dx10_header(1, 1, wide, 4).replace(reserved, 6, std::string("SSCP\3\0", 6))).code ==
          ErrorCode::bad_file);
}

TEST_CASE("block-compressed data is decoded by OpenGL, whose state stays as it was", "[io][dds]") {
    // Explicit alpha of 0, 1, ... 15, then red and blue as end points with indices 0, 1, 0, 1 in each row.
    const std::string file = coded_header(3, 2, "DXT3") + packed(U32{0x76543210, 0xFEDCBA98, 0x001FF800, 0x44444444});
    use_gl_context();
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    const LoadedFile loaded = must(load_string(file, with_gl()));
    GLint row_length = 0;
    glGetIntegerv(GL_PACK_ROW_LENGTH, &row_length);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);

    CHECK(row_length == 7);
    CHECK(numbers_of<std::uint32_t>(loaded.resource) ==
          U32{0x000000FF, 0x11FF0000, 0x220000FF, 0x440000FF, 0x55FF0000, 0x660000FF});
    CHECK(loaded.info.stored_format == Format::bc2_unorm);
    CHECK_THAT(refusal(check_sample_source(loaded.info)).message,
               ContainsSubstring("Block compression is another thing"));
    CHECK_THAT(refusal(load_string(file)).message, ContainsSubstring("OpenGL"));
}

TEST_CASE("loaded slices are regrouped as samples without a copy", "[io][dds]") {
    const Resource array = load_capture("dds/index_array2_ms4.dds");
    const Resource grouped = must(regroup_slices(array, 4));
    std::vector<std::byte> scratch;
    CHECK(grouped.row(1, 2, 9, scratch).data() == array.row(6, 0, 9, scratch).data());
    CHECK(same_samples(grouped, load_capture("dds/index_array2_ms4.dds", 4)));
    CHECK(same_samples(must(regroup_slices(grouped, 1)), array));
    CHECK(
        same_samples(must(regroup_slices(load_capture("dds/d24s8_ms4.dds"), 4)), load_capture("dds/d24s8_ms4.dds", 4)));
    CHECK_THAT(refusal(regroup_slices(array, 16)).message, ContainsSubstring("8 slices"));

    Resource edited = array;
    edited.write(5, 0, {0, 20, 1, 21}, std::as_bytes(std::span("abc")));
    CHECK(must(regroup_slices(edited, 4)).texel(1, {0, 20}, 1)[0] == 0x636261);
}

}  // namespace samplescope::test
