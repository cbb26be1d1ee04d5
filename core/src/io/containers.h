// What each file type provides. io.cpp picks among them.
#pragma once

#include "io/bytes/source.h"

#include <samplescope/io.h>

#include <iosfwd>

namespace samplescope {

/// Applies the caller's sample count and pattern to what a header says, and checks the limits.
[[nodiscard]] Result<FileInfo> settle_info(FileInfo info, const LoadOptions& options);

/// `settle_info` for a file of one image.
[[nodiscard]] Result<FileInfo> settle_image_info(FileType type, Format format, std::uint64_t width,
                                                 std::uint64_t height, const LoadOptions& options);

/// A header's unsigned number as an int. It saturates, so that a refusal still has a large number to show.
[[nodiscard]] int header_int(std::uint64_t number);

/// Refuses positions that lie outside their pixel, or past the sample count, as damage.
[[nodiscard]] Result<void> check_positions(const SamplePositions& positions, int samples);

/// A file of one image, whose tightly packed rows are borrowed.
[[nodiscard]] Result<LoadedFile> single_image(FileInfo info, const SharedBytes& rows, const LoadOptions& options);

[[nodiscard]] Result<FileInfo> probe_dds(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<LoadedFile> load_dds(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<Warnings> save_dds(std::ostream& out, const Resource& resource, const SaveOptions& options);

[[nodiscard]] Result<FileInfo> probe_png(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<LoadedFile> load_png(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<Warnings> save_png(std::ostream& out, const Resource& resource, const SaveOptions& options);

[[nodiscard]] Result<FileInfo> probe_exr(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<LoadedFile> load_exr(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<Warnings> save_exr(std::ostream& out, const Resource& resource, const SaveOptions& options);

[[nodiscard]] Result<FileInfo> probe_surface(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<LoadedFile> load_surface(const Source& source, const LoadOptions& options);
[[nodiscard]] Result<Warnings> save_surface(std::ostream& out, const Resource& resource, const SaveOptions& options);

}  // namespace samplescope
