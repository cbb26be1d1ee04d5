// The real captures that the program's tests open.
#pragma once

#include "support/support.h"

#include <samplescope/files.h>
#include <samplescope/io.h>

namespace samplescope::test {

/// The absolute path of a file under tests/data/renderdoc, as a word for the command line.
[[nodiscard]] inline std::string capture(std::string_view name) {
    return to_utf8(std::filesystem::absolute(data_path("renderdoc") / name));
}

/// The same for a file in its dds folder, as a path.
[[nodiscard]] inline std::filesystem::path capture_path(std::string_view name) {
    return path_from_utf8(capture("dds")) / name;
}

[[nodiscard]] inline Resource load(const std::filesystem::path& path, std::optional<int> samples = {}) {
    return must(load_file(path, {.samples = samples})).resource;
}

}  // namespace samplescope::test
