// New resources from the samples of others. Results are plain: they carry no compression state.
#pragma once

#include <samplescope/resource.h>

#include <cstdint>
#include <optional>

namespace samplescope {

/// The same slices under another sample count, where slice = layer * samples + sample; 1 gives a plain
/// array. The result has the standard positions. A freshly loaded colour DDS is regrouped without a copy.
[[nodiscard]] Result<Resource> regroup_slices(const Resource& resource, int samples);

/// Every sample of a rect of one subresource, by default all of it, as a resource of one layer and one mip.
/// Depth and stencil stay together, so the plane's number is its index in the result.
[[nodiscard]] Result<Resource> crop(const Resource& resource, int subresource, std::optional<Rect> rect = std::nullopt);

struct Converted {
    Resource resource;
    Warnings warnings;  ///< What was lost.
};

/// Every sample in another format.
/// - A typeless format only renames the bits of its family. A mere renaming keeps the compression state.
/// - The sRGB curve applies to and from floats only. Between UNORM and sRGB the codes stay, since files
///   often lose that tag.
/// - Between UNORM and integers, the code is the integer.
/// - Depth is red and stencil / 255 is green, as in RenderDoc's EXR files.
[[nodiscard]] Result<Converted> convert_format(const Resource& resource, Format format,
                                               std::uint64_t memory_budget = default_memory_budget);

}  // namespace samplescope
