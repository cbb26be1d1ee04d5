// The two ways in which the command line shows the inspector.
#pragma once

#include "model/document/pattern.h"
#include "model/size.h"

#include <samplescope/resource.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace samplescope::app {

inline constexpr Size smallest_window{640, 360};

struct WindowOptions {
    /// Surfaces and workspaces. With none, a built-in scene opens.
    std::vector<std::filesystem::path> files;
    std::optional<int> samples{};
    std::optional<Pattern> pattern{};
    std::uint64_t memory_budget = default_memory_budget;
    int width = 1440;  ///< Before scaling.
    int height = 860;
    std::optional<float> scale{};  ///< 2 is 200%. The monitor's by default, and 1 for a screenshot.
};

/// Returns when the window is closed. A file that does not open is reported in the window.
[[nodiscard]] Result<void> run_window(const WindowOptions& options);

/// Saves a picture of the window once its work is done. Needs no display, and fails if a file does not open.
[[nodiscard]] Result<Warnings> save_screenshot(const WindowOptions& options, const std::filesystem::path& output);

}  // namespace samplescope::app
