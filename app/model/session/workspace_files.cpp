#include "model/session/workspace_files.h"

#include "model/session/surface_files.h"
#include "model/work/progress.h"

#include <samplescope/files.h>

#include <fmt/format.h>

#include <array>
#include <fstream>

namespace samplescope::app {
namespace {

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
    const auto count = static_cast<double>(workspace->surfaces.size());
    for (double index = 0; const WorkspaceSurface& wanted : workspace->surfaces) {
        Result<Surface> surface = open_surface(wanted.origin, memory_budget, step_of(progress, index++, count));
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
