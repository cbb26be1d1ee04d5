#pragma once

#include "model/document/surface.h"

namespace samplescope::app {

/// Colour is looked at through the call's format, which may differ from the resource's within its family.
[[nodiscard]] Image viewed_as(const Image& image, std::optional<Format> format);

/// The whole subresource of `source` under a call's format and mode. Filters can be cancelled midway.
[[nodiscard]] Result<Image> resolve_whole(const Resource& source, ResolveRegion call, Engine engine,
                                          std::uint64_t memory_budget, const Progress& progress);

}  // namespace samplescope::app
