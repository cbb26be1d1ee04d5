// The rules of DecompressResource.
#include "ops/decompress_plan.h"

#include "ops/checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace samplescope {
namespace {

using enum DecompressFlags;

DecompressFlags common(DecompressFlags a, DecompressFlags b) {
    return static_cast<DecompressFlags>(std::to_underlying(a) & std::to_underlying(b));
}

DecompressFlags flags_of(Aspect aspect) {
    return aspect == Aspect::color ? clear | fmask | expand_color : aspect == Aspect::depth ? depth : stencil;
}

int count_per_plane(const Resource& resource) {
    return resource.desc().mips * resource.desc().layers;
}

Result<void> check_all_subresources(const Resource& dst, const Resource& src, const DecompressRegion& call) {
    if (call.src_subresource != call.dst_subresource) {
        return refuse(MessageId::none,
                      "\"All subresources\" is given on one side only. Give it for both source and destination.");
    }
    if (call.src_rect || call.dst_point) {
        return refuse(MessageId::none,
                      "\"All subresources\" takes no rect and no point. Leave them out, or name one subresource.");
    }
    if (src.desc().mips != dst.desc().mips || src.desc().layers != dst.desc().layers) {
        return refuse(
            MessageId::none,
            fmt::format(
                "\"All subresources\" pairs them by index, but mips x layers is {} x {} in the source and {} x {} "
                "in the destination. Name one subresource on each side.",
                src.desc().mips, src.desc().layers, dst.desc().mips, dst.desc().layers));
    }
    return {};
}

Result<void> check_resources(const Resource& dst, const Resource& src, const DecompressRegion& call) {
    if (common(call.flags, all) != call.flags) {
        return refuse(MessageId::none, fmt::format("The flags {:#x} have undefined bits. Use only those of {:#x}.",
                                                   std::to_underlying(call.flags), std::to_underlying(all)));
    }
    if (call.src_subresource == all_subresources || call.dst_subresource == all_subresources) {
        SAMPLESCOPE_CHECK(check_all_subresources(dst, src, call));
    } else {
        SAMPLESCOPE_CHECK(check_index(src, call.src_subresource, "source"));
        SAMPLESCOPE_CHECK(check_index(dst, call.dst_subresource, "destination"));
    }
    if (call.format) {
        SAMPLESCOPE_CHECK(check_typed(*call.format, src, 0));
        SAMPLESCOPE_CHECK(check_family(*call.format, src, "source"));
    }
    SAMPLESCOPE_CHECK(check_family(call.format.value_or(src.desc().format), dst, "destination"));
    if (src.desc().samples != dst.desc().samples) {
        return refuse(
            MessageId::none,
            fmt::format("Decompression keeps every sample, but the source has {} and the destination {}. Use a "
                        "destination with {}.",
                        src.desc().samples, dst.desc().samples, src.desc().samples));
    }
    return {};
}

/// Adds the steps for the planes of one mip and layer. Returns the flags that stop short of the destination.
Result<DecompressFlags> plan_pair(const Resource& dst, int dst_index, const Resource& src, int src_index,
                                  const DecompressRegion& call, DecompressPlan& plan) {
    const SubresourceInfo source = src.info(src_index);
    const Rect rect = call.src_rect.value_or(source.bounds());
    const Point at = call.dst_point.value_or(rect.corner());
    SAMPLESCOPE_CHECK(check_source_rect(rect, source));
    SAMPLESCOPE_CHECK(check_landing(rect, at, dst.info(dst_index)));
    if (at != rect.corner() && !has(common(call.flags, flags_of(source.aspect)), expand_color)) {
        return refuse(MessageId::none,
                      fmt::format("The point {} shifts the rect {}, which only colour expansion may do. Use the point "
                                  "{}, or a DECOMPRESS resolve, which copies to any point.",
                                  to_string(at), to_string(rect), to_string(rect.corner())));
    }
    const bool same_subresource = &dst == &src && dst_index == src_index;
    if (same_subresource) {
        SAMPLESCOPE_CHECK(check_disjoint(rect, at));
    }
    DecompressFlags source_only = none;
    if (rect.empty()) {
        plan.warnings.push_back(empty_rect_warning(rect));
        return source_only;
    }
    for (int plane = 0; plane < format_info(src.desc().format).planes(); ++plane) {
        DecompressStep step{src_index + (plane * count_per_plane(src)), dst_index + (plane * count_per_plane(dst)),
                            rect, at};
        step.in_source = common(call.flags, flags_of(src.info(step.src_subresource).aspect));
        if (!same_subresource || at != rect.corner()) {
            step.copies = has(step.in_source, expand_color | depth);
            if (step.copies) {
                // The source gets the steps before an expansion but keeps its slots, and depth stays compressed.
                step.in_source = has(step.in_source, expand_color) ? fmask : none;
            } else {
                source_only = source_only | step.in_source;
            }
        }
        plan.steps.push_back(step);
    }
    return source_only;
}

}  // namespace

Result<DecompressPlan> plan_decompress(const Resource& dst, const Resource& src, const DecompressRegion& call) {
    SAMPLESCOPE_CHECK(check_resources(dst, src, call));
    const bool every = call.src_subresource == all_subresources;
    DecompressPlan plan;
    DecompressFlags source_only = none;
    for (int i = 0; i < (every ? count_per_plane(src) : 1); ++i) {
        const Result<DecompressFlags> stopped =
            plan_pair(dst, every ? i : call.dst_subresource % count_per_plane(dst), src,
                      every ? i : call.src_subresource % count_per_plane(src), call, plan);
        SAMPLESCOPE_CHECK(stopped);
        source_only = source_only | *stopped;
    }
    if (source_only != none) {
        plan.warnings.push_back(
            fmt::format("Decompressing {} updates the source alone: only expand-color and depth reach another "
                        "destination.",
                        fmt::join(flag_names(source_only), " and ")));
    }
    const Aspect aspect = src.info(0).aspect;
    if (!has(call.flags, flags_of(aspect) | flags_of(src.info(src.subresource_count() - 1).aspect))) {
        plan.warnings.push_back(fmt::format("None of the flags applies to this {} surface, so nothing is done.",
                                            aspect == Aspect::color ? "colour" : "depth"));
    }
    return plan;
}

}  // namespace samplescope
