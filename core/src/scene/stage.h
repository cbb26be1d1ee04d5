#pragma once

#include "scene/raster/rasteriser.h"

#include <optional>

namespace samplescope {

[[nodiscard]] Result<Resource> make_target(const SceneOptions& options);

/// A target that is cleared for a frame. Colour comes with the depth buffer that the frame needs.
class Stage {
public:
    [[nodiscard]] static Result<Stage> prepare(const Frame& frame, Resource target);

    [[nodiscard]] bool is_depth() const { return target_.info(0).aspect == Aspect::depth; }
    [[nodiscard]] Attachments planes();
    [[nodiscard]] Resource target() && { return std::move(target_); }

private:
    explicit Stage(Resource target) : target_(std::move(target)) {}

    Resource target_;
    std::optional<Resource> depth_;
};

}  // namespace samplescope
