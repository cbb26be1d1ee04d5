#include "io/dds/header.h"

#include "base/check.h"
#include "io/bytes/errors.h"
#include "io/containers.h"
#include "resource/limits.h"
#include "resource/strip.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace samplescope::dds {
namespace {

constexpr int cube_faces = 6;

int mip_extent(int extent, int mip) {
    return std::max(1, extent >> mip);
}

bool is_block_compressed(Format format) {
    return format_info(format).kind == FormatKind::block_compressed;
}

Result<Texels> dx10_texels(Format format) {
    if (format_info(format).format == Format::unknown) {
        return fail(ErrorCode::unsupported,
                    fmt::format("DXGI format {} is not supported. Video, palette and ASTC formats must be converted "
                                "to an RGBA format first.",
                                static_cast<std::uint32_t>(format)));
    }
    return Texels{.format = format, .bytes = format_info(format).file_bytes};
}

/// The usual counts first: a whole file of samples, else layers of 4, else of 2.
int likely_samples(int slices) {
    if (is_sample_count(slices)) {
        return slices;
    }
    return slices % 4 == 0 ? 4 : 2;
}

Result<void> apply_record(const SampleRecord& record, FileInfo& info) {
    const int samples = record.samples;
    if (!is_sample_count(samples) || info.desc.layers % samples != 0) {
        return damaged(fmt::format("it records {} samples for {} slices", samples, info.desc.layers));
    }
    info.desc.samples = samples;
    info.desc.layers /= samples;
    info.sample_count = SampleCount::recorded;
    switch (record.pattern) {
        case SampleRecord::Pattern::standard: info.positions = SamplePositions::standard(samples); return {};
        case SampleRecord::Pattern::flipped: info.positions = SamplePositions::flipped(samples); return {};
        case SampleRecord::Pattern::listed:
            for (auto& pixel : info.positions.quad) {
                std::copy_n(record.offsets.begin(), samples, pixel.begin());
            }
            return check_positions(info.positions, samples);
    }
    return damaged("it records an unknown sample pattern");
}

void describe_volume(const Header& header, Contents& contents) {
    ResourceDesc& desc = contents.info.desc;
    desc.layers = contents.volume_depth = header_int(std::max(header.depth, 1U));
    contents.info.notes.push_back(fmt::format("The {} slices of this volume are shown as layers.", desc.layers));
    const int flat_mips = std::bit_width(std::max(header.width, header.height));
    if (desc.mips > flat_mips && desc.mips <= std::bit_width(header.depth)) {
        contents.info.notes.push_back(fmt::format("Its mips past the first {} are left out.", flat_mips));
        desc.mips = flat_mips;
    }
}

/// The count of faces. Writers disagree on whether the array size counts cubes or faces; the file's size tells.
std::uint64_t count_faces(const Header& header, const Dx10Header& dx10, std::uint64_t slices_held) {
    const std::uint64_t count = std::max(dx10.array_size, 1U);
    if (header.pixel_format.four_cc != four_cc("DX10")) {
        const int faces = std::popcount(header.caps2 & Header::caps2_faces);
        return faces == 0 ? cube_faces : faces;
    }
    return count % cube_faces == 0 && slices_held == count ? count : count * cube_faces;
}

/// Old writers pad rows to 4 bytes. Others state such a pitch without padding, so the size must agree too.
bool has_padded_rows(const Header& header, const Contents& contents, std::uint64_t bytes_held) {
    const ResourceDesc& desc = contents.info.desc;
    return !is_block_compressed(contents.texels.format) && desc.mips == 1 &&
           header.pitch == round_up<std::size_t>(contents.pitch(0), 4) &&
           bytes_held == std::uint64_t{header.pitch} * desc.height * desc.layers * desc.samples;
}

/// Fills in layers and samples. The extent and the mips are known and within our limits.
Result<void> count_slices(const Header& header, const Dx10Header& dx10, std::uint64_t bytes_held, Contents& contents) {
    FileInfo& info = contents.info;
    if ((dx10.flags & Dx10Header::cube) != 0 || (header.caps2 & Header::caps2_cube) != 0) {
        info.desc.layers = header_int(count_faces(header, dx10, bytes_held / contents.image_offset(1, 0)));
        info.notes.emplace_back("The faces of this cube map are shown as layers: +X, -X, +Y, -Y, +Z, -Z.");
        return {};
    }
    info.desc.layers = header_int(std::max(dx10.array_size, 1U));
    if (header.record.tag == SampleRecord::ours && !is_block_compressed(info.stored_format)) {
        return apply_record(header.record, info);
    }
    if (info.desc.layers % 2 == 0 && info.desc.mips == 1 && dx10.dimension != Dx10Header::texture_1d &&
        !is_block_compressed(info.stored_format)) {
        info.sample_count = SampleCount::unknown;
        info.likely_samples = likely_samples(info.desc.layers);
    }
    return {};
}

Result<Contents> describe(const Header& header, const Dx10Header& dx10, const Source& source) {
    Contents contents;
    FileInfo& info = contents.info;
    const bool extended = header.pixel_format.four_cc == four_cc("DX10");
    const auto texels = extended ? dx10_texels(dx10.format) : legacy_texels(header.pixel_format, info.notes);
    SAMPLESCOPE_CHECK(texels);
    contents.texels = *texels;
    contents.offset = sizeof(Header) + (extended ? sizeof(Dx10Header) : 0);
    info.stored_format = texels->format;
    info.positions = SamplePositions::standard(1);
    info.desc = {.format = is_block_compressed(texels->format) ? format_info(texels->format).decoded : texels->format,
                 .width = header_int(header.width),
                 .height = dx10.dimension == Dx10Header::texture_1d ? 1 : header_int(header.height),
                 .mips = header_int(std::max(header.mips, 1U))};
    if (is_block_compressed(texels->format)) {
        info.notes.push_back(
            fmt::format("{} is decoded to {}.", format_name(texels->format), format_name(info.desc.format)));
    }
    if (extended ? dx10.dimension == Dx10Header::texture_3d : (header.caps2 & Header::caps2_volume) != 0) {
        describe_volume(header, contents);
        return contents;
    }
    const std::uint64_t bytes_held = source.size() - contents.offset;
    return validate(info.desc, no_budget)
        .and_then([&] { return count_slices(header, dx10, bytes_held, contents); })
        .transform([&] {
            contents.row_alignment = !extended && has_padded_rows(header, contents, bytes_held) ? 4 : 1;
            return std::move(contents);
        });
}

}  // namespace

std::size_t Contents::pitch(int mip) const {
    const std::size_t width = mip_extent(info.desc.width, mip);
    const std::size_t across = is_block_compressed(texels.format) ? (width + 3) / 4 : width;
    return round_up<std::size_t>(across * texels.bytes, row_alignment);
}

std::uint64_t Contents::image_bytes(int mip) const {
    const std::uint64_t height = mip_extent(info.desc.height, mip);
    return pitch(mip) * (is_block_compressed(texels.format) ? (height + 3) / 4 : height);
}

std::uint64_t Contents::image_offset(int slice, int mip) const {
    const auto mips_before = [&](int end) {
        std::uint64_t bytes = 0;
        for (int level = 0; level < end; ++level) {
            bytes += image_bytes(level) * mip_extent(volume_depth, level);
        }
        return bytes;
    };
    if (volume_depth > 0) {
        return mips_before(mip) + (image_bytes(mip) * (slice * mip_extent(volume_depth, mip) / volume_depth));
    }
    return (mips_before(info.desc.mips) * slice) + mips_before(mip);
}

std::uint64_t Contents::total_bytes() const {
    const int last_mip = info.desc.mips - 1;
    return image_offset((info.desc.layers * info.desc.samples) - 1, last_mip) + image_bytes(last_mip);
}

Result<Contents> read_header(const Source& source, const LoadOptions& options) {
    auto header = source.read_as<Header>(0);
    SAMPLESCOPE_CHECK(header);
    if (header->size != Header{}.size) {
        return damaged(fmt::format("its DDS header gives its own size as {} instead of 124", header->size));
    }
    if ((header->pixel_format.flags & PixelFormat::has_four_cc) == 0) {
        header->pixel_format.four_cc = 0;
    }
    const auto dx10 =
        header->pixel_format.four_cc == four_cc("DX10") ? source.read_as<Dx10Header>(sizeof(Header)) : Dx10Header{};
    auto contents = dx10.and_then([&](const Dx10Header& extension) { return describe(*header, extension, source); });
    if (!contents) {
        return contents;
    }
    return settle_info(std::move(contents->info), options)
        .and_then([&](FileInfo info) {
            contents->info = std::move(info);
            return source.require(contents->offset, contents->total_bytes());
        })
        .transform([&] { return *std::move(contents); });
}

}  // namespace samplescope::dds
