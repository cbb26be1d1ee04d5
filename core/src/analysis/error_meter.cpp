#include "analysis/error_meter.h"

#include "format/layouts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace samplescope {
namespace {

bool counts_as_integer(const TexelLayout& layout) {
    return layout.is_integer() || without_srgb(layout).type == NumberType::unorm;
}

/// Orders formats so that the lower can be the common scale: fixed point before float, then by bits.
std::pair<int, int> fineness(const TexelLayout& layout) {
    return {is_float(layout) ? 1 : 0, layout.bits[0]};
}

ErrorPlan plan_for(const SubresourceInfo& a, const SubresourceInfo& b) {
    ErrorPlan plan{.layouts = {a.layout, b.layout}, .coarse = fineness(b.layout) < fineness(a.layout) ? 1 : 0};
    if (!is_float(a.layout) && !is_float(b.layout)) {
        plan.layouts = {without_srgb(a.layout), without_srgb(b.layout)};
    }
    const auto a_bits = rgba_bits(a.layout);
    const auto b_bits = rgba_bits(b.layout);
    const bool both_color = a.aspect == Aspect::color && b.aspect == Aspect::color;
    const bool padded = a.layout.channels.contains('X') || b.layout.channels.contains('X');
    plan.convert = plan.layouts[0].type != plan.layouts[1].type;
    for (int c = 0; c < 4; ++c) {
        if (a_bits[c] != 0 && b_bits[c] != 0) {
            plan.roles[c] = ChannelRole::shared;
            plan.convert |= a_bits[c] != b_bits[c];
        } else if (a_bits[c] != b_bits[c] && both_color && (c != alpha || !padded)) {
            plan.roles[c] = ChannelRole::spare;
        }
    }
    // An integer is its own code at any width, and a PNG holds it as a UNORM code.
    if ((a.layout.is_integer() || b.layout.is_integer()) && counts_as_integer(a.layout) &&
        counts_as_integer(b.layout)) {
        plan.convert = false;
    }
    return plan;
}

}  // namespace

ErrorMeter::ErrorMeter(const SubresourceInfo& a, const SubresourceInfo& b)
    : views_{a.view, b.view}, plan_(plan_for(a, b)) {
    const TexelLayout& coarse = plan_.layouts[plan_.coarse];
    for (int c = 0; c < 4; ++c) {
        if (plan_.roles[c] == ChannelRole::shared) {
            const double peak = is_float(coarse) ? 1 : largest_code(coarse.type, rgba_bits(coarse)[c]);
            weights_[c] = 1 / (peak * peak);
        }
    }
}

bool ErrorMeter::has_nan() const {
    return is_float(plan_.layouts[plan_.coarse]);
}

double ErrorMeter::squared_error(const BlockErrors& errors) const {
    return std::inner_product(weights_.begin(), weights_.end(), errors.squares.begin(), 0.0);
}

int ErrorMeter::channel_count() const {
    return static_cast<int>(std::ranges::count(plan_.roles, ChannelRole::shared));
}

Warnings ErrorMeter::notes() const {
    const int fine = 1 - plan_.coarse;
    const std::string coarse_name = format_name(views_[plan_.coarse]);
    const std::string fine_name = format_name(views_[fine]);
    Warnings notes;
    if (plan_.convert) {
        const bool clamps = is_float(plan_.layouts[fine]) && !has_nan();
        notes.push_back(fmt::format("{} is {} to {}, whose codes are counted.", fine_name,
                                    clamps ? "clamped and rounded" : "rounded", coarse_name));
    }
    const auto tag_ignored = [&](int side) {
        return plan_.layouts[side].type != format_info(views_[side]).layout.type;
    };
    if (tag_ignored(0) != tag_ignored(1)) {
        notes.emplace_back("Only one picture is tagged as sRGB, so the stored codes are compared.");
    }
    if (std::ranges::contains(plan_.roles, ChannelRole::spare)) {
        notes.push_back(fmt::format("{} and {} have different channels; a missing one reads as 0, or 1 for alpha.",
                                    coarse_name, fine_name));
    }
    return notes;
}

}  // namespace samplescope
