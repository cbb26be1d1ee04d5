// From what a header says to what the caller gets: sample counts, patterns and limits.
#include "base/check.h"
#include "io/bytes/errors.h"
#include "io/containers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace samplescope {
namespace {

constexpr std::string_view export_recipe =
    "To get the samples out of RenderDoc, save the texture as DDS with \"Map Samples as Array Slices\" and "
    "\"Export All Slices\".";

Result<void> apply_sample_count(FileInfo& info, int samples) {
    ResourceDesc& desc = info.desc;
    const auto refuse = [&](std::string_view cause) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("cannot be read with a sample count of {}: {}", samples, cause));
    };
    if (!is_sample_count(samples)) {
        return refuse("the count must be 1, 2, 4, 8 or 16.");
    }
    if (samples == desc.samples) {
        if (info.sample_count == SampleCount::unknown) {
            info.sample_count = SampleCount::given;
        }
        return {};
    }
    if (desc.samples > 1 || info.type == FileType::surface) {
        return refuse(fmt::format("the file records a count of {}.", desc.samples));
    }
    if (info.stored_format != desc.format) {
        return refuse(
            fmt::format("{} is block-compressed, and such textures have no samples.", format_name(info.stored_format)));
    }
    if (desc.layers == 1) {
        return refuse(fmt::format("it holds only one slice. {}", export_recipe));
    }
    if (desc.mips > 1) {
        return refuse(fmt::format("it has {} mips, and a multisampled surface has one.", desc.mips));
    }
    if (desc.layers % samples != 0) {
        return refuse(fmt::format("its {} slices are not a multiple of {}.", desc.layers, samples));
    }
    desc.layers /= samples;
    desc.samples = samples;
    info.sample_count = SampleCount::given;
    info.positions = SamplePositions::standard(samples);
    return {};
}

}  // namespace

int header_int(std::uint64_t number) {
    return static_cast<int>(std::min<std::uint64_t>(number, std::numeric_limits<int>::max()));
}

Result<void> check_positions(const SamplePositions& positions, int samples) {
    for (const auto& pixel : positions.quad) {
        for (int sample = 0; sample < max_samples; ++sample) {
            const int reach = sample < samples ? 8 : 0;
            if (std::abs(pixel[sample].x) > reach || std::abs(pixel[sample].y) > reach) {
                return damaged(fmt::format("sample {} has an impossible position", sample));
            }
        }
    }
    return {};
}

Result<FileInfo> settle_info(FileInfo info, const LoadOptions& options) {
    if (options.samples) {
        SAMPLESCOPE_CHECK(apply_sample_count(info, *options.samples));
    }
    SAMPLESCOPE_CHECK(validate(info.desc, options.memory_budget));
    const int samples = info.desc.samples;
    if (options.pattern) {
        info.positions = *options.pattern == SamplePattern::flipped ? SamplePositions::flipped(samples)
                                                                    : SamplePositions::standard(samples);
    }
    if (info.sample_count != SampleCount::unknown) {
        info.likely_samples = samples;
    }
    return info;
}

Result<FileInfo> settle_image_info(FileType type, Format format, std::uint64_t width, std::uint64_t height,
                                   const LoadOptions& options) {
    return settle_info({.type = type,
                        .desc = {.format = format, .width = header_int(width), .height = header_int(height)},
                        .stored_format = format,
                        .positions = SamplePositions::standard(1)},
                       options);
}

Result<LoadedFile> single_image(FileInfo info, const SharedBytes& rows, const LoadOptions& options) {
    return Resource::create(info.desc, options.memory_budget).transform([&](Resource resource) {
        resource.borrow(0, rows.bytes, rows.owner);
        return LoadedFile{std::move(resource), std::move(info)};
    });
}

std::string sample_advice(const FileInfo& info) {
    if (info.sample_count == SampleCount::unknown) {
        return fmt::format(
            "The file has {} slices and does not say whether they are samples or layers. The likely "
            "sample count is {}.",
            info.desc.layers, info.likely_samples);
    }
    if (info.sample_count == SampleCount::single && info.stored_format == info.desc.format) {
        return fmt::format("The file is single-sampled. {}", export_recipe);
    }
    return {};
}

Result<void> check_sample_source(const FileInfo& info) {
    if (info.stored_format != info.desc.format) {
        return fail(ErrorCode::illegal_call,
                    fmt::format("The source is {}. Block compression is another thing than multisampling or "
                                "render-target compression: such a texture has no samples to resolve and no metadata "
                                "to decompress. It can be viewed, and converted to decode it.",
                                format_name(info.stored_format)));
    }
    if (info.sample_count == SampleCount::unknown) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} Give it with --samples {}, or --samples 1 for a plain array.", sample_advice(info),
                                info.likely_samples));
    }
    return {};
}

}  // namespace samplescope
