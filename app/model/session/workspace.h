// The .samplescope file: versioned JSON with the surfaces' origins, the call, the panes and the view.
#pragma once

#include "model/document/settings.h"

#include <string_view>

namespace samplescope::app {

inline constexpr int workspace_version = 1;
inline constexpr std::string_view workspace_extension = ".samplescope";
inline constexpr std::uint64_t max_workspace_bytes = 1 << 20;

struct WorkspaceSurface {
    SurfaceId id = no_surface;
    std::string name;
    Origin origin;

    bool operator==(const WorkspaceSurface&) const = default;
};

struct Workspace {
    std::vector<WorkspaceSurface> surfaces;
    Call call;
    std::vector<Pane> panes;
    SurfaceId explained = no_surface;
    View view;

    bool operator==(const Workspace&) const = default;
};

/// Safe on untrusted text, and touches no file. Relative paths are taken from `folder`. A missing key keeps
/// its default, and an unknown one is ignored.
[[nodiscard]] Result<Workspace> parse_workspace(std::string_view text, const std::filesystem::path& folder = {});

/// Paths are written relative to `folder`.
[[nodiscard]] std::string workspace_text(const Workspace& workspace, const std::filesystem::path& folder = {});

/// True for text that opens as a JSON object does, which no surface's file does.
[[nodiscard]] bool starts_like_workspace(std::string_view text);

}  // namespace samplescope::app
