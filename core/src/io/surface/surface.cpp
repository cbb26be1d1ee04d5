// The .surface file; docs/files.md describes it byte by byte.
#include "base/check.h"
#include "base/steps.h"
#include "io/bytes/sink.h"
#include "io/containers.h"
#include "io/surface/strip_bytes.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <zstd.h>

#include <array>
#include <cstring>

namespace samplescope {
namespace {

constexpr std::uint32_t current_version = 1;

/// Every version starts with this.
struct Signature {
    std::array<char, 8> magic{'\x89', 'S', 'U', 'R', 'F', '\r', '\n', '\x1A'};
    std::uint32_t version = current_version;
};

enum Flag : std::uint32_t {
    no_color_compression = 1,
    no_depth_compression = 2,
    no_stencil_compression = 4,
    htile_stencil_layout = 8,
    modelled = 16,
    every_flag = 31,
};

struct Header {
    Signature signature;
    Format format = Format::unknown;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t samples = 0;
    std::int32_t layers = 0;
    std::int32_t mips = 0;
    std::uint32_t bind = 0;
    std::uint32_t flags = 0;
    SamplePositions positions;
    std::uint32_t checksum = 0;

    [[nodiscard]] std::uint32_t right_checksum() const {
        return libdeflate_crc32(0, this, sizeof(Header) - sizeof(checksum));
    }
    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
};
static_assert(sizeof(Header) == 176);

using BlockSize = std::uint32_t;
using Checksum = std::uint32_t;

Header make_header(const Resource& resource) {
    const ResourceDesc& desc = resource.desc();
    const auto flag = [](bool set, Flag value) { return set ? value : 0U; };
    Header header{.format = desc.format,
                  .width = desc.width,
                  .height = desc.height,
                  .samples = desc.samples,
                  .layers = desc.layers,
                  .mips = desc.mips,
                  .bind = static_cast<std::uint32_t>(desc.bind),
                  .flags = flag(desc.no_compression.color, no_color_compression) |
                           flag(desc.no_compression.depth, no_depth_compression) |
                           flag(desc.no_compression.stencil, no_stencil_compression) |
                           flag(desc.htile_stencil_layout, htile_stencil_layout) | flag(resource.modelled(), modelled),
                  .positions = resource.positions()};
    header.checksum = header.right_checksum();
    return header;
}

Result<Header> read_header(const Source& source) {
    const auto signature = source.read_as<Signature>(0);
    SAMPLESCOPE_CHECK(signature);
    if (signature->magic != Signature{}.magic || signature->version == 0) {
        return damaged("its signature is wrong, as after a transfer in text mode");
    }
    if (signature->version > current_version) {
        return fail(ErrorCode::unsupported,
                    fmt::format("this is a .surface file of version {}, and this Samplescope reads up to version {}. "
                                "Use a newer Samplescope.",
                                signature->version, current_version));
    }
    return source.read_as<Header>(0).and_then([](const Header& header) -> Result<Header> {
        if (header.checksum != header.right_checksum()) {
            return damaged("its header fails its checksum");
        }
        if (header.bind > static_cast<std::uint32_t>(Bind::depth_stencil) || header.flags > every_flag) {
            return damaged("its header has unknown flags");
        }
        return check_positions(header.positions, header.samples).transform([&] { return header; });
    });
}

Result<FileInfo> describe(const Header& header, const LoadOptions& options) {
    const ResourceDesc desc{.format = header.format,
                            .width = header.width,
                            .height = header.height,
                            .samples = header.samples,
                            .layers = header.layers,
                            .mips = header.mips,
                            .bind = static_cast<Bind>(header.bind),
                            .no_compression = {header.has(no_color_compression), header.has(no_depth_compression),
                                               header.has(no_stencil_compression)},
                            .htile_stencil_layout = header.has(htile_stencil_layout)};
    return settle_info({.type = FileType::surface,
                        .desc = desc,
                        .stored_format = desc.format,
                        .sample_count = SampleCount::recorded,
                        .positions = header.positions},
                       options);
}

/// What lies between the header and the last checksum.
struct Body {
    std::span<const std::byte> clear_values;
    std::vector<std::span<const std::byte>> blocks;
};

/// Also shows, before any sample has memory, that the file is whole.
Result<Body> split_body(const SharedBytes& file, const ResourceDesc& desc) {
    const Source source(file);
    const std::size_t images = static_cast<std::size_t>(desc.layers) * format_info(desc.format).planes();
    std::size_t strips = 0;
    for (int mip = 0; mip < desc.mips; ++mip) {
        strips += images * tiles_over(std::max(1, desc.height >> mip));
    }
    const std::size_t clear_bytes = images * desc.mips * sizeof(Texel);
    std::uint64_t offset = sizeof(Header) + clear_bytes;
    Body body;
    while (body.blocks.size() < strips) {
        const auto size = source.read_as<BlockSize>(offset);
        offset += sizeof(BlockSize);
        SAMPLESCOPE_CHECK(size.and_then([&](BlockSize bytes) { return source.require(offset, bytes); }));
        body.blocks.push_back(file.bytes.subspan(offset, *size));
        offset += *size;
    }
    return source.read_as<Checksum>(offset).and_then([&](Checksum checksum) -> Result<Body> {
        if (checksum != libdeflate_crc32(0, &file.bytes[sizeof(Header)], offset - sizeof(Header))) {
            return damaged("its contents fail their checksum");
        }
        if (offset + sizeof(Checksum) != source.size()) {
            return damaged("more bytes follow its end");
        }
        body.clear_values = file.bytes.subspan(sizeof(Header), clear_bytes);
        return std::move(body);
    });
}

struct StripPlace {
    int subresource = 0;
    int strip = 0;
};

std::vector<StripPlace> strips_in_file_order(const Resource& resource) {
    std::vector<StripPlace> places;
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        for (int strip = 0; strip < resource.plane(subresource).shape().strip_count(); ++strip) {
            places.push_back({subresource, strip});
        }
    }
    return places;
}

Result<void> restore_block(Plane& plane, int strip, std::span<const std::byte> block) {
    const auto size = ZSTD_getFrameContentSize(block.data(), block.size());
    if (size > max_encoded_strip_bytes(plane.shape())) {
        return damaged("a strip has an impossible size");
    }
    std::vector<std::byte> bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), block.data(), block.size()) != size) {
        return damaged("a strip cannot be decompressed");
    }
    return decode_strip(plane.shape(), strip, std::move(bytes)).and_then([&](const StripRecord& record) {
        return restore_strip(plane, strip, record);
    });
}

void make_block(const Plane& plane, int strip, std::vector<std::byte>& block) {
    const std::vector<std::byte> bytes = encode_strip(plane.shape(), record_strip(plane, strip));
    block.resize(sizeof(BlockSize) + ZSTD_compressBound(bytes.size()));
    const std::span frame = std::span(block).subspan(sizeof(BlockSize));
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();  // With room for the worst case, nothing else can fail.
    }
    const auto stored_size = static_cast<BlockSize>(size);
    std::memcpy(block.data(), &stored_size, sizeof(stored_size));
    block.resize(sizeof(BlockSize) + size);
}

Result<LoadedFile> restore(const Header& header, FileInfo info, const Body& body, const LoadOptions& options) {
    auto resource = Resource::create(info.desc, options.memory_budget);
    SAMPLESCOPE_CHECK(resource);
    resource->set_positions(header.positions);
    resource->set_modelled(header.has(modelled));
    for (int subresource = 0; subresource < resource->subresource_count(); ++subresource) {
        Plane& plane = resource->plane(subresource);
        plane.set_clear_value(load_texel(&body.clear_values[subresource * sizeof(Texel)], plane.shape().layout.bytes));
    }
    const std::vector<StripPlace> places = strips_in_file_order(*resource);
    const auto restore_one = [&](std::size_t index) {
        return restore_block(resource->plane(places[index].subresource), places[index].strip, body.blocks[index]);
    };
    return for_each_step(places.size(), restore_one, options.progress).transform([&] {
        if (info.positions != header.positions) {
            resource->set_positions(info.positions);
        }
        return LoadedFile{*std::move(resource), std::move(info)};
    });
}

}  // namespace

Result<FileInfo> probe_surface(const Source& source, const LoadOptions& options) {
    return read_header(source).and_then([&](const Header& header) { return describe(header, options); });
}

Result<LoadedFile> load_surface(const Source& source, const LoadOptions& options) {
    const auto header = read_header(source);
    const auto info = header.and_then([&](const Header& read) { return describe(read, options); });
    SAMPLESCOPE_CHECK(info);
    return source.keep(0, source.size()).and_then([&](const SharedBytes& file) {
        return split_body(file, info->desc).and_then([&](const Body& body) {
            return restore(*header, *info, body, options);
        });
    });
}

Result<Warnings> save_surface(std::ostream& out, const Resource& resource, const SaveOptions& options) {
    std::vector<Texel> clear_values;
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        resource.plane(subresource).settle();
        clear_values.push_back(resource.plane(subresource).clear_value());
    }
    const std::vector<StripPlace> places = strips_in_file_order(resource);
    const auto make = [&](std::size_t index, std::vector<std::byte>& block) {
        make_block(resource.plane(places[index].subresource), places[index].strip, block);
        return Result<void>{};
    };
    Checksum checksum = 0;
    const auto write = [&](std::span<const std::byte> bytes) {
        checksum = libdeflate_crc32(checksum, bytes.data(), bytes.size());
        return write_bytes(out, bytes);
    };
    return write_bytes(out, bytes_of_record(make_header(resource)))
        .and_then([&] { return write(std::as_bytes(std::span(clear_values))); })
        .and_then([&] { return write_in_order(places.size(), make, write, options.progress); })
        .and_then([&] { return write_bytes(out, bytes_of_record(checksum)); })
        .transform([] { return Warnings{}; });
}

}  // namespace samplescope
