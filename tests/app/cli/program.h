// Runs the real program, which the environment variable SAMPLESCOPE_PROGRAM names, as users do.
#pragma once

#include "support/support.h"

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

/// Expects exit code 2, one line on standard error, nothing on standard output and no change to `folder`.
/// Gives that line.
[[nodiscard]] std::string run_refused(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                                      const std::string& shell_setup = "true");

/// The path of a file under tests/data/renderdoc.
[[nodiscard]] std::string capture(std::string_view name);

}  // namespace samplescope::test
