#pragma once

#include "model/document/edits.h"

#include <span>

namespace samplescope::app {

/// Runs the document's call for real and saves what `request` asks for. Refuses a path that an open surface
/// was read from. A file of one image gets the one on show, and the warnings say what the file type could not hold.
[[nodiscard]] Result<Warnings> export_file(const Document& document, const Export& request, std::uint64_t memory_budget,
                                           const Progress& progress);

/// Refuses a path that leads to one of the inputs, or to a file that an open surface was read from.
[[nodiscard]] Result<void> check_not_an_input(std::span<const std::filesystem::path> inputs,
                                              const std::filesystem::path& path);
[[nodiscard]] Result<void> check_not_an_input(const Document& document, const std::filesystem::path& path);

/// True for the name of a PNG or EXR file. DDS and .surface keep every sample and subresource.
[[nodiscard]] bool holds_one_image(const std::filesystem::path& path);

}  // namespace samplescope::app
