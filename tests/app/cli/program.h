// Runs the real program, which the environment variable SAMPLESCOPE_PROGRAM names, as users do.
#pragma once

#include "app/captures.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace samplescope::test {

struct Outcome {
    int exit_code = 0;
    std::string out;
    std::string err;
};

/// Runs without a display, in `folder`. `shell_setup` is a shell command to run first, such as a ulimit.
[[nodiscard]] Outcome run_program(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                                  const std::string& shell_setup = "true");

/// Expects exit code 0, and gives what was printed.
std::string run_ok(const ScratchFolder& folder, const std::vector<std::string>& arguments);

/// Adds --json, expects the exit code, and gives the object that was printed.
[[nodiscard]] nlohmann::json run_json(const ScratchFolder& folder, std::vector<std::string> arguments,
                                      int exit_code = 0);

/// Expects exit code 2, one line on standard error, nothing on standard output and no change to `folder`.
/// Gives that line.
[[nodiscard]] std::string run_refused(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                                      const std::string& shell_setup = "true");

}  // namespace samplescope::test
