// stb handles a PNG's pixels. The chunks around them are ours: stb neither checks nor writes all that we need.
#include "base/check.h"
#include "base/steps.h"
#include "format/layouts.h"
#include "io/bytes/sink.h"
#include "io/containers.h"
#include "io/flat_image.h"
#include "io/png/stb.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace samplescope {
namespace {

constexpr std::size_t signature_bytes = 8;
constexpr std::size_t checksum_bytes = 4;

struct BigEndian {
    std::array<std::uint8_t, 4> bytes{};

    [[nodiscard]] static BigEndian of(std::uint32_t value) { return std::bit_cast<BigEndian>(std::byteswap(value)); }
    [[nodiscard]] std::uint32_t value() const { return std::byteswap(std::bit_cast<std::uint32_t>(bytes)); }
};

struct ChunkStart {
    BigEndian size;
    std::array<char, 4> type{};

    [[nodiscard]] bool is(std::string_view name) const { return std::ranges::equal(type, name); }
};

/// The IHDR chunk's data.
struct ImageHeader {
    BigEndian width;
    BigEndian height;
    std::uint8_t bit_depth = 0;
    std::uint8_t color_type = 0;
    std::array<std::uint8_t, 3> methods{};
};
static_assert(sizeof(ImageHeader) == 13);

constexpr std::size_t image_header_offset = signature_bytes + sizeof(ChunkStart);

/// Calls `visit(start, offset of the data)` for every chunk up to IEND.
template <class Visit>
Result<void> for_each_chunk(const Source& source, const Visit& visit) {
    for (std::uint64_t offset = signature_bytes;;) {
        const auto start = source.read_as<ChunkStart>(offset);
        SAMPLESCOPE_CHECK(start);
        if (!std::ranges::all_of(start->type,
                                 [](char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); })) {
            return damaged(fmt::format("byte {} should start a chunk and does not", offset));
        }
        offset += sizeof(ChunkStart);
        const std::uint64_t rest = std::uint64_t{start->size.value()} + checksum_bytes;
        auto visited = source.require(offset, rest).and_then([&] { return visit(*start, offset); });
        if (!visited || start->is("IEND")) {
            return visited;
        }
        offset += rest;
    }
}

Result<void> verify_checksums(const SharedBytes& file) {
    return for_each_chunk(Source(file), [&](const ChunkStart& start, std::uint64_t offset) -> Result<void> {
        const auto covered = file.bytes.subspan(offset - start.type.size(), start.type.size() + start.size.value());
        BigEndian stored;
        std::memcpy(stored.bytes.data(), covered.data() + covered.size(), checksum_bytes);
        if (stored.value() != libdeflate_crc32(0, covered.data(), covered.size())) {
            return damaged(fmt::format("the chunk at byte {} fails its checksum", offset - sizeof(ChunkStart)));
        }
        return {};
    });
}

/// Deflate shrinks data by 1032 to 1 at the very most.
Result<void> check_plausible(const ImageHeader& header, std::uint64_t compressed_bytes) {
    constexpr std::array channels_by_color_type{1, 1, 3, 1, 2, 1, 4, 1};
    const std::uint64_t bits = std::uint64_t{header.width.value()} * header.height.value() * header.bit_depth *
                               channels_by_color_type[header.color_type % 8];
    if (bits / 8 > compressed_bytes * 1032) {
        return damaged(fmt::format("its header claims {}x{} pixels, which {} bytes of image data cannot hold",
                                   header.width.value(), header.height.value(), compressed_bytes));
    }
    return {};
}

Result<void> write_chunk(std::ostream& out, std::string_view type, std::span<const std::byte> data) {
    ChunkStart start{.size = BigEndian::of(static_cast<std::uint32_t>(data.size()))};
    std::ranges::copy(type, start.type.begin());
    const auto checksum =
        BigEndian::of(libdeflate_crc32(libdeflate_crc32(0, type.data(), type.size()), data.data(), data.size()));
    return write_bytes(out, bytes_of_record(start)).and_then([&] { return write_bytes(out, data); }).and_then([&] {
        return write_bytes(out, bytes_of_record(checksum));
    });
}

/// 16-bit rows, which must be big-endian, pass through stb as 8-bit rows of twice the width.
Result<void> write_png(std::ostream& out, std::span<const std::byte> rows, int width, int height, Format format) {
    const TexelLayout& layout = format_info(format).layout;
    const int bit_depth = layout.bits[0];
    return stb_encode_png(rows, width * bit_depth / 8, height, layout.channel_count())
        .and_then([&](const SharedBytes& file) {
            ImageHeader header = *Source(file).read_as<ImageHeader>(image_header_offset);
            header.width = BigEndian::of(width);
            header.bit_depth = static_cast<std::uint8_t>(bit_depth);
            constexpr std::byte perceptual_intent{0};
            return write_bytes(out, file.bytes.first(signature_bytes))
                .and_then([&] { return write_chunk(out, "IHDR", bytes_of_record(header)); })
                .and_then([&] {
                    return layout.type == NumberType::srgb
                               ? write_chunk(out, "sRGB", bytes_of_record(perceptual_intent))
                               : Result<void>{};
                })
                .and_then([&] {
                    return write_bytes(out, file.bytes.subspan(image_header_offset + sizeof(header) + checksum_bytes));
                });
        });
}

/// Float colours are light, and get the sRGB curve so that they look right. Anything else keeps its codes,
/// in 16 bits where 8 would lose some.
Format png_format_for(const TexelLayout& layout) {
    if (layout.type == NumberType::srgb || (is_float(layout) && layout.channel_count() >= 3)) {
        return Format::r8g8b8a8_unorm_srgb;
    }
    const bool wide = layout.bits[0] > 8;
    if (layout.channels == "R") {
        return wide ? Format::r16_unorm : Format::r8_unorm;
    }
    return wide ? Format::r16g16b16a16_unorm : Format::r8g8b8a8_unorm;
}

void swap_byte_pairs(std::span<std::byte> bytes) {
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        std::swap(bytes[i], bytes[i + 1]);
    }
}

}  // namespace

Result<FileInfo> probe_png(const Source& source, const LoadOptions& options) {
    bool srgb = false;
    std::uint64_t compressed_bytes = 0;
    const auto look = [&](const ChunkStart& start, std::uint64_t offset) -> Result<void> {
        if (start.is("IHDR") != (offset == image_header_offset)) {
            return damaged("its first chunk must be its only IHDR");
        }
        srgb = srgb || start.is("sRGB");
        compressed_bytes += start.is("IDAT") ? start.size.value() : 0;
        return {};
    };
    const auto header =
        for_each_chunk(source, look).and_then([&] { return source.read_as<ImageHeader>(image_header_offset); });
    SAMPLESCOPE_CHECK(header);
    const Format narrow = srgb ? Format::r8g8b8a8_unorm_srgb : Format::r8g8b8a8_unorm;
    const Format format = header->bit_depth == 16 ? Format::r16g16b16a16_unorm : narrow;
    return settle_image_info(FileType::png, format, header->width.value(), header->height.value(), options)
        .and_then([&](FileInfo info) {
            return check_plausible(*header, compressed_bytes).transform([&] { return std::move(info); });
        });
}

Result<LoadedFile> load_png(const Source& source, const LoadOptions& options) {
    const auto info = probe_png(source, options);
    SAMPLESCOPE_CHECK(info);
    return source.keep(0, source.size(), options.progress)
        .and_then([&](const SharedBytes& file) {
            return verify_checksums(file).and_then(
                [&] { return stb_decode_png(file.bytes, info->desc.format == Format::r16g16b16a16_unorm); });
        })
        .and_then([&](const SharedBytes& rows) { return single_image(*info, rows, options); });
}

Result<Warnings> save_png(std::ostream& out, const Resource& resource, const SaveOptions& options) {
    Warnings warnings;
    const auto image = choose_image(resource, options, false, warnings);
    SAMPLESCOPE_CHECK(image);
    const Format format = png_format_for(image->info.layout);
    const int bit_depth = format_info(format).layout.bits[0];
    const auto rows = flatten(resource, *image, format, fmt::format("{}-bit PNG", bit_depth), warnings);
    SAMPLESCOPE_CHECK(rows);
    const std::span bytes = rows->bytes();
    if (bit_depth == 16) {
        swap_byte_pairs(bytes);
    }
    return report(options.progress, 1, 4)
        .and_then([&] { return write_png(out, bytes, image->info.width, image->info.height, format); })
        .and_then([&] { return report(options.progress, 1, 1); })
        .transform([&] { return std::move(warnings); });
}

Result<void> save_picture(const std::filesystem::path& path, int width, int height, std::span<const std::byte> rgba) {
    return write_file_atomically(path, [&](std::ostream& out) -> Result<void> {
        if (width < 1 || height < 1 || rgba.size() != std::size_t{4} * width * height) {
            return fail(ErrorCode::invalid_argument,
                        fmt::format("{} bytes are not a picture of {}x{} pixels.", rgba.size(), width, height));
        }
        return write_png(out, rgba, width, height, Format::r8g8b8a8_unorm);
    });
}

}  // namespace samplescope
