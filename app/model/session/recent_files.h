#pragma once

#include <filesystem>
#include <vector>

namespace samplescope::app {

/// The files that were last opened, newest first.
class RecentFiles {
public:
    /// Reads and keeps the list in `store`, a path to a line. An empty path keeps nothing.
    explicit RecentFiles(std::filesystem::path store);

    void add(const std::filesystem::path& file);
    [[nodiscard]] const std::vector<std::filesystem::path>& list() const { return list_; }

    /// In the user's configuration folder; empty where there is none.
    [[nodiscard]] static std::filesystem::path usual_store();

private:
    std::filesystem::path store_;
    std::vector<std::filesystem::path> list_;
};

}  // namespace samplescope::app
