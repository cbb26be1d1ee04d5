#include "analysis/explain/model/model.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace samplescope {
namespace {

double brightest(const Value& value) {
    return std::max(std::max(0.0, value[0]), std::max(value[1], value[2]));
}

double luma(const Value& value) {
    return std::max(0.0, (0.2126 * value[0]) + (0.7152 * value[1]) + (0.0722 * value[2]));
}

/// NaN is skipped, as Direct3D's MIN and MAX skip it.
template <class Better>
Value extreme(std::span<const Value> samples, Better better) {
    Value best = samples[0];
    for (const Value& sample : samples.subspan(1)) {
        for (int c = 0; c < 4; ++c) {
            best[c] = better(sample[c], best[c]) || std::isnan(best[c]) ? sample[c] : best[c];
        }
    }
    return best;
}

bool is_finite(const Value& value) {
    return std::ranges::all_of(value, [](double v) { return std::isfinite(v); });
}

bool is_tone_weighted(Rule rule) {
    return rule == Rule::karis || rule == Rule::lottes;
}

bool is_eight_bit_value(double value, double step) {
    return std::abs(value - (std::round(value * 255) / 255)) <= step;
}

/// The source channel that ends up in a channel of the result.
int channel_behind(int channel, const ColorChanges& color) {
    return color.swapped_red_blue && channel % 2 == 0 ? 2 - channel : channel;
}

constexpr double display_gamma = 2.2;

double raised(double value, double power) {
    return value > 0 ? std::pow(value, power) : value;
}

Value raised(const Value& value, double power) {
    return {raised(value[0], power), raised(value[1], power), raised(value[2], power), value[alpha]};
}

/// The error, as a share of the value, that single-precision shader arithmetic may add.
constexpr double shader_error = 2e-4;

}  // namespace

double Model::curved(double value, int encodes) const {
    for (; encodes > 0; --encodes) {
        value = curve_.encode(value);
    }
    for (; encodes < 0; ++encodes) {
        value = curve_.decode(value);
    }
    return value;
}

inline Value Model::curved(const Value& value, int encodes) const {
    if (encodes == 0) {
        return value;
    }
    if (encodes == 1) {
        return {curve_.encode(value[0]), curve_.encode(value[1]), curve_.encode(value[2]), value[alpha]};
    }
    return {curved(value[0], encodes), curved(value[1], encodes), curved(value[2], encodes), value[alpha]};
}

inline Value Model::light_of(const Value& sample, bool srgb) const {
    if (srgb && source_.bits(0) == 8) {
        return {curve_.decode_code(sample[0]), curve_.decode_code(sample[1]), curve_.decode_code(sample[2]),
                sample[alpha]};
    }
    return curved(sample, srgb ? -1 : 0);
}

Value Model::mean(std::span<const Value> samples, bool srgb) const {
    Value sum{};
    for (const Value& sample : samples) {
        const Value light = light_of(sample, srgb);
        for (int c = 0; c < 4; ++c) {
            sum[c] += light[c];
        }
    }
    const double share = 1 / static_cast<double>(samples.size());
    return curved({sum[0] * share, sum[1] * share, sum[2] * share, sum[3] * share}, srgb ? 1 : 0);
}

Value Model::tone_weighted(Rule rule, std::span<const Value> samples, bool weight_alpha) const {
    // Lottes divides by 1 - max(mean). Summing each sample's distance from 1 avoids the cancellation.
    const double inversion = rule == Rule::lottes ? 1 : 0;
    Value sum{};
    Value divisors{};
    double plain_alpha = 0;
    for (const Value& sample : samples) {
        const Value light = light_of(sample, source_is_srgb_);
        const double brightness = rule == Rule::karis ? luma(light) : brightest(light);
        const double weight = 1 / (1 + brightness);
        for (int c = 0; c < 4; ++c) {
            sum[c] += light[c] * weight;
            divisors[c] += (1 + (inversion * (brightness - light[c]))) * weight;
        }
        plain_alpha += light[alpha];
    }
    const auto count = static_cast<double>(samples.size());
    const double scale = 1 / std::min(std::min(divisors[0], divisors[1]), std::min(divisors[2], count));
    return curved(
        {sum[0] * scale, sum[1] * scale, sum[2] * scale, weight_alpha ? sum[alpha] * scale : plain_alpha / count},
        source_is_srgb_ ? 1 : 0);
}

Value Model::resolve(RuleChoice rule, std::span<const Value> samples) const {
    if (samples.size() == 1) {
        return samples[0];
    }
    switch (rule.rule) {
        case Rule::average: return mean(samples, source_is_srgb_);
        case Rule::average_of_codes: return mean(samples, false);
        case Rule::average_as_srgb: return mean(samples, true);
        case Rule::min: return extreme(samples, std::less{});
        case Rule::max: return extreme(samples, std::greater{});
        case Rule::karis: return tone_weighted(Rule::karis, samples, true);
        case Rule::lottes: return tone_weighted(Rule::lottes, samples, false);
        default: return samples[rule.sample];
    }
}

int Model::encodes(const ColorChanges& color) const {
    return format_encodes_ + (color.extra_srgb_encode ? 1 : 0) - (color.extra_srgb_decode ? 1 : 0);
}

bool Model::is_curved(const ColorChanges& color) const {
    return encodes(color) != 0 || color.gamma_encode || color.gamma_decode;
}

double Model::before_curves(double value, const ColorChanges& color) const {
    const double undone = curved(color.gamma_decode ? raised(value, 1 / display_gamma) : value, -encodes(color));
    return color.gamma_encode ? raised(undone, display_gamma) : undone;
}

std::optional<Hypothesis> Model::with_gamma(Hypothesis hypothesis) const {
    ColorChanges& color = hypothesis.color;
    const int count = encodes(color);
    if (count == 0 || color.gamma_encode || color.gamma_decode) {
        return std::nullopt;
    }
    const int extra = count - format_encodes_ + (count > 0 ? -1 : 1);
    color.extra_srgb_encode = extra > 0;
    color.extra_srgb_decode = extra < 0;
    color.gamma_encode = count > 0;
    color.gamma_decode = count < 0;
    return hypothesis;
}

Value Model::resolve_clamped(RuleChoice rule, std::span<const Value> samples) const {
    std::array<Value, max_samples> clamped;
    std::ranges::transform(samples, clamped.begin(), [](Value sample) {
        std::ranges::for_each(sample, [](double& channel) { channel = std::clamp(channel, 0.0, 1.0); });
        return sample;
    });
    return resolve(rule, std::span(clamped).first(samples.size()));
}

Judgement Model::judge(const Hypothesis& hypothesis, const PixelPair& pixel) const {
    const ColorChanges& color = hypothesis.color;
    Value resolved = color.clamped_samples ? resolve_clamped(hypothesis.rule, pixel.samples())
                                           : resolve(hypothesis.rule, pixel.samples());
    if (color.swapped_red_blue) {
        std::swap(resolved[0], resolved[2]);
    }
    if (color.alpha_dropped) {
        const double opaque = result_.layout().is_integer() ? HUGE_VAL : 1;
        resolved[alpha] = hypothesis.alpha_is_zero ? 0 : opaque;
    }
    Value expected = curved(color.gamma_encode ? raised(resolved, 1 / display_gamma) : resolved, encodes(color));
    if (color.gamma_decode) {
        expected = raised(expected, display_gamma);
    }
    if (color.clamped) {
        std::ranges::for_each(expected, [](double& channel) { channel = std::min(channel, 1.0); });
    }

    // As a hypothesis, this is a finer format that holds a picture which has been through 8 bits.
    const CodeScale& scale = color.eight_bit ? eight_bit_ : result_;
    Judgement judgement{.expected = scale.limited(expected)};
    for (int c = 0; c < 4; ++c) {
        if (!judges(c)) {
            continue;
        }
        const CodeScale& coarser = color.eight_bit && result_.bits(c) < 8 ? result_ : scale;
        double error = coarser.codes(c, judgement.expected, pixel.result);
        if (judgement.fits && std::abs(error) > CodeScale::least_tolerance) {
            error = reconsidered(error, c, hypothesis, pixel, resolved, judgement.expected, coarser.tolerance(c));
            judgement.fits = std::abs(error) <= coarser.tolerance(c);
        }
        if (color.eight_bit && judgement.fits) {
            judgement.fits = is_eight_bit_value(pixel.result[c], result_.step(c, pixel.result));
        }
        judgement.errors[c] = error;
        judgement.worst = std::max(judgement.worst, std::abs(error));
    }
    return judgement;
}

double Model::reconsidered(double error, int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                           const Value& resolved, const Value& expected, double tolerance) const {
    const ColorChanges& color = hypothesis.color;
    if (is_curved(color) || !same_codes_ || source_.bits(channel_behind(channel, color)) != source_.bits(channel)) {
        const double before = error_in_source_codes(channel, color, resolved, expected, pixel.result);
        if (std::abs(before) < std::abs(error)) {
            return std::clamp(before, -tolerance, tolerance);
        }
    }
    const bool excused =
        std::abs(error) > tolerance && (is_matter_of_definition(channel, hypothesis, pixel, expected[channel]) ||
                                        is_lost_precision(channel, hypothesis, pixel, expected[channel]));
    return excused ? 0 : error;
}

/// A resolve that was converted afterwards was rounded in the source's codes, which may be far coarser.
double Model::error_in_source_codes(int channel, const ColorChanges& color, Value resolved, const Value& expected,
                                    const Value& result) const {
    if (!std::isfinite(resolved[channel]) || std::isnan(result[channel]) || (channel == alpha && color.alpha_dropped)) {
        return HUGE_VAL;
    }
    const double half_step = result_.step(channel, result) / 2;
    const double closest = std::clamp(expected[channel], result[channel] - half_step, result[channel] + half_step);
    Value before = resolved;
    before[channel] = channel == alpha ? closest : before_curves(closest, color);
    const int from = channel_behind(channel, color);
    std::swap(resolved[channel], resolved[from]);
    std::swap(before[channel], before[from]);
    const double error = source_.codes(from, resolved, before);
    return std::abs(error) <= source_.tolerance(from) ? error : HUGE_VAL;
}

/// Whether the result is what another common definition of the same rule gives.
bool Model::is_matter_of_definition(int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                                    double expected) const {
    const Rule rule = hypothesis.rule.rule;
    const double result = pixel.result[channel];
    if (channel == alpha && hypothesis.color.alpha_dropped) {
        return result == 1 && !hypothesis.alpha_is_zero;  // An integer format reads a missing alpha as 1.
    }
    if (hypothesis.color.clamped && result == 0 && !(expected > 0)) {
        return true;  // Saturation also ends negative values and NaN.
    }
    if (is_tone_weighted(rule) && !std::ranges::all_of(pixel.samples(), is_finite)) {
        return !std::isfinite(result) || (result == 0 && result_.layout().type != NumberType::floating);
    }
    if (is_tone_weighted(rule) && channel == alpha) {
        const Value other_way = tone_weighted(rule, pixel.samples(), rule != Rule::karis);
        return std::abs(result_.codes(alpha, other_way, pixel.result)) <= result_.tolerance(alpha);
    }
    const auto holds_nan = [&](const Value& v) { return std::isnan(v[channel_behind(channel, hypothesis.color)]); };
    return (rule == Rule::min || rule == Rule::max) && std::isnan(result) &&
           std::ranges::any_of(pixel.samples(), holds_nan);
}

/// Whether honest floating-point arithmetic can be this far off, although it is more than a few codes.
bool Model::is_lost_precision(int channel, const Hypothesis& hypothesis, const PixelPair& pixel,
                              double expected) const {
    if (!is_float(result_.layout()) || !std::isfinite(expected)) {
        return false;
    }
    const Rule rule = hypothesis.rule.rule;
    double slack = std::numeric_limits<float>::min();  // Denormals may be flushed.
    if (is_tone_weighted(rule) || is_curved(hypothesis.color)) {
        slack += shader_error * std::abs(expected);
    }
    if (pixel.is_edge() && !picks_a_sample(rule) && is_float(source_.layout())) {
        const int from = channel_behind(channel, hypothesis.color);
        double lowest = 0;
        double highest = 0;
        for (const Value& sample : pixel.samples()) {
            lowest = std::min(lowest, sample[from]);
            highest = std::max(highest, sample[from]);
        }
        const double size = std::max(-lowest, highest);
        if (size * pixel.count > std::numeric_limits<float>::max() && !std::isfinite(pixel.result[channel])) {
            return true;  // The sum overflows.
        }
        if (lowest < 0 && highest > 0) {
            slack += source_.tolerance(from) * source_.step(from, {size, size, size, size});  // The sum cancels.
        }
    }
    return std::abs(pixel.result[channel] - expected) <= slack;
}

double Model::spread(const PixelPair& pixel) const {
    const Value lowest = extreme(pixel.samples(), std::less{});
    const Value highest = extreme(pixel.samples(), std::greater{});
    double spread = 0;
    for (int c = 0; c < 4; ++c) {
        if (judges(c)) {
            // An integer that is off by one is already plainly another.
            const double unit = source_.layout().is_integer() ? 0.1 : source_.tolerance(c);
            spread = std::max(spread, source_.codes(c, lowest, highest) / unit);
        }
    }
    return spread;
}

Range Model::origin(int channel, const Value& result, int extra_encodes) const {
    const double value = result[channel];
    if (!std::isfinite(value)) {
        return {-HUGE_VAL, HUGE_VAL};
    }
    // Red and blue may have changed places, and blue never has more bits.
    const int coarsest = channel == 0 && judges(2) ? 2 : channel;
    const auto rounding = [&](const CodeScale& scale, Value texel, double near) {
        texel[coarsest] = near;
        return scale.layout().is_integer()
                   ? 0
                   : (scale.tolerance(coarsest) * scale.step(coarsest, texel)) + (shader_error * std::abs(near));
    };
    double slack = rounding(result_, result, value);
    if (tone_weighted_ && is_eight_bit_value(value, result_.step(channel, result))) {
        slack = std::max(slack, 1.0 / 255);
    }
    const int curves = channel == alpha ? 0 : format_encodes_ + extra_encodes;
    Range range{curved(value - slack, -curves), curved(value + slack, -curves)};
    if (curves != 0 || !same_codes_) {
        range = {range.low - rounding(source_, result, range.low), range.high + rounding(source_, result, range.high)};
    }
    // A value at a limit may have been clamped to it.
    const bool may_saturate = is_float(source_.layout()) && tone_weighted_;
    if (value - slack <= result_.lowest(channel) || (may_saturate && value == 0)) {
        range.low = -HUGE_VAL;
    }
    if (value + slack >= result_.highest(channel) || (may_saturate && std::abs(value - 1) <= slack)) {
        range.high = HUGE_VAL;
    }
    return range;
}

}  // namespace samplescope
