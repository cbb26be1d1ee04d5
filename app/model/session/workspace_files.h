// From a document to a workspace on the disk, with its surfaces, and back.
#pragma once

#include "model/document/document.h"
#include "model/session/workspace.h"

namespace samplescope::app {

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
