#pragma once

namespace samplescope::app::cli {

/// Runs the command that `main`'s arguments name, prints its report or its one message, and returns the exit code.
[[nodiscard]] int run_command_line(int argc, char** argv);

}  // namespace samplescope::app::cli
