#include <samplescope/resolve.h>

#include "base/memory_guard.h"
#include "ops/checks.h"
#include "ops/expand.h"
#include "ops/resolve_plan.h"

#include <fmt/format.h>

namespace samplescope {

Result<Warnings> resolve_subresource_region(Backend& backend, Resource& dst, const Resource& src,
                                            const ResolveRegion& call) {
    return guard_memory([&] {
        return plan_resolve(&dst, src, call).and_then([&](ResolvePlan plan) -> Result<Warnings> {
            const Plane& from = src.plane(call.src_subresource);
            Plane& to = dst.plane(call.dst_subresource);
            if (&from == &to && call.dst_point == plan.rect.corner()) {
                SAMPLESCOPE_CHECK(expand_in_place(backend, to, plan.rect, DecompressFlags::all));
            } else if (!plan.rect.empty()) {
                SAMPLESCOPE_CHECK(run_transfer(backend, {from, to, plan.rect, call.dst_point, plan.reduction,
                                                         plan.layout, std::move(plan.kernel)}));
            }
            return std::move(plan.warnings);
        });
    });
}

Result<Warnings> check_resolve(const Resource& dst, const Resource& src, const ResolveRegion& call) {
    return plan_resolve(&dst, src, call).transform([](ResolvePlan plan) { return std::move(plan.warnings); });
}

Result<Resource> make_destination(const Resource& src, const ResolveRegion& call, std::uint64_t memory_budget) {
    return plan_resolve(nullptr, src, call).and_then([&](const ResolvePlan& plan) -> Result<Resource> {
        const Point at = call.dst_point;
        if (!check_landing(plan.rect, at, {.width = max_extent, .height = max_extent})) {
            return refuse(
                MessageId::invalid_rect,
                fmt::format("No destination can hold the {}x{} region at {},{}. Use a point from 0,0 to {},{}.",
                            plan.rect.width(), plan.rect.height(), at.x, at.y, max_extent - plan.rect.width(),
                            max_extent - plan.rect.height()));
        }
        // The call's own format types the result, so that a file of it shows what was computed.
        const bool retypes = call.format && src.info(0).aspect == Aspect::color;
        const bool copies = plan.reduction == Reduction::copy_samples;
        Result<Resource> dst = Resource::create({.format = retypes ? *call.format : src.desc().format,
                                                 .width = std::max(1, at.x + plan.rect.width()),
                                                 .height = std::max(1, at.y + plan.rect.height()),
                                                 .samples = copies ? src.desc().samples : 1},
                                                memory_budget);
        if (dst && copies) {
            dst->set_positions(src.positions());
        }
        return dst;
    });
}

}  // namespace samplescope
