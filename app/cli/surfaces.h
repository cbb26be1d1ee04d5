// Opening and saving surfaces under the options that every command takes. Failures throw a `Refusal`.
#pragma once

#include "cli/command.h"
#include "model/document/pattern.h"

#include <samplescope/io.h>

#include <cstdint>
#include <filesystem>
#include <span>

namespace samplescope::app::cli {

/// What `--samples` means for a file that does not record its sample count.
enum class SampleUse : std::uint8_t {
    needed,    ///< It holds. Without it, a file whose slices may be samples is refused with the likely value.
    optional,  ///< It holds. Without it, slices are layers.
    ignored,   ///< The file is a result or a destination, and its slices are layers.
};

/// --positions.
[[nodiscard]] std::optional<Pattern> chosen_pattern(const Arguments& arguments);

/// --samples, --positions and --memory-budget. Files are mapped, and OpenGL starts only for BC1 to BC7.
[[nodiscard]] LoadOptions load_options(const Arguments& arguments);

/// As `check_sample_source`, naming the file.
void require_sample_source(const std::filesystem::path& path, const FileInfo& info);

/// The resource may borrow the mapped file.
[[nodiscard]] Resource open_surface(const Arguments& arguments, const std::filesystem::path& path, SampleUse use,
                                    Warnings& warnings);

/// -o OUT, under the name "--output".
[[nodiscard]] Parameter output_parameter();

/// Refuses an output whose type is unknown, whose folder is missing, or that is one of the inputs.
/// Call it before the work.
void check_output(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

/// Writes atomically, in the type that the extension names. PNG and EXR get `subresource` alone.
void save_surface(const Resource& resource, const std::filesystem::path& path, Warnings& warnings, int subresource = 0);

/// "64x48 4x R8G8B8A8_UNORM", with layers and mips where there are several.
[[nodiscard]] std::string shape_text(const ResourceDesc& desc);

/// `width`, `height`, `format`, `samples`, `layers` and `mips`.
[[nodiscard]] Json::Object shape_json(const ResourceDesc& desc);

/// Starts a report with the name and shape of the surface that was written.
void report_output(Report& report, const std::filesystem::path& path, const Resource& resource);

}  // namespace samplescope::app::cli
