// The one image of a resource that a PNG or EXR file holds.
#pragma once

#include "io/bytes/platform.h"

#include <samplescope/io.h>

namespace samplescope {

struct ImageChoice {
    int subresource = 0;
    int sample = 0;
    SubresourceInfo info;
};

/// Checks the caller's choice, and warns of images that are left out unasked. `with_stencil` says that the
/// file keeps stencil beside depth.
[[nodiscard]] Result<ImageChoice> choose_image(const Resource& resource, const SaveOptions& options, bool with_stencil,
                                               Warnings& warnings);

/// The image as tightly packed rows of `format`. Warnings of what was lost call that format `target`.
[[nodiscard]] Result<ImageBuffer> flatten(const Resource& resource, const ImageChoice& image, Format format,
                                          std::string_view target, Warnings& warnings);

}  // namespace samplescope
