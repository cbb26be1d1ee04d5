#include "base/check.h"
#include "base/steps.h"
#include "io/bytes/errors.h"
#include "io/containers.h"
#include "io/exr/context.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace samplescope {
namespace {

constexpr int absent = -1;

/// For red, green, blue and alpha, the index of the file's channel.
using ChannelChoice = std::array<int, 4>;

/// Takes R, G, B and A, else Y and A, of the unnamed layer or else of the first layer that has them.
/// Failing that, it takes the first channel, as of a depth pass.
ChannelChoice choose_channels(const std::vector<std::string>& names) {
    const auto find = [&](const std::string& name) {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? absent : static_cast<int>(found - names.begin());
    };
    std::vector<std::string> layers{""};
    for (const std::string& name : names) {
        layers.push_back(name.substr(0, name.rfind('.') + 1));
    }
    for (const std::string& layer : layers) {
        const int alpha = find(layer + "A");
        const ChannelChoice color{find(layer + "R"), find(layer + "G"), find(layer + "B"), alpha};
        if (color != ChannelChoice{absent, absent, absent, alpha}) {
            return color;
        }
        if (const int grey = find(layer + "Y"); grey != absent && find(layer + "X") == absent) {
            return alpha == absent ? ChannelChoice{grey, absent, absent, absent}
                                   : ChannelChoice{grey, grey, grey, alpha};
        }
    }
    return {0, absent, absent, absent};
}

struct Chunk {
    exr_chunk_info_t info{};
    Point corner;
};

struct Contents {
    FileInfo info;
    ChannelChoice channels{};
    exr_pixel_type_t type = EXR_PIXEL_FLOAT;
    std::vector<Chunk> chunks;
};

Result<void> describe_channels(const ExrContext& file, Contents& contents, Warnings& notes) {
    const exr_attr_chlist_t* list = nullptr;
    if (exr_get_channels(file.get(), 0, &list) != EXR_ERR_SUCCESS || list->num_channels < 1) {
        return damaged("it has no channels");
    }
    const std::span channels(list->entries, list->num_channels);
    std::vector<std::string> names;
    for (const exr_attr_chlist_entry_t& channel : channels) {
        if (channel.x_sampling != 1 || channel.y_sampling != 1) {
            return fail(ErrorCode::unsupported, "subsampled EXR channels are not supported. Save the image as RGB.");
        }
        names.emplace_back(channel.name.str, channel.name.length);
    }
    contents.channels = choose_channels(names);
    std::vector<std::string> used;
    for (int index = 0; index < std::ssize(channels); ++index) {
        if (std::ranges::find(contents.channels, index) != contents.channels.end()) {
            const exr_pixel_type_t type = channels[index].pixel_type;
            contents.type = used.empty() || type == contents.type ? type : EXR_PIXEL_FLOAT;
            used.push_back(names[index]);
        }
    }
    if (used.size() < names.size()) {
        notes.push_back(fmt::format("Of its {} channels, only {} were read.", names.size(), fmt::join(used, ", ")));
    }
    return {};
}

/// Finding every chunk also shows, before any pixel has memory, that the file is long enough.
Result<void> find_chunks(ExrContext& file, bool tiled, int first_row, Contents& contents) {
    const ResourceDesc& desc = contents.info.desc;
    Point step{desc.width, 0};
    auto found = file.check(tiled ? exr_get_tile_sizes(file.get(), 0, 0, 0, &step.x, &step.y)
                                  : exr_get_scanlines_per_chunk(file.get(), 0, &step.y));
    for (int y = 0; found && y < desc.height; y += step.y) {
        for (int x = 0; found && x < desc.width; x += step.x) {
            Chunk& chunk = contents.chunks.emplace_back(Chunk{.corner = {x, y}});
            found =
                file.check(tiled ? exr_read_tile_chunk_info(file.get(), 0, x / step.x, y / step.y, 0, 0, &chunk.info)
                                 : exr_read_scanline_chunk_info(file.get(), 0, first_row + y, &chunk.info));
        }
    }
    return found;
}

Result<Contents> describe(ExrContext& file, const LoadOptions& options) {
    exr_storage_t storage{};
    exr_attr_box2i_t window{};
    int parts = 0;
    Contents contents;
    Warnings notes;
    const auto read = file.check(exr_get_storage(file.get(), 0, &storage))
                          .and_then([&] { return file.check(exr_get_data_window(file.get(), 0, &window)); })
                          .and_then([&] { return file.check(exr_get_count(file.get(), &parts)); })
                          .and_then([&] { return describe_channels(file, contents, notes); });
    SAMPLESCOPE_CHECK(read);
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) {
        return fail(ErrorCode::unsupported, "deep EXR data is not supported. Flatten the image first.");
    }
    if (parts > 1) {
        notes.push_back(fmt::format("Only the first of its {} parts was read.", parts));
    }
    if (window.min.x != 0 || window.min.y != 0) {
        notes.push_back(
            fmt::format("Its data window starts at {}, {}, which is pixel 0, 0 here.", +window.min.x, +window.min.y));
    }
    const ChannelChoice& chosen = contents.channels;
    const int two_or_one = chosen[1] != absent ? 2 : 1;
    const int channel_count = chosen[2] != absent || chosen[3] != absent ? 4 : two_or_one;
    return settle_image_info(FileType::exr, exr_format(contents.type, channel_count),
                             std::int64_t{window.max.x} - window.min.x + 1,
                             std::int64_t{window.max.y} - window.min.y + 1, options)
        .and_then([&](FileInfo info) {
            contents.info = std::move(info);
            contents.info.notes = std::move(notes);
            return find_chunks(file, storage == EXR_STORAGE_TILED, window.min.y, contents);
        })
        .transform([&] { return std::move(contents); });
}

/// Where a chunk's pixels go.
struct Target {
    std::byte* first = nullptr;
    int pitch = 0;
    TexelLayout layout;
};

Result<void> decode_chunk(ExrContext& file, const Contents& contents, const Chunk& chunk, const Target& target) {
    const int channel_bytes = target.layout.bits[0] / 8;
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_decoding_initialize(file.get(), 0, &chunk.info, &decoder);
    for (int index = 0; result == EXR_ERR_SUCCESS && index < decoder.channel_count; ++index) {
        exr_coding_channel_info_t& channel = decoder.channels[index];
        const auto place = std::ranges::find(contents.channels, index) - contents.channels.begin();
        if (place < 4) {
            channel.decode_to_ptr = reinterpret_cast<std::uint8_t*>(target.first + (place * channel_bytes));
            channel.user_pixel_stride = target.layout.bytes;
            channel.user_line_stride = target.pitch;
            channel.user_bytes_per_element = static_cast<std::int16_t>(channel_bytes);
            channel.user_data_type = static_cast<std::uint16_t>(contents.type);
        }
    }
    if (result == EXR_ERR_SUCCESS) {
        result = exr_decoding_choose_default_routines(file.get(), 0, &decoder);
    }
    if (result == EXR_ERR_SUCCESS) {
        result = exr_decoding_run(file.get(), 0, &decoder);
    }
    exr_decoding_destroy(file.get(), &decoder);
    return file.check(result);
}

/// Fills in the channels that the file lacks, and repeats grey.
void complete_chunk(const ChannelChoice& channels, const Chunk& chunk, const Target& target) {
    const TexelLayout& layout = target.layout;
    const int channel_bytes = layout.bits[0] / 8;
    const Texel blank = encode_texel(layout, {0, 0, 0, 1});
    for (int c = 0; c < layout.channel_count(); ++c) {
        const bool grey = c > 0 && channels[c] != absent && channels[c] == channels[0];
        if (channels[c] != absent && !grey) {
            continue;
        }
        const std::uint32_t code = channel_code(layout, blank, c);
        for (std::ptrdiff_t y = 0; y < chunk.info.height; ++y) {
            for (int x = 0; x < chunk.info.width; ++x) {
                std::byte* const texel = target.first + (y * target.pitch) + (x * layout.bytes);
                std::memcpy(texel + (c * channel_bytes), grey ? static_cast<const void*>(texel) : &code, channel_bytes);
            }
        }
    }
}

Result<LoadedFile> read_pixels(ExrContext& file, const Contents& contents, const LoadOptions& options) {
    const ResourceDesc& desc = contents.info.desc;
    const TexelLayout& layout = format_info(desc.format).layout;
    const std::size_t pitch = static_cast<std::size_t>(desc.width) * layout.bytes;
    const ImageBuffer rows(pitch * desc.height);
    const auto read_chunk = [&](std::size_t index) {
        const Chunk& chunk = contents.chunks[index];
        const Target target{rows.bytes().data() + (chunk.corner.y * pitch) + (chunk.corner.x * layout.bytes),
                            static_cast<int>(pitch), layout};
        return decode_chunk(file, contents, chunk, target).transform([&] {
            complete_chunk(contents.channels, chunk, target);
        });
    };
    return for_each_step(contents.chunks.size(), read_chunk, options.progress).and_then([&] {
        return single_image(contents.info, rows.shared(), options);
    });
}

}  // namespace

Result<FileInfo> probe_exr(const Source& source, const LoadOptions& options) {
    ExrContext file;
    return file.start_reading(source)
        .and_then([&] { return describe(file, options); })
        .transform([](Contents contents) { return std::move(contents.info); });
}

Result<LoadedFile> load_exr(const Source& source, const LoadOptions& options) {
    ExrContext file;
    return file.start_reading(source)
        .and_then([&] { return describe(file, options); })
        .and_then([&](const Contents& contents) { return read_pixels(file, contents, options); });
}

}  // namespace samplescope
