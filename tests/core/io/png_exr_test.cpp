#include "core/io/file_support.h"

#include <samplescope/convert.h>

#include <catch2/generators/catch_generators.hpp>

#include <limits>

namespace samplescope::test {
namespace {

std::string big_endian(std::size_t number) {
    return packed(U32{std::byteswap(static_cast<std::uint32_t>(number))});
}

std::string chunk(const std::string& type, const std::string& data) {
    return big_endian(data.size()) + type + data + big_endian(crc32(type + data));
}

struct Png {
    std::uint8_t color_type = 0;
    std::uint8_t bit_depth = 8;
    U8 scanlines;  ///< Each starts with its filter, 0.
    std::string more_chunks{};
    std::uint8_t interlace = 0;
    std::size_t width = 2;
    std::size_t height = 1;

    /// With one stored deflate block.
    [[nodiscard]] std::string file() const {
        std::uint32_t low = 1;
        std::uint32_t high = 0;
        for (const std::uint8_t byte : scanlines) {
            low = (low + byte) % 65521;
            high = (high + low) % 65521;
        }
        const auto size = static_cast<std::uint16_t>(scanlines.size());
        const std::string data = "\x78\x01\x01" + packed(U16{size, static_cast<std::uint16_t>(~size)}) +
                                 packed(scanlines) + big_endian((high << 16) | low);
        return "\x89PNG\r\n\x1A\n" +
               chunk("IHDR",
                     big_endian(width) + big_endian(height) + packed(U8{bit_depth, color_type, 0, 0, interlace})) +
               more_chunks + chunk("IDAT", data) + chunk("IEND", "");
    }
};

enum class ExrType : std::uint8_t { uint, half, single };

struct ExrChannel {
    std::string name;
    ExrType type;
    std::string values;
};

/// An uncompressed image of 2x1 pixels, as one scanline or as two tiles. Channels must be in alphabetical order.
std::string exr_file(const std::vector<ExrChannel>& channels, bool tiled = false, std::uint32_t left = 0) {
    const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
        return name + '\0' + type + '\0' + packed(U32{static_cast<std::uint32_t>(value.size())}) + value;
    };
    std::string list;
    std::vector<std::string> blocks(tiled ? 2 : 1);
    for (const ExrChannel& channel : channels) {
        list += channel.name + '\0' + packed(U32{static_cast<std::uint32_t>(channel.type), 0, 1, 1});
        const std::size_t size = channel.values.size() / blocks.size();
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            blocks[block] += channel.values.substr(block * size, size);
        }
    }
    const std::string window = packed(U32{left, 0, left + 1, 0});
    std::string file = "v/1\x01" + packed(U32{tiled ? 0x202U : 2U}) + attribute("channels", "chlist", list + '\0') +
                       attribute("compression", "compression", {'\0'}) + attribute("dataWindow", "box2i", window) +
                       attribute("displayWindow", "box2i", window) + attribute("lineOrder", "lineOrder", {'\0'}) +
                       attribute("pixelAspectRatio", "float", packed(F32{1})) +
                       attribute("screenWindowCenter", "v2f", packed(F32{0, 0})) +
                       attribute("screenWindowWidth", "float", packed(F32{1})) +
                       (tiled ? attribute("tiles", "tiledesc", packed(U32{1, 1}) + '\0') : "") + '\0';
    const std::size_t first_block = file.size() + (8 * blocks.size());
    std::string body;
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        file += packed<std::uint64_t>({first_block + body.size()});
        body += packed(tiled ? U32{block, 0, 0, 0} : U32{0}) +
                packed(U32{static_cast<std::uint32_t>(blocks[block].size())}) + blocks[block];
    }
    return file + body;
}

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

}  // namespace

TEST_CASE("a PNG of any colour type and up to 8 bits gives RGBA8", "[io][png]") {
    const std::string palette = chunk("PLTE", packed(U8{1, 2, 3, 4, 5, 6}));
    const std::vector<std::pair<Png, U8>> cases{
        {{0, 1, {0, 0b0100'0000}}, {0, 0, 0, 255, 255, 255, 255, 255}},
        {{0, 2, {0, 0b0110'0000}}, {85, 85, 85, 255, 170, 170, 170, 255}},
        {{0, 4, {0, 0x1F}}, {17, 17, 17, 255, 255, 255, 255, 255}},
        {{0, 8, {0, 7, 9}, chunk("tRNS", packed(U8{0, 9}))}, {7, 7, 7, 255, 9, 9, 9, 0}},
        {{2, 8, {0, 1, 2, 3, 4, 5, 6}}, {1, 2, 3, 255, 4, 5, 6, 255}},
        {{3, 1, {0, 0b1000'0000}, palette}, {4, 5, 6, 255, 1, 2, 3, 255}},
        {{3, 8, {0, 0, 1}, palette + chunk("tRNS", packed(U8{9}))}, {1, 2, 3, 9, 4, 5, 6, 255}},
        {{4, 8, {0, 1, 2, 3, 4}}, {1, 1, 1, 2, 3, 3, 3, 4}},
        {{6, 8, {0, 1, 2, 3, 4, 5, 6, 7, 8}}, {1, 2, 3, 4, 5, 6, 7, 8}},
        {{6, 8, {0, 1, 2, 3, 4, 0, 5, 6, 7, 8}, "", 1}, {1, 2, 3, 4, 5, 6, 7, 8}},
    };
    for (const auto& [png, texels] : cases) {
        CAPTURE(png.scanlines);
        const Resource loaded = must(load_string(png.file())).resource;
        CHECK(loaded.desc().format == Format::r8g8b8a8_unorm);
        CHECK(numbers_of<std::uint8_t>(loaded) == texels);
    }
    const Png tagged{0, 8, {0, 1, 2}, chunk("sRGB", {'\0'})};
    CHECK(must(load_string(tagged.file())).info.desc.format == Format::r8g8b8a8_unorm_srgb);
}

TEST_CASE("a PNG of 16 bits keeps them", "[io][png]") {
    const auto texel_of = [](std::uint8_t color_type, const U8& scanline) {
        const Png png{.color_type = color_type, .bit_depth = 16, .scanlines = scanline, .width = 1};
        return numbers_of<std::uint16_t>(must(load_string(png.file())).resource);
    };
    CHECK(texel_of(0, {0, 1, 2}) == U16{0x102, 0x102, 0x102, 0xFFFF});
    CHECK(texel_of(2, {0, 1, 2, 3, 4, 5, 6}) == U16{0x102, 0x304, 0x506, 0xFFFF});
    CHECK(texel_of(4, {0, 1, 2, 3, 4}) == U16{0x102, 0x102, 0x102, 0x304});
    CHECK(texel_of(6, {0, 1, 2, 3, 4, 5, 6, 7, 8}) == U16{0x102, 0x304, 0x506, 0x708});
}

TEST_CASE("a damaged or boastful PNG is refused", "[io][png]") {
    std::string file = Png{0, 8, {0, 7, 9}}.file();
    file[file.find("IDAT") + 12] ^= 1;
    CHECK_THAT(refusal(load_string(file)).message, ContainsSubstring("checksum"));
    CHECK_THAT(refusal(load_string(file.substr(0, 33) + std::string(999, '\0'))).message, ContainsSubstring("byte 33"));
    const Png huge{.scanlines = {0}, .width = 16384, .height = 16384};
    CHECK_THAT(refusal(load_string(huge.file())).message, ContainsSubstring("claims 16384x16384"));
    CHECK(refusal(load_string(Png{.scanlines = {0}, .width = 16385}.file())).code == ErrorCode::over_limit);
    CHECK(refusal(load_string(Png{0, 8, {0, 7}}.file())).code == ErrorCode::bad_file);
}

TEST_CASE("whatever a PNG or EXR can hold comes back from it, given the format", "[io][png][exr]") {
    using enum Format;
    const auto check = [](const std::string& extension, const std::vector<Format>& formats) {
        for (const Format format : formats) {
            CAPTURE(extension, format_name(format));
            const Resource original = noise({format, 37, 35}, 3);
            const RoundTrip trip = round_trip(original, extension);
            CHECK(trip.warnings.empty());
            CHECK(same_samples(must(convert_format(trip.loaded.resource, format)).resource, original));
        }
    };
    const std::vector fixed{
        r8g8b8a8_unorm,   r8g8b8a8_unorm_srgb, b8g8r8a8_unorm,     b8g8r8a8_unorm_srgb, r8_unorm,
        a8_unorm,         r8g8_uint,           r16_uint,           d16_unorm,           r10g10b10a2_unorm,
        r10g10b10a2_uint, b5g6r5_unorm,        r16g16b16a16_unorm, r16g16_sint};
    check(".png", fixed);
    check(".exr", fixed);
    check(".exr", {r16g16b16a16_float, r16_float, r32g32b32a32_float, r32g32b32_float, r32g32_float, r32_float,
                   d32_float, r32_uint, r32g32b32a32_uint, d24_unorm_s8_uint});
}

TEST_CASE("a PNG keeps the sRGB tag, and floats are shown as light", "[io][png]") {
    for (const Format format : {Format::r8g8b8a8_unorm, Format::r8g8b8a8_unorm_srgb}) {
        CHECK(round_trip(noise({format, 3, 3}, 1), ".png").loaded.info.desc.format == format);
    }
    const RoundTrip trip =
        round_trip(row_of(Format::r32g32b32a32_float, F32{0.25, 50, -2, 0.25, not_a_number, infinity, 1, 1}), ".png");
    CHECK(numbers_of<std::uint8_t>(trip.loaded.resource) == U8{137, 255, 0, 64, 0, 255, 255, 255});
    CHECK_THAT(trip.warnings, ContainsSubstring("8-bit PNG holds 0 to 1, and 2 values lay outside") &&
                                  ContainsSubstring("2 NaN or infinite") && ContainsSubstring("Precision was lost"));
    CHECK(round_trip(row_of(Format::r32g32b32a32_float, F32{0, 1, 0, 1}), ".png").warnings.empty());
}

TEST_CASE("depth and integers go to PNG as 16-bit grey, with a warning of what did not fit", "[io][png]") {
    const RoundTrip depth = round_trip(row_of(Format::d32_float, F32{0.25}), ".png");
    CHECK(numbers_of<std::uint16_t>(depth.loaded.resource) == U16{16384, 16384, 16384, 65535});
    CHECK_THAT(depth.warnings, ContainsSubstring("rounded to fit 16-bit PNG"));

    const RoundTrip ids = round_trip(row_of(Format::r32_uint, U32{1000, 0xF0000001}), ".png");
    CHECK(numbers_of<std::uint16_t>(ids.loaded.resource) == U16{1000, 1000, 1000, 65535, 65535, 65535, 65535, 65535});
    CHECK_THAT(ids.warnings, ContainsSubstring("0 to 65535"));

    const Resource both = load_capture("dds/d24s8_resolved.dds");
    CHECK_THAT(round_trip(both, ".png").warnings, ContainsSubstring("Stencil was lost"));
    CHECK(round_trip(both, ".png", {.subresource = 1}).loaded.resource.texel(0, {0, 0})[0] == 0xFF101010);
}

TEST_CASE("a PNG or EXR holds one image, and says so unless it was chosen", "[io][png][exr]") {
    const std::string extension = GENERATE(".png", ".exr");
    const Resource key = load_capture("dds/index_array2_ms4.dds", 4);
    CHECK_THAT(round_trip(key, extension).warnings,
               ContainsSubstring("subresource 0 of 2") && ContainsSubstring("sample 0 of 4"));
    const RoundTrip chosen = round_trip(key, extension, {.subresource = 1, .sample = 3});
    CHECK(chosen.warnings.empty());
    CHECK((must(convert_format(chosen.loaded.resource, Format::r8g8b8a8_unorm)).resource.texel(0, {})[0] & 0xFFFF) ==
          0x0103);

    const ScratchFolder folder;
    CHECK_THAT(refusal(save_file(folder / ("a" + extension), key, {.subresource = 2})).message,
               ContainsSubstring("the last is 1"));
    CHECK_THAT(refusal(save_file(folder / ("a" + extension), key, {.sample = 4})).message,
               ContainsSubstring("the last is 3"));
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("a picture is saved as it is", "[io][png]") {
    const ScratchFolder folder;
    const U8 rgba{1, 2, 3, 4, 5, 6, 7, 8};
    must(save_picture(folder / "shot.png", 1, 2, std::as_bytes(std::span(rgba))));
    CHECK(numbers_of<std::uint8_t>(must(load_file(folder / "shot.png")).resource) == rgba);
    CHECK_FALSE(save_picture(folder / "bad.png", 2, 2, std::as_bytes(std::span(rgba))));
}

TEST_CASE("EXR channels are found by name, in half, float and uint", "[io][exr]") {
    using enum ExrType;
    const bool tiled = GENERATE(false, true);
    const auto load = [&](const std::vector<ExrChannel>& channels, Format format) {
        LoadedFile file = must(load_string(exr_file(channels, tiled)));
        CHECK(file.info.desc.format == format);
        return file;
    };
    const std::vector<ExrChannel> rgb{
        {"B", half, packed(U16{5, 6})}, {"G", half, packed(U16{3, 4})}, {"R", half, packed(U16{1, 2})}};
    CHECK(numbers_of<std::uint16_t>(load(rgb, Format::r16g16b16a16_float).resource) ==
          U16{1, 3, 5, 0x3C00, 2, 4, 6, 0x3C00});

    const U32 ids{0xF0000001, 7};
    CHECK(numbers_of<std::uint32_t>(load({{"id", uint, packed(ids)}}, Format::r32_uint).resource) == ids);

    const std::vector<ExrChannel> mixed{{"G", half, packed(U16{0x3800, 0xC000})},
                                        {"R", single, packed(F32{0.1F, 1e30F})}};
    CHECK(numbers_of<float>(load(mixed, Format::r32g32_float).resource) == F32{0.1F, 0.5, 1e30F, -2});

    const std::vector<ExrChannel> grey{{"A", single, packed(F32{3, 4})}, {"Y", single, packed(F32{1, 2})}};
    CHECK(numbers_of<float>(load(grey, Format::r32g32b32a32_float).resource) == F32{1, 1, 1, 3, 2, 2, 2, 4});

    const LoadedFile layered =
        load({{"Depth.Z", single, packed(F32{8, 9})}, {"Main.R", single, packed(F32{1, 2})}}, Format::r32_float);
    CHECK(numbers_of<float>(layered.resource) == F32{1, 2});
    CHECK_THAT(joined(layered.info.notes), ContainsSubstring("Main.R"));

    const LoadedFile shifted = must(load_string(exr_file(rgb, tiled, 40)));
    CHECK(shifted.resource.texel(0, {1, 0})[0] == 0x40002);
    CHECK_THAT(joined(shifted.info.notes), ContainsSubstring("40, 0"));
}

TEST_CASE("an EXR holds light, and warns only of integers that a float cannot hold", "[io][exr]") {
    const F32 light =
        numbers_of<float>(round_trip(row_of(Format::r8g8b8a8_unorm_srgb, U8{137, 0, 255, 51}), ".exr").loaded.resource);
    CHECK(std::abs(light[0] - 0.25016F) < 1e-5);
    CHECK(std::abs(light[3] - 0.2F) < 1e-7);
    CHECK(round_trip(row_of<int>(Format::r32_sint, {-5, 1 << 20}), ".exr").warnings.empty());
    CHECK_THAT(round_trip(row_of<int>(Format::r32_sint, {(1 << 24) + 1}), ".exr").warnings,
               ContainsSubstring("Precision"));
}

TEST_CASE("an EXR that claims more rows than it holds is refused", "[io][exr]") {
    const std::string file = exr_file({{"R", ExrType::single, packed(F32{1, 2})}});
    const std::size_t window = file.find("dataWindow") + 21;
    CHECK(refusal(load_string(with_word(with_word(file, window + 8, 16383), window + 12, 16383))).code ==
          ErrorCode::bad_file);
    CHECK(refusal(load_string(with_word(file, window + 8, 16384))).code == ErrorCode::over_limit);
}

}  // namespace samplescope::test
