#pragma once

#include "cli/command.h"

#include <string>
#include <vector>

namespace samplescope::app::cli {

/// The options that every command takes.
[[nodiscard]] std::vector<Parameter> common_parameters();

struct Invocation {
    Command command;
    std::vector<std::string> words;  ///< Without the command's name.
};

/// The first word that is neither an option nor its value names the command; otherwise the window is meant.
/// A list that the shell split at its spaces, as in `--rect 13, 10, 42, 31`, becomes one word again.
[[nodiscard]] Invocation find_invocation(const std::vector<std::string>& words);

}  // namespace samplescope::app::cli
