// The document's call, written so that it can be pasted into a program or a shell. Both need a source.
#pragma once

#include "model/document/document.h"

namespace samplescope::app {

[[nodiscard]] Result<std::string> call_as_cpp(const Document& document);

/// For a POSIX shell, with the commands that make its inputs where no file holds them as they are.
[[nodiscard]] Result<std::string> call_as_command_line(const Document& document);

}  // namespace samplescope::app
