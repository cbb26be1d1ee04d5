// What could have turned one pixel's samples into its result, and how well each account fits.
#pragma once

#include "analysis/explain/model/code_scale.h"
#include "analysis/explain/model/srgb_curve.h"

#include <samplescope/explain.h>
#include <samplescope/statistics.h>

#include <optional>
#include <span>
#include <vector>

namespace samplescope {

/// True for the rules that take a sample's value as it is.
[[nodiscard]] constexpr bool picks_a_sample(Rule rule) {
    return rule == Rule::min || rule == Rule::max || rule == Rule::sample;
}

struct Hypothesis {
    RuleChoice rule;
    ColorChanges color;
    bool alpha_is_zero = false;  ///< A dropped alpha reads as 0 instead of 1.

    [[nodiscard]] Hypothesis with_rule(RuleChoice other) const { return {other, color, alpha_is_zero}; }
    [[nodiscard]] int change_count() const;
    bool operator==(const Hypothesis&) const = default;
};

/// One pixel of the source and of the result, as stored.
struct PixelPair {
    std::array<Value, max_samples> values{};
    int count = 1;  ///< 1 where all samples are equal.
    Value result{};

    [[nodiscard]] std::span<const Value> samples() const { return {values.data(), static_cast<std::size_t>(count)}; }
    [[nodiscard]] bool is_edge() const { return count > 1; }
};

struct Judgement {
    Value expected{};  ///< What the result should hold, before rounding.
    Value errors{};    ///< The result less that, in codes.
    double worst = 0;  ///< The largest of them, without its sign.
    bool fits = true;
};

/// Samples whose `Model::spread` is above this tell rules apart, and no result fits them by chance.
inline constexpr double clear_spread = 4;

/// The arithmetic between one source format and one result format.
class Model {
public:
    Model(const SubresourceInfo& source, int samples, const SubresourceInfo& result);

    [[nodiscard]] const CodeScale& source_scale() const { return source_; }
    [[nodiscard]] const CodeScale& result_scale() const { return result_; }
    /// Only channels that both pictures have are judged.
    [[nodiscard]] bool judges(int channel) const { return source_.has(channel) && result_.has(channel); }
    [[nodiscard]] bool has_tone_weighted_rules() const { return tone_weighted_; }

    /// Every account worth trying: those with the fewest colour changes first, then in the order of `Rule`.
    [[nodiscard]] std::span<const Hypothesis> hypotheses() const { return hypotheses_; }
    /// What a correct driver does.
    [[nodiscard]] RuleChoice usual_rule() const;

    /// The rule's exact result, on the source's scale.
    [[nodiscard]] Value resolve(RuleChoice rule, std::span<const Value> samples) const;
    [[nodiscard]] Judgement judge(const Hypothesis& hypothesis, const PixelPair& pixel) const;

    /// Whether a pixel whose samples and result all have the same bytes fits without any error.
    [[nodiscard]] bool fits_copies(const Hypothesis& hypothesis) const {
        return source_.layout() == result_.layout() && hypothesis.color == ColorChanges{};
    }

    /// The same account with gamma 2.2 in place of one sRGB conversion, where it has any.
    [[nodiscard]] std::optional<Hypothesis> with_gamma(Hypothesis hypothesis) const;

    /// How far apart a pixel's samples lie, in multiples of the tolerance.
    [[nodiscard]] double spread(const PixelPair& pixel) const;

    /// The source values that could have become a channel of `result`, after `extra_encodes` (-1 to 1) sRGB
    /// conversions beyond what the formats call for.
    [[nodiscard]] Range origin(int channel, const Value& result, int extra_encodes) const;

private:
    void list_hypotheses(const SubresourceInfo& source, int samples);
    [[nodiscard]] std::vector<ColorChanges> color_changes(const SubresourceInfo& source) const;

    /// Applies the sRGB curve `encodes` times; a negative count decodes.
    [[nodiscard]] double curved(double value, int encodes) const;
    [[nodiscard]] Value curved(const Value& value, int encodes) const;
    [[nodiscard]] Value light_of(const Value& sample, bool srgb) const;
    [[nodiscard]] Value mean(std::span<const Value> samples, bool srgb) const;
    [[nodiscard]] Value resolve_clamped(RuleChoice rule, std::span<const Value> samples) const;
    [[nodiscard]] Value tone_weighted(Rule rule, std::span<const Value> samples, bool weight_alpha) const;

    [[nodiscard]] int encodes(const ColorChanges& color) const;
    [[nodiscard]] bool is_curved(const ColorChanges& color) const;
    /// Undoes the curves that a colour channel went through after the resolve.
    [[nodiscard]] double before_curves(double value, const ColorChanges& color) const;
    /// A second look at an error of a code or more, which may have an innocent cause.
    [[nodiscard]] double reconsidered(double error, int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                                      const Value& resolved, const Value& expected, double tolerance) const;
    [[nodiscard]] double error_in_source_codes(int channel, const ColorChanges& color, Value resolved,
                                               const Value& expected, const Value& result) const;
    [[nodiscard]] bool is_matter_of_definition(int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                                               double expected) const;
    [[nodiscard]] bool is_lost_precision(int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                                         double expected) const;

    const SrgbCurve& curve_ = srgb_curve();
    CodeScale source_;
    CodeScale result_;
    CodeScale eight_bit_;
    bool source_is_srgb_;
    bool tone_weighted_;
    int format_encodes_ = 0;  ///< The sRGB conversion that the two formats call for.
    bool same_codes_;
    std::vector<Hypothesis> hypotheses_;
};

}  // namespace samplescope
