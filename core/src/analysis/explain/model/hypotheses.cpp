// Which accounts a pair of formats allows.
#include "analysis/explain/model/model.h"

#include <algorithm>

namespace samplescope {
namespace {

bool either_is_integer(const SubresourceInfo& a, const SubresourceInfo& b) {
    return a.layout.is_integer() || b.layout.is_integer();
}

/// Adds, for each set of changes so far, a copy with one of `choices` as well.
void combine(std::vector<ColorChanges>& sets, std::initializer_list<bool ColorChanges::*> choices) {
    const std::size_t before = sets.size();
    for (const auto choice : choices) {
        for (std::size_t i = 0; i < before; ++i) {
            ColorChanges changed = sets[i];
            changed.*choice = true;
            sets.push_back(changed);
        }
    }
}

}  // namespace

int Hypothesis::change_count() const {
    const std::array changes{color.extra_srgb_encode, color.extra_srgb_decode, color.swapped_red_blue,
                             color.alpha_dropped,     color.clamped,           color.clamped_samples,
                             color.eight_bit,         color.gamma_encode,      color.gamma_decode};
    return static_cast<int>(std::ranges::count(changes, true));
}

Model::Model(const SubresourceInfo& source, int samples, const SubresourceInfo& result)
    : source_(source.layout, either_is_integer(source, result)),
      result_(result.layout, either_is_integer(source, result)),
      eight_bit_(plane_layout(Format::r8g8b8a8_unorm, 0), false),
      source_is_srgb_(source.layout.type == NumberType::srgb && !source_.layout().is_integer()),
      tone_weighted_(source.aspect == Aspect::color && !source_.layout().is_integer()),
      same_codes_(source_.layout().type == result_.layout().type && source.layout.bits == result.layout.bits) {
    // Between fixed-point formats the codes carry over, since files lose their sRGB tag.
    if (is_float(source.layout) && result.layout.type == NumberType::srgb) {
        format_encodes_ = 1;
    } else if (source_is_srgb_ && is_float(result.layout)) {
        format_encodes_ = -1;
    }
    list_hypotheses(source, samples);
}

RuleChoice Model::usual_rule() const {
    return {source_.layout().is_integer() ? Rule::sample : Rule::average};
}

std::vector<ColorChanges> Model::color_changes(const SubresourceInfo& source) const {
    std::vector<ColorChanges> sets(1);
    const bool integer = source_.layout().is_integer();
    if (!integer && (source.aspect == Aspect::color || !same_codes_)) {
        combine(sets, {&ColorChanges::extra_srgb_encode, &ColorChanges::extra_srgb_decode});
    }
    if (source.aspect != Aspect::color) {
        return sets;
    }
    if (judges(2)) {
        combine(sets, {&ColorChanges::swapped_red_blue});
    }
    if (judges(alpha) && judges(0)) {
        combine(sets, {&ColorChanges::alpha_dropped});
    }
    if (is_float(source.layout)) {
        combine(sets, {&ColorChanges::clamped, &ColorChanges::clamped_samples});
    }
    if (!integer && (is_float(result_.layout()) || result_.bits(0) > 8)) {
        combine(sets, {&ColorChanges::eight_bit});
    }
    return sets;
}

void Model::list_hypotheses(const SubresourceInfo& source, int samples) {
    std::vector<RuleChoice> rules{{Rule::average}};
    if (source_is_srgb_) {
        rules.push_back({Rule::average_of_codes});
    } else if (source_.layout().type == NumberType::unorm && source.aspect == Aspect::color && judges(0)) {
        rules.push_back({Rule::average_as_srgb});
    }
    rules.insert(rules.end(), {{Rule::min}, {Rule::max}});
    for (int sample = 0; sample < samples; ++sample) {
        rules.push_back({Rule::sample, sample});
    }
    if (tone_weighted_) {
        rules.insert(rules.end(), {{Rule::karis}, {Rule::lottes}});
    }

    for (const ColorChanges& color : color_changes(source)) {
        for (const RuleChoice rule : rules) {
            // For a rule that picks a sample, clamping before is the same as clamping after.
            if (color.clamped_samples && picks_a_sample(rule.rule)) {
                continue;
            }
            hypotheses_.push_back({rule, color});
            if (color.alpha_dropped) {
                hypotheses_.push_back({.rule = rule, .color = color, .alpha_is_zero = true});
            }
        }
    }
    std::ranges::stable_sort(
        hypotheses_, {}, [](const Hypothesis& h) { return std::tuple{h.change_count(), h.rule.rule, h.rule.sample}; });
}

}  // namespace samplescope
