#include "base/memory_guard.h"
#include "scene/raster/rasteriser.h"

#include <fmt/format.h>

namespace samplescope {
namespace {

Result<void> check_target(const Resource* target, int subresource, Aspect aspect) {
    if (target == nullptr) {
        return {};
    }
    const std::string_view role = aspect == Aspect::color ? "colour" : "depth";
    if (subresource < 0 || subresource >= target->subresource_count()) {
        return fail(ErrorCode::invalid_argument, fmt::format("The {} target has subresources 0 to {}, not {}.", role,
                                                             target->subresource_count() - 1, subresource));
    }
    if (target->info(subresource).aspect != aspect) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("Subresource {} of the {} target ({}) holds no {}.", subresource, role,
                                format_name(target->desc().format), role));
    }
    return {};
}

Result<void> check_pair(const DrawTargets& targets) {
    if (targets.color == nullptr || targets.depth == nullptr) {
        return {};
    }
    const PlaneShape& color = targets.color->plane(targets.color_subresource).shape();
    const PlaneShape& depth = targets.depth->plane(targets.depth_subresource).shape();
    if (color.bounds() != depth.bounds() || color.samples != depth.samples) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The colour target is {}x{} at {}x and the depth target {}x{} at {}x. They must agree.",
                                color.width, color.height, color.samples, depth.width, depth.height, depth.samples));
    }
    if (color.positions != depth.positions) {
        return fail(ErrorCode::invalid_argument, "The colour and depth targets must have the same sample positions.");
    }
    return {};
}

Plane* settled(Resource& resource, int subresource) {
    Plane& plane = resource.plane(subresource);
    plane.settle();
    return &plane;
}

/// Draws into copies, which replace the targets once nothing can fail any more.
Result<void> draw_checked(const DrawTargets& targets, std::span<const Triangle> triangles) {
    std::optional<Resource> color;
    std::optional<Resource> depth;
    Attachments planes;
    if (targets.color != nullptr) {
        planes.color = settled(color.emplace(*targets.color), targets.color_subresource);
    }
    if (targets.depth != nullptr) {
        planes.depth = settled(depth.emplace(*targets.depth), targets.depth_subresource);
        if (format_info(depth->desc().format).planes() == 2) {
            const SubresourceInfo info = depth->info(targets.depth_subresource);
            planes.stencil = settled(*depth, depth->subresource(info.mip, info.layer, 1));
        }
    }
    const Frame frame{.depth_test = targets.depth_test,
                      .batches = {{.triangles = {triangles.begin(), triangles.end()}}}};
    return draw_frame(frame, planes, true).transform([&] {
        if (color) {
            *targets.color = *std::move(color);
        }
        if (depth) {
            *targets.depth = *std::move(depth);
        }
    });
}

}  // namespace

Result<void> draw_triangles(const DrawTargets& targets, std::span<const Triangle> triangles) {
    if (targets.color == nullptr && targets.depth == nullptr) {
        return fail(ErrorCode::invalid_argument, "Drawing needs a colour target, a depth target or both.");
    }
    return check_target(targets.color, targets.color_subresource, Aspect::color)
        .and_then([&] { return check_target(targets.depth, targets.depth_subresource, Aspect::depth); })
        .and_then([&] { return check_pair(targets); })
        .and_then([&] { return guard_memory([&] { return draw_checked(targets, triangles); }); });
}

}  // namespace samplescope
