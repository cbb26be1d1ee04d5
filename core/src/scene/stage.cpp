#include "scene/stage.h"

#include "base/check.h"
#include "resource/limits.h"

#include <samplescope/compression.h>

#include <algorithm>

namespace samplescope {
namespace {

/// Clears colour to the frame's own, depth to 1 and stencil to 0.
Result<void> clear_for(const Frame& frame, Resource& target) {
    for (int subresource = 0; subresource < target.subresource_count(); ++subresource) {
        const SubresourceInfo info = target.info(subresource);
        Value value{info.aspect == Aspect::depth ? 1.0 : 0.0};
        if (info.aspect == Aspect::color) {
            std::ranges::copy(frame.clear_color, value.begin());
        }
        SAMPLESCOPE_CHECK(clear(target, subresource, encode_texel(info.layout, value)));
    }
    return {};
}

}  // namespace

Result<Resource> make_target(const SceneOptions& options) {
    const bool is_color = format_info(options.format).kind == FormatKind::color;
    auto target = Resource::create({.format = options.format,
                                    .width = options.width,
                                    .height = options.height,
                                    .samples = options.samples,
                                    .bind = is_color ? Bind::render_target : Bind::depth_stencil,
                                    .no_compression = options.no_compression},
                                   options.memory_budget);
    if (target && options.positions) {
        target->set_positions(*options.positions);
    }
    return target;
}

Result<Stage> Stage::prepare(const Frame& frame, Resource target) {
    Stage stage(std::move(target));
    SAMPLESCOPE_CHECK(clear_for(frame, stage.target_));
    if (stage.is_depth() || frame.depth_test == DepthTest::always) {
        return stage;
    }
    const ResourceDesc& desc = stage.target_.desc();
    return make_target({.width = desc.width,
                        .height = desc.height,
                        .samples = desc.samples,
                        .format = Format::d32_float,
                        .positions = stage.target_.positions(),
                        .memory_budget = no_budget})
        .and_then([&](Resource depth) { return clear_for(frame, stage.depth_.emplace(std::move(depth))); })
        .transform([&] { return std::move(stage); });
}

Attachments Stage::planes() {
    if (is_depth()) {
        return {.depth = &target_.plane(0), .stencil = target_.subresource_count() > 1 ? &target_.plane(1) : nullptr};
    }
    return {.color = &target_.plane(0), .depth = depth_ ? &depth_->plane(0) : nullptr};
}

}  // namespace samplescope
