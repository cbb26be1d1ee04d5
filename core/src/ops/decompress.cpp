#include <samplescope/compression.h>
#include <samplescope/decompress.h>

#include "base/memory_guard.h"
#include "ops/checks.h"
#include "ops/decompress_plan.h"
#include "ops/expand.h"

namespace samplescope {
namespace {

Result<void> run_step(Backend& backend, Resource& dst, Resource& src, const DecompressStep& step,
                      DecompressReport& report) {
    Plane& from = src.plane(step.src_subresource);
    Result<std::vector<Point>> touched = expand_in_place(backend, from, step.rect, step.in_source);
    SAMPLESCOPE_CHECK(touched);
    if (!touched->empty()) {
        report.source.push_back(
            {step.src_subresource, grown_to_tiles(step.rect, from.shape().bounds()), *std::move(touched)});
    }
    if (!step.copies) {
        return {};
    }
    report.wrote_destination = true;
    return run_transfer(backend, {from, dst.plane(step.dst_subresource), step.rect, step.at, Reduction::copy_samples,
                                  from.shape().layout});
}

}  // namespace

Result<DecompressReport> decompress_resource(Backend& backend, Resource& dst, Resource& src,
                                             const DecompressRegion& call) {
    return guard_memory([&] {
        return plan_decompress(dst, src, call).and_then([&](DecompressPlan plan) -> Result<DecompressReport> {
            DecompressReport report{.warnings = std::move(plan.warnings)};
            for (const DecompressStep& step : plan.steps) {
                SAMPLESCOPE_CHECK(run_step(backend, dst, src, step, report));
            }
            return report;
        });
    });
}

Result<Warnings> check_decompress(const Resource& dst, const Resource& src, const DecompressRegion& call) {
    return plan_decompress(dst, src, call).transform([](DecompressPlan plan) { return std::move(plan.warnings); });
}

DecompressFlags get_resource_compression(const Resource& resource) {
    DecompressFlags pending = DecompressFlags::none;
    for (int index = 0; index < resource.subresource_count(); ++index) {
        pending = pending | pending_work(resource.plane(index));
    }
    return pending;
}

Result<Resource> bind_for_reading(Backend& backend, Resource& resource, BindSemantics semantics) {
    if (semantics == BindSemantics::legacy) {
        SAMPLESCOPE_CHECK(decompress_resource(
            backend, resource, resource, {.dst_subresource = all_subresources, .src_subresource = all_subresources}));
    }
    return as_in_memory(resource);
}

}  // namespace samplescope
