#include "model/session/recent_files.h"

#include <samplescope/files.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <tuple>

namespace samplescope::app {
namespace {

constexpr std::size_t max_recent = 10;

}  // namespace

RecentFiles::RecentFiles(std::filesystem::path store) : store_(std::move(store)) {
    std::ifstream lines(store_);
    for (std::string line; list_.size() < max_recent && std::getline(lines, line);) {
        list_.push_back(path_from_utf8(line));
    }
}

void RecentFiles::add(const std::filesystem::path& file) {
    std::erase(list_, file);
    list_.insert(list_.begin(), file);
    list_.resize(std::min(list_.size(), max_recent));
    if (store_.empty()) {
        return;
    }
    std::string text;
    for (const std::filesystem::path& path : list_) {
        if (const std::string line = to_utf8(path); !line.contains('\n')) {
            text += line + '\n';
        }
    }
    // The list is a convenience, so a read-only home folder is no reason to interrupt the user.
    std::error_code ignored;
    std::filesystem::create_directories(store_.parent_path(), ignored);
    std::ignore = write_file_atomically(store_, text);
}

std::filesystem::path RecentFiles::usual_store() {
    for (const auto& [variable, below] : {std::pair{"XDG_CONFIG_HOME", ""}, {"APPDATA", ""}, {"HOME", ".config"}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
            return std::filesystem::path(folder) / below / "samplescope" / "recent.txt";
        }
    }
    return {};
}

}  // namespace samplescope::app
