#include "model/session/surface_files.h"

#include "model/work/engines.h"
#include "model/work/progress.h"

#include <samplescope/compression.h>
#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app {
namespace {

Result<Surface> draw_scene(const Origin& origin, std::uint64_t memory_budget, const Progress& progress) {
    SceneOptions options{
        .width = origin.scene_size.width, .height = origin.scene_size.height, .memory_budget = memory_budget};
    options.samples = origin.samples.value_or(options.samples);
    options.format = origin.format.value_or(options.format);
    const ResourceDesc desc{options.format, options.width, options.height, options.samples};
    if (const Result<void> valid = validate(desc, memory_budget); !valid) {
        return std::unexpected(valid.error());
    }
    if (origin.pattern) {
        options.positions = positions_of(*origin.pattern, options.samples);
    }
    return render_scene(origin.scene, options, progress).transform([&](Resource resource) {
        const char* holds = resource.info(0).aspect == Aspect::color ? "colour" : "depth";
        return Surface{.name = fmt::format("{} {}", origin.scene, holds),
                       .origin = origin,
                       .resource = share(std::move(resource))};
    });
}

Result<Surface> load_surface(const Origin& origin, std::uint64_t memory_budget, const Progress& progress) {
    Surface surface{.name = to_utf8(origin.files.front().filename()), .origin = origin, .stamps = file_stamps(origin)};
    LoadOptions options{.samples = origin.samples,
                        .memory_budget = memory_budget,
                        .use_gl = use_thread_gl,
                        .progress = step_of(progress, 0, 2)};
    if (origin.files.size() > 1) {
        surface.name += fmt::format(" + {}", origin.files.size() - 1);
    } else if (!origin.samples && !origin.grid) {
        const Result<FileInfo> info = probe_file(origin.files.front(), options);
        surface.count_is_guess = info && info->sample_count == SampleCount::unknown;
        if (surface.count_is_guess) {
            options.samples = info->likely_samples;
        }
    }
    const bool renamed = renames_format(origin);
    Result<LoadedFile> loaded =
        assemble_files(origin.files, {.grid = origin.grid, .format = renamed ? std::nullopt : origin.format}, options);
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    Result<Resource> resource = std::move(loaded->resource);
    const int samples = resource->desc().samples;
    if (origin.pattern) {
        resource->set_positions(positions_of(*origin.pattern, samples));
    }
    if (renamed) {
        resource = resource->reinterpreted(*origin.format);
    }
    // A .surface file has its own compression state, which must stay as it was saved.
    if (resource && loaded->info.type != FileType::surface &&
        (samples > 1 || resource->info(0).aspect != Aspect::color)) {
        resource = compress(*resource, step_of(progress, 1, 2));
    }
    if (!resource) {
        return std::unexpected(resource.error());
    }
    surface.resource = share(*std::move(resource));
    surface.file = std::move(loaded->info);
    return surface;
}

}  // namespace

Result<Surface> open_surface(const Origin& origin, std::uint64_t memory_budget, const Progress& progress) {
    return origin.files.empty() ? draw_scene(origin, memory_budget, progress)
                                : load_surface(origin, memory_budget, progress);
}

bool renames_format(const Origin& origin) {
    if (!origin.format || origin.files.size() != 1 || origin.grid) {
        return false;
    }
    const Result<FileInfo> info = probe_file(origin.files.front());
    return info && (info->type == FileType::dds || info->type == FileType::surface) &&
           format_info(info->desc.format).family == format_info(*origin.format).family;
}

FileStamps file_stamps(const Origin& origin) {
    FileStamps stamps;
    for (const std::filesystem::path& file : origin.files) {
        std::error_code ignored;
        stamps.push_back(std::filesystem::last_write_time(file, ignored));
    }
    return stamps;
}

}  // namespace samplescope::app
