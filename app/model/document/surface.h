// An open surface, and the samples that it shares with undo steps and background work.
#pragma once

#include "model/document/settings.h"

#include <memory>
#include <string>
#include <vector>

namespace samplescope::app {

/// Never changed once made, so the pointer identifies the samples.
using SharedResource = std::shared_ptr<const Resource>;

[[nodiscard]] inline SharedResource share(Resource resource) {
    return std::make_shared<const Resource>(std::move(resource));
}

/// One subresource of a resource, or nothing.
struct Image {
    SharedResource resource{};
    int subresource = 0;

    [[nodiscard]] explicit operator bool() const { return resource != nullptr; }
    [[nodiscard]] SubresourceInfo info() const { return resource->info(subresource); }
    [[nodiscard]] int samples() const { return resource->desc().samples; }

    bool operator==(const Image&) const = default;
};

/// True for depth, and for R32_FLOAT, as which older RenderDoc saves depth.
[[nodiscard]] inline bool holds_depth(const SubresourceInfo& info) {
    return info.aspect == Aspect::depth || info.view == Format::r32_float;
}

/// When each of a surface's files was last written; the earliest time for one that is missing.
using FileStamps = std::vector<std::filesystem::file_time_type>;

struct Surface {
    SurfaceId id = no_surface;
    std::string name;
    Origin origin;
    SharedResource resource;
    std::optional<FileInfo> file{};  ///< Nothing for a scene or a new destination.
    FileStamps stamps{};
    bool count_is_guess = false;  ///< The sample count awaits confirmation.
    bool edited = false;          ///< A call was applied, so the origin no longer gives these samples.

    [[nodiscard]] const ResourceDesc& desc() const { return resource->desc(); }

    bool operator==(const Surface& other) const {
        return id == other.id && resource == other.resource && origin == other.origin &&
               count_is_guess == other.count_is_guess;
    }
};

}  // namespace samplescope::app
