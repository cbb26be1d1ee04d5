#include "io/bytes/sink.h"
#include "io/containers.h"
#include "io/exr/context.h"
#include "io/flat_image.h"

#include <samplescope/convert.h>

#include <string>
#include <utility>

namespace samplescope {
namespace {

/// The narrowest type that keeps every value, as far as one does.
exr_pixel_type_t pixel_type_for(const TexelLayout& layout) {
    if (layout.type == NumberType::uint) {
        return EXR_PIXEL_UINT;
    }
    const bool fits_half =
        layout.type == NumberType::shared_exponent || (layout.type == NumberType::floating && layout.bits[0] <= 16);
    return fits_half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
}

/// Tightly packed rows of a format from `exr_format`.
struct Image {
    const std::byte* rows = nullptr;
    int width = 0;
    int height = 0;
    TexelLayout layout;
    exr_pixel_type_t type = EXR_PIXEL_FLOAT;
};

Result<void> write_header(ExrContext& file, const Image& image) {
    int part = 0;
    auto done = file.check(exr_add_part(file.get(), nullptr, EXR_STORAGE_SCANLINE, &part)).and_then([&] {
        return file.check(
            exr_initialize_required_attr_simple(file.get(), 0, image.width, image.height, EXR_COMPRESSION_ZIP));
    });
    for (const char letter : image.layout.channels) {
        const std::string name(1, letter);
        done = done.and_then([&] {
            return file.check(
                exr_add_channel(file.get(), 0, name.c_str(), image.type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
        });
    }
    return done.and_then([&] { return file.check(exr_set_zip_compression_level(file.get(), 0, 1)); }).and_then([&] {
        return file.check(exr_write_header(file.get()));
    });
}

/// Compresses the chunk that starts at row `top`, without writing it.
Result<void> encode_chunk(ExrContext& file, const Image& image, int top, std::vector<std::byte>& out) {
    const int channel_bytes = image.layout.bits[0] / 8;
    const std::size_t pitch = static_cast<std::size_t>(image.width) * image.layout.bytes;
    exr_chunk_info_t chunk{};
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_write_scanline_chunk_info(file.get(), 0, top, &chunk);
    if (result == EXR_ERR_SUCCESS) {
        result = exr_encoding_initialize(file.get(), 0, &chunk, &encoder);
    }
    for (int index = 0; result == EXR_ERR_SUCCESS && index < encoder.channel_count; ++index) {
        exr_coding_channel_info_t& channel = encoder.channels[index];
        const std::size_t place = image.layout.channels.find(channel.channel_name[0]);
        channel.encode_from_ptr =
            reinterpret_cast<const std::uint8_t*>(image.rows + (top * pitch) + (place * channel_bytes));
        channel.user_pixel_stride = image.layout.bytes;
        channel.user_line_stride = static_cast<std::int32_t>(pitch);
    }
    if (result == EXR_ERR_SUCCESS) {
        result = exr_encoding_choose_default_routines(file.get(), 0, &encoder);
    }
    if (result == EXR_ERR_SUCCESS) {
        encoder.yield_until_ready_fn = nullptr;
        encoder.write_fn = nullptr;
        result = exr_encoding_run(file.get(), 0, &encoder);
    }
    if (result == EXR_ERR_SUCCESS) {
        const auto* const bytes = static_cast<const std::byte*>(encoder.compressed_buffer);
        out.assign(bytes, bytes + encoder.compressed_bytes);
    }
    exr_encoding_destroy(file.get(), &encoder);
    return file.check(result);
}

Result<void> write_image(std::ostream& out, const Image& image, const Progress& progress) {
    constexpr int zip_chunk_rows = 16;
    ExrContext file;
    const auto make = [&](std::size_t index, std::vector<std::byte>& bytes) {
        return encode_chunk(file, image, static_cast<int>(index) * zip_chunk_rows, bytes);
    };
    int top = 0;
    const auto write = [&](std::span<const std::byte> bytes) {
        const int row = std::exchange(top, top + zip_chunk_rows);
        return file.check(exr_write_scanline_chunk(file.get(), 0, row, bytes.data(), bytes.size()));
    };
    const int chunks = (image.height + zip_chunk_rows - 1) / zip_chunk_rows;
    return file.start_writing(out)
        .and_then([&] { return write_header(file, image); })
        .and_then([&] { return write_in_order(chunks, make, write, progress); })
        .and_then([&] { return file.finish(); });
}

Result<void> save_image(std::ostream& out, const Resource& resource, const ImageChoice& choice,
                        const Progress& progress, Warnings& warnings) {
    const TexelLayout& layout = choice.info.layout;
    const exr_pixel_type_t type = pixel_type_for(layout);
    const Format format = exr_format(type, layout.channels.starts_with('R') ? layout.channel_count() : 4);
    return flatten(resource, choice, format, "EXR's 32-bit floats", warnings).and_then([&](const ImageBuffer& rows) {
        return write_image(
            out, {rows.bytes().data(), choice.info.width, choice.info.height, format_info(format).layout, type},
            progress);
    });
}

}  // namespace

Result<Warnings> save_exr(std::ostream& out, const Resource& resource, const SaveOptions& options) {
    Warnings warnings;
    return choose_image(resource, options, true, warnings)
        .and_then([&](const ImageChoice& choice) {
            if (format_info(resource.desc().format).planes() == 1 || choice.info.plane == 1) {
                return save_image(out, resource, choice, options.progress, warnings);
            }
            return crop(resource, choice.subresource)
                .and_then([](const Resource& planes) { return convert_format(planes, Format::r32g32_float); })
                .and_then([&](const Converted& both) {
                    const ImageChoice merged{0, choice.sample, both.resource.info(0)};
                    return save_image(out, both.resource, merged, options.progress, warnings);
                });
        })
        .transform([&] { return std::move(warnings); });
}

}  // namespace samplescope
