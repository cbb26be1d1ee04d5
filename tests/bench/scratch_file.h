#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <random>

namespace samplescope::bench {

/// A file in the temporary folder that is removed again.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view extension)
        : path_(std::filesystem::temp_directory_path() /
                fmt::format("samplescope-bench-{}{}", std::random_device{}(), extension)) {}
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace samplescope::bench
