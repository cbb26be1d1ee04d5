#include "model/session/surface_files.h"

#include "model/work/engines.h"

#include <samplescope/compression.h>
#include <samplescope/files.h>

#include <fmt/format.h>

#include <array>
#include <fstream>

namespace samplescope::app {
namespace {

/// Maps the progress of one step to its share of the whole.
Progress part_of(const Progress& whole, double start, double share) {
    return [=](double fraction) { return !whole || whole(start + (fraction * share)); };
}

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
    std::unique_lock<std::recursive_mutex> gl_lock;
    const auto use_gl = [&] {
        gl_lock = lock_gl_loading();
        return use_thread_gl();
    };
    LoadOptions options{.samples = origin.samples,
                        .memory_budget = memory_budget,
                        .use_gl = use_gl,
                        .progress = part_of(progress, 0, 0.6)};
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
        resource = compress(*resource, part_of(progress, 0.6, 0.4));
    }
    if (!resource) {
        return std::unexpected(resource.error());
    }
    surface.resource = share(*std::move(resource));
    surface.file = std::move(loaded->info);
    return surface;
}

std::filesystem::path free_name_beside(const std::filesystem::path& workspace) {
    for (int number = 1;; ++number) {
        std::filesystem::path name = workspace;
        name.replace_extension(fmt::format(".{}.surface", number));
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
            return name;
        }
    }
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

bool is_workspace_file(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return false;
    }
    std::array<char, 64> start{};
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
    return starts_like_workspace({start.data(), start.size()});
}

Workspace workspace_of(const Document& document) {
    Workspace workspace{
        .call = document.call, .panes = document.panes, .explained = document.explained, .view = document.view};
    for (const Surface& surface : document.surfaces) {
        workspace.surfaces.push_back({surface.id, surface.name, surface.origin});
    }
    return workspace;
}

Result<OpenedWorkspace> open_workspace(const std::filesystem::path& path, std::uint64_t memory_budget,
                                       const Progress& progress) {
    const Result<std::string> text = read_file(path, max_workspace_bytes);
    if (!text) {
        return std::unexpected(text.error());
    }
    const Result<Workspace> workspace = parse_workspace(*text, path.parent_path());
    if (!workspace) {
        return fail(workspace.error().code, fmt::format("{}: {}", to_utf8(path), workspace.error().message));
    }
    OpenedWorkspace opened;
    Document& document = opened.document;
    document.call = workspace->call;
    document.panes = workspace->panes;
    document.explained = workspace->explained;
    document.view = workspace->view;
    const double share = 1.0 / static_cast<double>(std::max<std::size_t>(workspace->surfaces.size(), 1));
    for (double start = 0; const WorkspaceSurface& wanted : workspace->surfaces) {
        Result<Surface> surface = open_surface(wanted.origin, memory_budget, part_of(progress, start, share));
        start += share;
        if (!surface) {
            opened.missing.push_back(surface.error().message);
            continue;
        }
        surface->id = wanted.id;
        if (!wanted.name.empty()) {
            surface->name = wanted.name;
        }
        document.surfaces.push_back(*std::move(surface));
    }
    if (document.surfaces.empty() && !opened.missing.empty()) {
        return fail(ErrorCode::bad_file, fmt::format("No surface of {} opens. {}", to_utf8(path), opened.missing[0]));
    }
    normalise(document);
    return opened;
}

Result<std::vector<Surface>> save_workspace(const std::filesystem::path& path, Document document) {
    std::vector<Surface> saved;
    for (Surface& surface : document.surfaces) {
        if (surface.edited) {
            surface.origin = {.files = {free_name_beside(path)}};
            if (const Result<Warnings> written = save_file(surface.origin.files[0], *surface.resource); !written) {
                return std::unexpected(written.error());
            }
            surface.edited = false;
            surface.stamps = file_stamps(surface.origin);
            saved.push_back(surface);
        }
    }
    return write_file_atomically(path, workspace_text(workspace_of(document), path.parent_path())).transform([&] {
        return saved;
    });
}

}  // namespace samplescope::app
