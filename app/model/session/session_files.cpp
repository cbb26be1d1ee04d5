// The session's edits that read and write files.
#include "model/session/export.h"
#include "model/session/session.h"
#include "model/session/surface_files.h"
#include "model/session/workspace_files.h"

#include <samplescope/files.h>

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app {
namespace {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    return error ? path : absolute.lexically_normal();
}

std::string name_of(const Origin& origin) {
    return origin.files.empty() ? origin.scene : to_utf8(origin.files.front().filename());
}

/// `--samples` is for files whose slices may be samples; it says nothing about a result that lies beside them.
std::vector<Origin> origins_of(const std::vector<fs::path>& files, const Origin& settings) {
    std::vector<Origin> origins;
    for (const fs::path& file : files) {
        Origin origin = settings;
        origin.files = {file};
        if (settings.samples && files.size() > 1) {
            const Result<FileInfo> info = probe_file(file);
            if (info && (info->sample_count != SampleCount::unknown || info->desc.layers % *settings.samples != 0)) {
                origin.samples = info->sample_count == SampleCount::unknown ? std::optional(1) : std::nullopt;
            }
        }
        origins.push_back(std::move(origin));
    }
    const bool file_for_each_sample =
        std::ssize(files) > 1 && settings.samples == std::ssize(files) &&
        std::ranges::all_of(origins, [&](const Origin& origin) { return origin.samples != settings.samples; });
    if (file_for_each_sample) {
        origins = {{.files = files, .pattern = settings.pattern}};
    }
    return origins;
}

}  // namespace

void Session::start(const std::vector<fs::path>& files, std::optional<int> samples, std::optional<Pattern> pattern) {
    if (files.empty()) {
        carry_out(open_scene({.scene = std::string(default_scene), .samples = samples, .pattern = pattern}));
    } else {
        open_files(files, {.samples = samples, .pattern = pattern});
    }
}

void Session::carry_out(const OpenFiles& open) {
    open_files(open.paths, {});
}

void Session::open_files(const std::vector<fs::path>& paths, const Origin& settings) {
    std::vector<fs::path> surfaces;
    for (const fs::path& path : paths) {
        if (is_workspace_file(path)) {
            open_workspace_file(absolute_path(path));
        } else {
            surfaces.push_back(absolute_path(path));
        }
    }
    if (!surfaces.empty()) {
        carry_out(OpenOrigins{origins_of(surfaces, settings)});
    }
}

void Session::carry_out(const OpenOrigins& open) {
    start_task("Opening " + name_of(open.origins.front()),
               [this, open](const Progress& progress) -> Result<Completion> {
                   std::vector<Surface> opened;
                   Warnings errors;
                   for (double done = 0; const Origin& origin : open.origins) {
                       const auto count = static_cast<double>(open.origins.size());
                       Result<Surface> surface = open_surface(origin, memory_budget_, step_of(progress, done, count));
                       if (!progress(++done / count)) {
                           return cancellation();
                       }
                       if (surface) {
                           opened.push_back(*std::move(surface));
                       } else {
                           errors.push_back(surface.error().message);
                       }
                   }
                   return [this, opened, errors, replaces = open.replaces]() mutable {
                       for (const std::string& error : errors) {
                           carry_out(Notice{Notice::Level::error, error});
                       }
                       for (Surface& surface : opened) {
                           surface.id = ++last_id_;
                           if (surface.origin.files.size() == 1) {
                               recent_.add(surface.origin.files.front());
                           }
                       }
                       carry_out(Change{[&](Document& document) {
                           add_surfaces(document, opened);
                           std::erase_if(document.surfaces, [&](const Surface& surface) {
                               return errors.empty() && std::ranges::contains(replaces, surface.id);
                           });
                       }});
                   };
               });
}

void Session::carry_out(const Reopen& reopen) {
    start_task("Opening " + name_of(reopen.origin), [this, reopen](const Progress& progress) {
        return open_surface(reopen.origin, memory_budget_, progress).transform([&](Surface surface) -> Completion {
            surface.id = reopen.surface;
            return
                [this, surface] { carry_out(Change{[&](Document& document) { replace_surface(document, surface); }}); };
        });
    });
}

bool Session::watch_files() {
    bool any = false;
    for (const Surface& surface : document_.surfaces) {
        const FileStamps now = file_stamps(surface.origin);
        Watch& watch = watches_[surface.id];
        const bool settled = std::exchange(watch.seen, now) == now;
        const bool present = !std::ranges::contains(now, fs::file_time_type::min());
        if (!settled || !present || now == surface.stamps || now == watch.tried) {
            continue;
        }
        watch.tried = now;
        any = true;
        if (surface.edited) {
            carry_out(Notice{Notice::Level::warning,
                             fmt::format("{} has changed on disk. Ctrl+R reloads it, in place of the applied results.",
                                         surface.name)});
        } else {
            carry_out(Reopen{surface.id, surface.origin});
        }
    }
    return any;
}

void Session::open_workspace_file(const fs::path& path) {
    start_task("Opening " + to_utf8(path.filename()), [this, path](const Progress& progress) -> Result<Completion> {
        Result<OpenedWorkspace> opened = open_workspace(path, memory_budget_, progress);
        if (!progress(1)) {
            return cancellation();
        }
        return opened.transform([&](const OpenedWorkspace& workspace) -> Completion {
            return [this, path, workspace] {
                // A save must not quietly drop the surfaces that are missing today, so it will ask for a name.
                workspaces_.push_back(
                    {workspace.missing.empty() ? path : fs::path(), workspace_of(workspace.document)});
                carry_out(Change{[&](Document& document) {
                    document = workspace.document;
                    document.workspace = static_cast<int>(workspaces_.size()) - 1;
                }});
                for (const Surface& surface : document_.surfaces) {
                    last_id_ = std::max(last_id_, surface.id);
                }
                recent_.add(path);
                if (!workspace.missing.empty()) {
                    report("The workspace opened without some of its surfaces.", workspace.missing);
                }
            };
        });
    });
}

void Session::carry_out(const SaveWorkspace& save) {
    const fs::path path = absolute_path(save.path);
    start_saving(path, [this, path, then = document_](const Progress&) {
        return check_not_an_input(then, path)
            .and_then([&] { return save_workspace(path, then); })
            .transform([&](const std::vector<Surface>& saved) -> Completion {
                return [this, path, saved, as_saved = then]() mutable {
                    for (const Surface& surface : saved) {
                        replace_surface(as_saved, surface);
                        if (const Surface* now = document_.find(surface.id); now && now->resource == surface.resource) {
                            replace_surface(document_, surface);
                        }
                    }
                    workspaces_[as_saved.workspace] = {path, workspace_of(as_saved)};
                    recent_.add(path);
                    report("Saved " + to_utf8(path), {});
                };
            });
    });
}

void Session::carry_out(const Export& request) {
    if (document_.source() == nullptr) {
        return;
    }
    start_saving(request.path, [this, request, then = document_](const Progress& p) {
        return export_file(then, request, memory_budget_, p).transform([&](const Warnings& warnings) -> Completion {
            return [this, path = request.path, warnings] { report("Saved " + to_utf8(path), warnings); };
        });
    });
}

void Session::carry_out(const SavePicture& picture) {
    start_saving(picture.path, [this, picture, then = document_](const Progress&) {
        return check_not_an_input(then, picture.path)
            .and_then([&] { return save_picture(picture.path, picture.size.width, picture.size.height, picture.rgba); })
            .transform(
                [&]() -> Completion { return [this, path = picture.path] { report("Saved " + to_utf8(path), {}); }; });
    });
}

}  // namespace samplescope::app
