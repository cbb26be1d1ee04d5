// The images of a DDS file. Samples are array slices, and depth and stencil are interleaved.
#include "base/check.h"
#include "base/steps.h"
#include "io/bytes/sink.h"
#include "io/containers.h"
#include "io/dds/block_decoder.h"
#include "io/dds/header.h"
#include "resource/plane.h"

#include <algorithm>
#include <cstring>

namespace samplescope {
namespace {

/// An interleaved texel is one word: depth in its low bits, then 8 bits of stencil.
template <class Word>
constexpr int depth_bits = sizeof(Word) == 4 ? 24 : 32;

/// Takes depth, where `Part` has 32 bits, or stencil, where it has 8.
template <class Word, class Part>
void split_row(const std::byte* in, std::span<std::byte> out) {
    constexpr auto depth_mask = (Word{1} << depth_bits<Word>)-1;
    std::byte* const parts = out.data();
    const std::size_t count = out.size() / sizeof(Part);
    for (std::size_t x = 0; x < count; ++x) {
        Word word = 0;
        std::memcpy(&word, in + (x * sizeof(Word)), sizeof(Word));
        const auto part = static_cast<Part>(sizeof(Part) == 1 ? word >> depth_bits<Word> : word & depth_mask);
        std::memcpy(parts + (x * sizeof(Part)), &part, sizeof(Part));
    }
}

template <class Word>
void interleave(const std::byte* depth, const std::byte* stencil, std::size_t count, std::byte* out) {
    constexpr auto depth_mask = (Word{1} << depth_bits<Word>)-1;
    for (std::size_t x = 0; x < count; ++x) {
        std::uint32_t code = 0;
        std::memcpy(&code, depth + (x * sizeof(code)), sizeof(code));
        const Word word = (code & depth_mask) | (std::to_integer<Word>(stencil[x]) << depth_bits<Word>);
        std::memcpy(out + (x * sizeof(Word)), &word, sizeof(Word));
    }
}

/// Copies a row of the file to a row of one plane.
void read_row(const dds::Texels& texels, int plane, const std::byte* in, std::span<std::byte> out) {
    if (texels.masks) {
        dds::widen_row(texels, in, out);
    } else if (format_info(texels.format).planes() == 1) {
        std::memcpy(out.data(), in, out.size());
    } else if (texels.bytes == 4) {
        (plane == 0 ? split_row<std::uint32_t, std::uint32_t> : split_row<std::uint32_t, std::uint8_t>)(in, out);
    } else {
        (plane == 0 ? split_row<std::uint64_t, std::uint32_t> : split_row<std::uint64_t, std::uint8_t>)(in, out);
    }
}

/// Borrows the file's bytes where they already are what the plane holds.
Result<void> load_subresource(const dds::Contents& contents, const SharedBytes& file, const BlockDecoder* decoder,
                              Resource& resource, int subresource) {
    const SubresourceInfo info = resource.info(subresource);
    const int samples = resource.desc().samples;
    const std::uint64_t image_bytes = contents.image_bytes(info.mip);
    const auto images =
        file.bytes.subspan(contents.image_offset(info.layer * samples, info.mip), image_bytes * samples);
    if (decoder != nullptr) {
        return decoder->decode(contents.texels.format, info.width, info.height, images)
            .transform([&](const SharedBytes& rows) { resource.borrow(subresource, rows.bytes, rows.owner); });
    }
    const std::size_t pitch = contents.pitch(info.mip);
    if (!contents.texels.masks && format_info(contents.texels.format).planes() == 1 && pitch == info.row_bytes()) {
        resource.borrow(subresource, images, file.owner);
        return {};
    }
    resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
        read_row(contents.texels, info.plane, &images[(sample * image_bytes) + (y * pitch)], row);
    });
    return {};
}

Result<LoadedFile> load_images(dds::Contents contents, const Source& source, const BlockDecoder* decoder,
                               const LoadOptions& options) {
    const auto file = source.keep(contents.offset, contents.total_bytes(), options.progress);
    SAMPLESCOPE_CHECK(file);
    auto resource = Resource::create(contents.info.desc, options.memory_budget);
    SAMPLESCOPE_CHECK(resource);
    resource->set_positions(contents.info.positions);
    for (int subresource = 0; subresource < resource->subresource_count(); ++subresource) {
        // Reading took most of the time, so from here on `progress` is only asked whether to stop.
        const auto loaded = report(options.progress, 1, 1).and_then([&] {
            return load_subresource(contents, *file, decoder, *resource, subresource);
        });
        SAMPLESCOPE_CHECK(loaded);
    }
    return LoadedFile{*std::move(resource), std::move(contents.info)};
}

dds::SampleRecord record_samples(const Resource& resource, Warnings& warnings) {
    using Pattern = dds::SampleRecord::Pattern;
    const int samples = resource.desc().samples;
    const SamplePositions& positions = resource.positions();
    dds::SampleRecord record{.tag = dds::SampleRecord::ours, .samples = static_cast<std::uint16_t>(samples)};
    if (positions == SamplePositions::standard(samples)) {
        record.pattern = Pattern::standard;
    } else if (positions == SamplePositions::flipped(samples)) {
        record.pattern = Pattern::flipped;
    } else {
        record.pattern = Pattern::listed;
        record.offsets = positions.quad[0];
    }
    if (std::ranges::count(positions.quad, positions.quad[0]) != std::ssize(positions.quad)) {
        warnings.emplace_back(
            "The sample positions differ within a 2x2 quad, and DDS has room for those of its "
            "first pixel only. A .surface file keeps them all.");
    }
    return record;
}

dds::Header make_header(const ResourceDesc& desc) {
    using dds::Header;
    const bool has_mips = desc.mips > 1;
    const bool complex = has_mips || desc.layers * desc.samples > 1;
    return {.flags = Header::required_flags | Header::has_pitch | (has_mips ? Header::has_mips : 0),
            .height = static_cast<std::uint32_t>(desc.height),
            .width = static_cast<std::uint32_t>(desc.width),
            .pitch = static_cast<std::uint32_t>(desc.width * format_info(desc.format).file_bytes),
            .depth = 1,
            .mips = static_cast<std::uint32_t>(desc.mips),
            .pixel_format = {.flags = dds::PixelFormat::has_four_cc, .four_cc = dds::four_cc("DX10")},
            .caps = Header::caps_texture | (complex ? Header::caps_complex : 0) | (has_mips ? Header::caps_mips : 0)};
}

/// Whole rows of one image, few enough to stay in the cache until they are written.
struct Band {
    int layer = 0;
    int sample = 0;
    int mip = 0;
    Rect rows;
};

std::vector<Band> bands_in_file_order(const Resource& resource) {
    constexpr int band_bytes = 512 << 10;
    const ResourceDesc& desc = resource.desc();
    std::vector<Band> bands;
    for (int slice = 0; slice < desc.layers * desc.samples; ++slice) {
        for (int mip = 0; mip < desc.mips; ++mip) {
            const Rect bounds = resource.info(mip).bounds();
            const int step = round_up(band_bytes / (bounds.right * format_info(desc.format).file_bytes), tile_size);
            for (int top = 0; top < bounds.bottom; top += step) {
                bands.push_back({slice / desc.samples, slice % desc.samples, mip,
                                 bounds.intersection({0, top, bounds.right, top + step})});
            }
        }
    }
    return bands;
}

void read_band(const Resource& resource, const Band& band, std::vector<std::byte>& out) {
    const FormatInfo& format = format_info(resource.desc().format);
    const int first = resource.subresource(band.mip, band.layer, 0);
    const std::size_t width = band.rows.width();
    out.resize(width * band.rows.height() * format.file_bytes);
    if (format.planes() == 1) {
        resource.read(first, band.sample, band.rows, out);
        return;
    }
    const int second = resource.subresource(band.mip, band.layer, 1);
    const std::size_t count = width * band.rows.height();
    std::vector<std::byte> depth(count * sizeof(std::uint32_t));
    std::vector<std::byte> stencil(count);
    resource.read(first, band.sample, band.rows, depth);
    resource.read(second, band.sample, band.rows, stencil);
    (format.file_bytes == 4 ? interleave<std::uint32_t> : interleave<std::uint64_t>)(depth.data(), stencil.data(),
                                                                                     count, out.data());
}

}  // namespace

Result<FileInfo> probe_dds(const Source& source, const LoadOptions& options) {
    return dds::read_header(source, options).transform([](dds::Contents contents) { return std::move(contents.info); });
}

Result<LoadedFile> load_dds(const Source& source, const LoadOptions& options) {
    return dds::read_header(source, options).and_then([&](const dds::Contents& contents) {
        if (format_info(contents.texels.format).kind != FormatKind::block_compressed) {
            return load_images(contents, source, nullptr, options);
        }
        return BlockDecoder::create(options).and_then(
            [&](const BlockDecoder& decoder) { return load_images(contents, source, &decoder, options); });
    });
}

Result<Warnings> save_dds(std::ostream& out, const Resource& resource, const SaveOptions& options) {
    const ResourceDesc& desc = resource.desc();
    Warnings warnings;
    dds::Header header = make_header(desc);
    if (options.record_sample_count || desc.samples > 1) {
        header.record = record_samples(resource, warnings);
    }
    const dds::Dx10Header dx10{.format = desc.format,
                               .array_size = static_cast<std::uint32_t>(desc.layers * desc.samples)};
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        resource.plane(subresource).settle();
    }
    const std::vector<Band> bands = bands_in_file_order(resource);
    const auto make = [&](std::size_t index, std::vector<std::byte>& bytes) {
        read_band(resource, bands[index], bytes);
        return Result<void>{};
    };
    const auto write = [&](std::span<const std::byte> bytes) { return write_bytes(out, bytes); };
    return write(bytes_of_record(header))
        .and_then([&] { return write(bytes_of_record(dx10)); })
        .and_then([&] { return write_in_order(bands.size(), make, write, options.progress); })
        .transform([&] { return std::move(warnings); });
}

}  // namespace samplescope
