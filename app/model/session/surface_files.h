// Surfaces and workspaces on their way from and to the disk. These run in the background.
#pragma once

#include "model/document/document.h"
#include "model/session/workspace.h"

namespace samplescope::app {

/// Loads or draws a surface, which has no id yet. Slices that may be samples are taken as the likely count,
/// marked as a guess, and a multisampled file is compressed.
[[nodiscard]] Result<Surface> open_surface(const Origin& origin, std::uint64_t memory_budget, const Progress& progress);

/// True where the origin's format is another view of its file's own bits, so that no value is converted.
[[nodiscard]] bool renames_format(const Origin& origin);

[[nodiscard]] FileStamps file_stamps(const Origin& origin);

[[nodiscard]] bool is_workspace_file(const std::filesystem::path& path);

/// Everything of a document that a workspace holds.
[[nodiscard]] Workspace workspace_of(const Document& document);

struct OpenedWorkspace {
    Document document;
    Warnings missing;  ///< Why some of its surfaces did not open.
};

[[nodiscard]] Result<OpenedWorkspace> open_workspace(const std::filesystem::path& path, std::uint64_t memory_budget,
                                                     const Progress& progress);

/// Surfaces with applied results go to .surface files beside the workspace, under names that are still free.
/// Gives those surfaces as they are from now on: unedited, with their new files as their origins.
[[nodiscard]] Result<std::vector<Surface>> save_workspace(const std::filesystem::path& path, Document document);

}  // namespace samplescope::app
