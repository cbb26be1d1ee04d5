#pragma once

#include "model/document/edits.h"

namespace samplescope::app {

/// Runs the document's call for real and saves what `request` asks for. Refuses a path that an open surface
/// was read from. The warnings say what the file type could not hold.
[[nodiscard]] Result<Warnings> export_file(const Document& document, const Export& request, std::uint64_t memory_budget,
                                           const Progress& progress);

/// Refuses a path that an open surface was read from.
[[nodiscard]] Result<void> check_not_an_input(const Document& document, const std::filesystem::path& path);

}  // namespace samplescope::app
