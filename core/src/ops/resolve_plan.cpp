// The rules of ResolveSubresourceRegion, in the order of docs/resolve.md.
#include "ops/resolve_plan.h"

#include "format/layouts.h"
#include "ops/checks.h"
#include "ops/kernels.h"

#include <fmt/format.h>

namespace samplescope {
namespace {

Reduction reduction_of(ResolveMode mode) {
    switch (mode) {
        case ResolveMode::decompress: return Reduction::copy_samples;
        case ResolveMode::min: return Reduction::min;
        case ResolveMode::max: return Reduction::max;
        case ResolveMode::average:
        case ResolveMode::average_of_codes: return Reduction::average;
        case ResolveMode::sample0: return Reduction::sample0;
        case ResolveMode::karis: return Reduction::karis;
        case ResolveMode::lottes: return Reduction::lottes;
        default: return Reduction::kernel;
    }
}

Result<void> check_mode(ResolveMode mode) {
    if (mode == ResolveMode::encode_sampler_feedback || mode == ResolveMode::decode_sampler_feedback) {
        return fail(
            ErrorCode::unsupported,
            fmt::format("{}_SAMPLER_FEEDBACK is not supported: it transcodes texture-streaming maps and involves "
                        "no samples. Use DECOMPRESS, MIN, MAX or AVERAGE.",
                        mode == ResolveMode::encode_sampler_feedback ? "ENCODE" : "DECODE"));
    }
    if (find_mode(mode) == nullptr) {
        return refuse(MessageId::none,
                      fmt::format("{} is not a resolve mode. Use DECOMPRESS (0), MIN (1), MAX (2) or AVERAGE (3).",
                                  std::to_underlying(mode)));
    }
    return {};
}

class Planner {
public:
    Planner(const Resource* dst, const Resource& src, const ResolveRegion& call)
        : dst_(dst),
          src_(src),
          call_(call),
          source_(src.info(call.src_subresource)),
          mode_(*find_mode(call.mode)),
          format_(call.format.value_or(own_format())) {}

    Result<ResolvePlan> plan() && {
        plan_.rect = call_.src_rect.value_or(source_.bounds());
        plan_.reduction = reduction_of(call_.mode);
        SAMPLESCOPE_CHECK(check_formats());
        SAMPLESCOPE_CHECK(check_planes());
        plan_.layout = plane_layout(format_, source_.plane);
        SAMPLESCOPE_CHECK(check_mode_of_format());
        SAMPLESCOPE_CHECK(check_sample_counts());
        SAMPLESCOPE_CHECK(check_region());
        if (call_.mode == ResolveMode::average_of_codes) {
            plan_.layout = without_srgb(plan_.layout);
        }
        if (plan_.reduction == Reduction::kernel) {
            Result<Kernel> kernel = make_kernel(call_.mode, call_.diameter, src_.positions(), src_.desc().samples);
            SAMPLESCOPE_CHECK(kernel);
            plan_.kernel = *std::move(kernel);
        }
        if (source_.aspect == Aspect::depth && call_.positions && *call_.positions != src_.positions()) {
            plan_.warnings.emplace_back(
                "The depth was drawn with other sample positions. A GPU may give wrong depths here; "
                "these are the values as drawn.");
        }
        return std::move(plan_);
    }

private:
    /// A typeless colour source takes its type from the destination where that has one.
    [[nodiscard]] Format own_format() const {
        const FormatInfo& own = format_info(src_.desc().format);
        if (source_.aspect != Aspect::color) {
            return default_view(own.family, source_.plane);
        }
        const bool borrows =
            own.is_typeless() && dst_ != nullptr && format_info(dst_->desc().format).family == own.family;
        return borrows ? dst_->desc().format : own.format;
    }

    /// What the documentation forbids but the runtime lets through.
    Result<void> tolerate(MessageId id, std::string message) {
        if (call_.strict) {
            return refuse(id, std::move(message));
        }
        plan_.warnings.push_back(std::move(message));
        return {};
    }

    Result<void> check_formats() {
        SAMPLESCOPE_CHECK(check_typed(format_, src_, source_.plane));
        SAMPLESCOPE_CHECK(check_family(format_, src_, "source"));
        if (dst_ != nullptr) {
            SAMPLESCOPE_CHECK(check_family(format_, *dst_, "destination"));
        }
        for (const Resource* resource : {&src_, dst_}) {
            const FormatInfo& own = format_info(resource != nullptr ? resource->desc().format : format_);
            if (own.planes() == 1 && !own.is_typeless() && own.layout != format_info(format_).layout) {
                return tolerate(MessageId::invalid_format,
                                fmt::format("The {} is {}, but the call reads it as {}. Direct3D documents only the "
                                            "resource's own format here; to mix types, make it {}.",
                                            resource == &src_ ? "source" : "destination", own.name,
                                            format_name(format_), format_name(own.family)));
            }
        }
        return {};
    }

    [[nodiscard]] Result<void> check_planes() const {
        const FormatKind kind = format_info(format_).kind;
        const int other_plane = 1 - source_.plane;
        if (kind == (source_.plane == 0 ? FormatKind::stencil_view : FormatKind::depth_view)) {
            return refuse(
                MessageId::invalid_format,
                fmt::format("{} reads {}, but subresource {} is the {} plane. Use the format {}, or subresource {}.",
                            format_name(format_), aspect_name(other_plane == 0 ? Aspect::depth : Aspect::stencil),
                            call_.src_subresource, aspect_name(source_.aspect), format_name(source_.view),
                            src_.subresource(source_.mip, source_.layer, other_plane)));
        }
        if (dst_ == nullptr) {
            return {};
        }
        if (const SubresourceInfo target = dst_->info(call_.dst_subresource); target.plane != source_.plane) {
            return refuse(
                MessageId::resource_mismatch,
                fmt::format("Source subresource {} is {}, but destination subresource {} is {}. Use destination "
                            "subresource {}.",
                            call_.src_subresource, aspect_name(source_.aspect), call_.dst_subresource,
                            aspect_name(target.aspect), dst_->subresource(target.mip, target.layer, source_.plane)));
        }
        return {};
    }

    [[nodiscard]] Result<void> check_mode_of_format() const {
        if (plan_.reduction < Reduction::average) {
            return {};
        }
        if (plan_.layout.is_integer()) {
            return refuse(
                MessageId::invalid_format,
                fmt::format("The mode {} cannot blend {} ({}). Use min, max or sample0.", mode_.name,
                            source_.aspect == Aspect::stencil ? "stencil" : "integers", format_name(format_)));
        }
        if (format_info(format_).kind == FormatKind::depth_stencil || format_ == Format::d16_unorm) {
            return refuse(MessageId::invalid_format,
                          fmt::format("{} cannot be the format of an averaging resolve. Use {}.", format_name(format_),
                                      format_name(default_view(format_info(format_).family, 0))));
        }
        if (mode_.kind == ModeKind::tone_weighted && source_.aspect != Aspect::color) {
            return refuse(
                MessageId::invalid_format,
                fmt::format("The mode {} weights by brightness, which depth does not have. Use min, max, average "
                            "or sample0.",
                            mode_.name));
        }
        return {};
    }

    [[nodiscard]] Result<void> check_sample_counts() const {
        const int from = src_.desc().samples;
        const bool copies = plan_.reduction == Reduction::copy_samples;
        if (!copies && from == 1) {
            return refuse(
                MessageId::invalid_sample_count,
                fmt::format("The source has 1 sample, so {} has nothing to resolve. Use a multisampled source, or "
                            "decompress to copy.",
                            mode_.name));
        }
        if (dst_ == nullptr || dst_->desc().samples == (copies ? from : 1)) {
            return {};
        }
        const int to = dst_->desc().samples;
        return refuse(
            MessageId::invalid_sample_count,
            copies ? fmt::format("Decompress keeps every sample, but the source has {} and the destination {}. Use "
                                 "a destination with {}.",
                                 from, to, from)
                   : fmt::format("The destination has {} samples, but {} writes one. Use a single-sampled "
                                 "destination.",
                                 to, mode_.name));
    }

    Result<void> check_region() {
        const Rect& rect = plan_.rect;
        SAMPLESCOPE_CHECK(check_source_rect(rect, source_));
        if (dst_ == nullptr) {
            return {};
        }
        SAMPLESCOPE_CHECK(check_landing(rect, call_.dst_point, dst_->info(call_.dst_subresource)));
        if (rect.empty()) {
            plan_.warnings.push_back(empty_rect_warning(rect));
        }
        const bool same_subresource = call_.dst_subresource == call_.src_subresource;
        if (dst_ != &src_ || (same_subresource && call_.dst_point == rect.corner())) {
            return {};
        }
        if (same_subresource) {
            SAMPLESCOPE_CHECK(check_disjoint(rect, call_.dst_point));
        }
        return tolerate(
            MessageId::invalid_rect,
            fmt::format("Direct3D documents one resource on both sides only in place: subresource {} at {},{}.",
                        call_.src_subresource, rect.left, rect.top));
    }

    const Resource* dst_;
    const Resource& src_;
    const ResolveRegion& call_;
    SubresourceInfo source_;
    const ModeInfo& mode_;
    Format format_;
    ResolvePlan plan_;
};

}  // namespace

Result<ResolvePlan> plan_resolve(const Resource* dst, const Resource& src, const ResolveRegion& call) {
    SAMPLESCOPE_CHECK(check_mode(call.mode));
    SAMPLESCOPE_CHECK(check_index(src, call.src_subresource, "source"));
    if (dst != nullptr) {
        SAMPLESCOPE_CHECK(check_index(*dst, call.dst_subresource, "destination"));
    }
    return Planner(dst, src, call).plan();
}

}  // namespace samplescope
