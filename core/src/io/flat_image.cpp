#include "io/flat_image.h"

#include "base/check.h"
#include "base/steps.h"
#include "convert/texel_converter.h"
#include "resource/limits.h"
#include "resource/plane.h"

#include <fmt/format.h>

namespace samplescope {

Result<ImageChoice> choose_image(const Resource& resource, const SaveOptions& options, bool with_stencil,
                                 Warnings& warnings) {
    const ResourceDesc& desc = resource.desc();
    const int subresource = options.subresource.value_or(0);
    const int sample = options.sample.value_or(0);
    SAMPLESCOPE_CHECK(check_subresource(resource, subresource));
    if (sample < 0 || sample >= desc.samples) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("there is no sample {}: the last is {}.", sample, desc.samples - 1));
    }
    if (!options.subresource && desc.layers * desc.mips > 1) {
        warnings.push_back(fmt::format("Only subresource 0 of {} was written: the file holds one image. DDS keeps all.",
                                       resource.subresource_count()));
    } else if (!options.subresource && !with_stencil && resource.subresource_count() == 2) {
        warnings.emplace_back("Stencil was lost: only depth was written. EXR and DDS keep both.");
    }
    if (!options.sample && desc.samples > 1) {
        warnings.push_back(
            fmt::format("Only sample 0 of {} was written: the file holds one image. DDS keeps all.", desc.samples));
    }
    return ImageChoice{subresource, sample, resource.info(subresource)};
}

Result<ImageBuffer> flatten(const Resource& resource, const ImageChoice& image, Format format, std::string_view target,
                            Warnings& warnings) {
    const TexelLayout& layout = format_info(format).layout;
    const std::size_t pitch = static_cast<std::size_t>(image.info.width) * layout.bytes;
    ImageBuffer rows(pitch * image.info.height);
    TexelConverter converter(image.info.layout, layout);
    resource.plane(image.subresource).settle();
    const auto convert_strip = [&](std::size_t strip) {
        std::vector<std::byte> scratch;
        const int top = static_cast<int>(strip) * tile_size;
        for (int y = top; y < std::min(top + tile_size, image.info.height); ++y) {
            converter.convert(resource.row(image.subresource, image.sample, y, scratch), &rows.bytes()[y * pitch]);
        }
        return Result<void>{};
    };
    return for_each_step(tiles_over(image.info.height), convert_strip).transform([&] {
        converter.add_warnings(target, warnings);
        return std::move(rows);
    });
}

}  // namespace samplescope
