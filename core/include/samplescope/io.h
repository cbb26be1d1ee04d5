// Surfaces in files: DDS, PNG, EXR and our own .surface. Every error message names its file.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace samplescope {

enum class FileType : std::uint8_t { dds, png, exr, surface };

/// "DDS", "PNG", "EXR" or "surface".
[[nodiscard]] std::string_view file_type_name(FileType type);

/// What is known about a file's sample count.
enum class SampleCount : std::uint8_t {
    recorded,  ///< The file states it, as ours do.
    given,     ///< The caller stated it.
    single,    ///< The file cannot hold samples: one image, mips, a cube, a volume or an odd number of slices.
    unknown,   ///< The slices may be samples or layers. They are taken as layers; see `likely_samples`.
};

struct FileInfo {
    FileType type = FileType::dds;
    /// Of the resource that the file gives. Cube faces and volume slices are layers.
    ResourceDesc desc;
    /// Differs from `desc.format` only for BC1 to BC7, which are decoded on loading.
    Format stored_format = Format::unknown;
    SampleCount sample_count = SampleCount::single;
    int likely_samples = 1;  ///< Equals `desc.samples` unless the count is unknown.
    SamplePositions positions;
    Warnings notes;  ///< How the file was read, where that is not obvious.
};

struct LoadedFile {
    Resource resource;
    FileInfo info;
};

enum class SamplePattern : std::uint8_t { standard, flipped };

struct LoadOptions {
    /// Takes array slices as samples: slice = layer * samples + sample. A count that does not divide the
    /// slices, or that contradicts a multisampled file's own, is refused.
    std::optional<int> samples{};
    /// By default what the file records, else the standard pattern.
    std::optional<SamplePattern> pattern{};
    /// Borrows the file's pages instead of copying them. This is for short-lived programs: if another
    /// program cuts the file while the resource lives, the process dies. Saving over it here is safe.
    bool map_file = false;
    std::uint64_t memory_budget = default_memory_budget;
    /// Called, on the calling thread, only for BC1 to BC7. It makes an OpenGL context current.
    std::function<Result<GlLoader>()> use_gl{};
    Progress progress{};
};

/// What `load_file` would find, from the headers and the file's size alone. Needs no OpenGL.
[[nodiscard]] Result<FileInfo> probe_file(const std::filesystem::path& path, const LoadOptions& options = {});

/// The type comes from the content. A file past our limits is refused before any large allocation.
[[nodiscard]] Result<LoadedFile> load_file(const std::filesystem::path& path, const LoadOptions& options = {});

/// As `load_file`, from bytes that are not kept. Safe on untrusted bytes.
[[nodiscard]] Result<LoadedFile> load_bytes(std::span<const std::byte> bytes, const LoadOptions& options = {});

struct Grid {
    int columns = 1;
    int rows = 1;

    bool operator==(const Grid&) const = default;
};

/// Takes "CxR", with any spaces.
[[nodiscard]] Result<Grid> parse_grid(std::string_view text);

struct AssembleOptions {
    /// Cuts the one file into cells, row by row, which become samples. `LoadOptions::samples` groups them
    /// into layers. Empty spare cells are dropped.
    std::optional<Grid> grid{};
    /// The surface's format, reached as by `convert_format`. By default the files' own.
    std::optional<Format> format{};
};

/// Builds one surface from a file for each sample, from a grid, or from one whole file. Files count in the
/// order given, except that alphabetical order becomes numerical order: s2 comes before s10.
[[nodiscard]] Result<LoadedFile> assemble_files(std::span<const std::filesystem::path> paths,
                                                const AssembleOptions& assemble, const LoadOptions& options = {});

/// For a file that gave no samples, what to do about it: how to export them, or which count is likely.
/// Empty where the count is recorded or given.
[[nodiscard]] std::string sample_advice(const FileInfo& info);

/// Refuses, as the source of a resolve or a decompress, block-compressed data and an unknown sample count.
[[nodiscard]] Result<void> check_sample_source(const FileInfo& info);

/// The type that an extension asks for, in any letter case.
[[nodiscard]] Result<FileType> file_type_for(const std::filesystem::path& path);

struct SaveOptions {
    /// PNG and EXR hold one image: by default subresource 0 and sample 0, with a warning that more exist.
    std::optional<int> subresource{};
    std::optional<int> sample{};
    /// False for an array whose `SampleCount` is unknown, so that a DDS copy does not claim to know it.
    bool record_sample_count = true;
    Progress progress{};
};

/// Writes atomically, in the type that the extension names. DDS and .surface keep every sample exactly;
/// for PNG and EXR the warnings say what was lost.
[[nodiscard]] Result<Warnings> save_file(const std::filesystem::path& path, const Resource& resource,
                                         const SaveOptions& options = {});

/// Saves tightly packed RGBA8 rows, top row first, as a PNG: for screenshots and sheets.
[[nodiscard]] Result<void> save_picture(const std::filesystem::path& path, int width, int height,
                                        std::span<const std::byte> rgba);

}  // namespace samplescope
