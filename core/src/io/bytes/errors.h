// The refusals that several containers share. Each message comes after a file's name and a colon.
#pragma once

#include "base/check.h"
#include "base/memory_guard.h"
#include "base/steps.h"

#include <samplescope/files.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace samplescope {

/// Runs work that returns a `Result`, and starts its error, a failed allocation included, with a file's name.
template <class Work>
[[nodiscard]] auto about_file(const std::filesystem::path& path, Work&& work) {
    return guard_memory(std::forward<Work>(work)).transform_error([&](Error error) {
        error.message = to_utf8(path) + ": " + error.message;
        return error;
    });
}

/// Why the last call of the C library on this thread failed.
[[nodiscard]] inline std::string last_system_error() {
    return std::generic_category().message(errno == 0 ? EIO : errno);
}

[[nodiscard]] inline std::unexpected<Error> cannot_write(const std::string& cause) {
    return fail(ErrorCode::io, "cannot be written: " + cause + ".");
}

[[nodiscard]] inline std::unexpected<Error> damaged(const std::string& evidence) {
    return fail(ErrorCode::bad_file, "the file is damaged: " + evidence + ".");
}

[[nodiscard]] inline std::unexpected<Error> cut_off(std::uint64_t size, std::uint64_t needed) {
    return fail(ErrorCode::bad_file, "the file is cut off: it has " + std::to_string(size) +
                                         " bytes and needs at least " + std::to_string(needed) +
                                         ". Save or copy it again.");
}

}  // namespace samplescope
