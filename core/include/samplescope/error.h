#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace samplescope {

enum class ErrorCode : std::uint8_t {
    invalid_argument,
    illegal_call,  ///< The API that we implement forbids it.
    unsupported,
    over_limit,
    bad_file,
    io,
    opengl,
    out_of_memory,
    cancelled,
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message;  ///< For users: the cause with its actual numbers, then how to mend it.
    int message_id = 0;   ///< The D3D12_MESSAGE_ID that matches a refused resolve, or 0.
};

template <class T>
using Result = std::expected<T, Error>;

/// Things that users should know about work that succeeded.
using Warnings = std::vector<std::string>;

/// Told the fraction done, possibly from several threads at once; returns false to cancel. May be empty.
using Progress = std::function<bool(double)>;

[[nodiscard]] inline std::unexpected<Error> fail(ErrorCode code, std::string message) {
    return std::unexpected(Error{.code = code, .message = std::move(message)});
}

}  // namespace samplescope
