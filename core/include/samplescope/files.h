// Whole files and their names, whatever they hold.
#pragma once

#include <samplescope/error.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace samplescope {

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);

/// Refuses a file of more than `max_bytes` without reading it.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// Writes a temporary file beside `path` and renames it once it is complete, so a refusal, a full disk or a
/// kill leaves the old file as it was. One that replaces an old file is flushed to the disk first. A symbolic link
/// is followed, and an old file's permissions are kept. `write` need not check the stream.
[[nodiscard]] Result<void> write_file_atomically(const std::filesystem::path& path,
                                                 const std::function<Result<void>(std::ostream&)>& write);

[[nodiscard]] Result<void> write_file_atomically(const std::filesystem::path& path, std::string_view contents);

}  // namespace samplescope
