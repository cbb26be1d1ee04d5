#include "analysis/explain/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace samplescope {
namespace {

/// "a", "a and b" or "a, b and c".
std::string listed(const std::vector<std::string>& items) {
    if (items.size() == 1) {
        return items[0];
    }
    return fmt::format("{} and {}", fmt::join(std::span(items).first(items.size() - 1), ", "), items.back());
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view is_or_are(std::uint64_t count) {
    return count == 1 ? "is" : "are";
}

/// The codes of a float say little about a large difference, so it is given as a value.
std::string amount(const Pair& pair, const Departure& departure) {
    if (is_float(pair.result.layout()) && departure.codes > 100) {
        return fmt::format("{:.3g}", departure.value);
    }
    return counted(std::llround(departure.codes), "code");
}

std::string deed(const Pair& pair, RuleChoice rule) {
    switch (rule.rule) {
        case Rule::average:
            return pair.source.layout().type == NumberType::srgb ? "Averaged the samples in linear light"
                                                                 : "Averaged the samples";
        case Rule::average_of_codes: return "Averaged the stored sRGB codes instead of light";
        case Rule::average_as_srgb: return "Averaged UNORM data as if it were sRGB";
        case Rule::min: return "Took the lowest sample (min)";
        case Rule::max: return "Took the highest sample (max)";
        case Rule::karis: return "Weighted each sample by 1 / (1 + luma) (karis)";
        case Rule::lottes: return "Tonemapped, averaged and inverted the tonemap (lottes)";
        default: return fmt::format("Took sample {}", rule.sample);
    }
}

std::string effect(const Pair& pair, const Verdict& verdict, const Departure& departure) {
    const std::uint64_t pixels = departure.pixels;
    if (pixels == 0 || departure.codes == 0 || pair.source.layout().is_integer()) {
        return verdict.edge_pixels == 1 ? "the one edge pixel fits"
                                        : fmt::format("all {} edge pixels fit", verdict.edge_pixels);
    }
    const std::string subject =
        fmt::format("{} {} up to {}", counted(pixels, "edge pixel"), is_or_are(pixels), amount(pair, departure));
    if (verdict.aspect != Aspect::color || departure.darker == departure.brighter) {
        return subject + " from the average";
    }
    if (verdict.rule.rule == Rule::average_of_codes || verdict.rule.rule == Rule::average_as_srgb) {
        return subject + (departure.darker ? " too dark" : " too bright");
    }
    return subject + (departure.darker ? " darker" : " brighter") + " than the average";
}

std::vector<std::string> changes(const Verdict& verdict) {
    const ColorChanges& color = verdict.color;
    std::vector<std::string> found;
    for (const auto& [happened, text] : {
             std::pair{verdict.flipped, "flipped the rows"},
             {color.clamped_samples, "clamped the samples to 1 first"},
             {color.clamped, "clamped values to 1"},
             {color.extra_srgb_encode, "encoded to sRGB once too often (or skipped a decode)"},
             {color.extra_srgb_decode, "skipped an sRGB encode (or decoded once too often)"},
             {color.gamma_encode, "encoded with gamma 2.2"},
             {color.gamma_decode, "decoded with gamma 2.2"},
             {color.swapped_red_blue, "swapped red and blue"},
             {color.alpha_dropped, "dropped alpha"},
             {color.eight_bit, "saved the result in 8 bits"},
         }) {
        if (happened) {
            found.emplace_back(text);
        }
    }
    return found;
}

std::string place(const Pair& pair, const Verdict& verdict) {
    if (verdict.rect == pair.source.bounds() && verdict.at == Point{}) {
        return {};
    }
    if (verdict.smallest_rect == verdict.largest_rect) {
        return fmt::format(" The region {} of the source lies at {}.", to_string(verdict.rect), to_string(verdict.at));
    }
    const Rect& rect = verdict.rect;
    const Rect& sure = verdict.smallest_rect;
    const Point at{verdict.at.x + sure.left - rect.left,
                   verdict.at.y + (verdict.flipped ? rect.bottom - sure.bottom : sure.top - rect.top)};
    return fmt::format(
        " The region's border cannot be seen: it holds {} of the source, which lies at {}, and may reach as far as {}.",
        to_string(sure), to_string(at), to_string(verdict.largest_rect));
}

std::string finding(const Pair& pair, const Verdict& verdict, const Measures& measures) {
    std::string text = verdict.edge_pixels == 0 ? "Every rule fits: no pixel has samples that differ."
                                                : fmt::format("{}: {}.", deed(pair, verdict.rule),
                                                              effect(pair, verdict, measures.from_usual));
    if (const auto others = changes(verdict); !others.empty()) {
        text += fmt::format(" It also {}.", listed(others));
    }
    text += place(pair, verdict);
    if (const std::size_t tiles = verdict.stale_tiles.size(); tiles > 0) {
        text += fmt::format(" {} of 8x8 pixels {} wrong throughout, the mark of a missed clear decompress.",
                            counted(tiles, "tile"), is_or_are(tiles));
    }
    return text;
}

std::string no_finding(const Pair& pair, const Verdict& verdict, const Measures& measures) {
    if (const auto blank = uniform_texel(pair.result, pair.result.bounds())) {
        const Value value = decode_texel(pair.result.layout(), *blank);
        const bool zeros = value == decode_texel(pair.result.layout(), {});
        return zeros ? "Found no rule: the result is all zeros." : "Found no rule: the result is one value throughout.";
    }
    const std::int64_t pixels = pixel_count(verdict.rect);
    std::string text = fmt::format("Found no rule. The nearest is {}, which misses {} of {}",
                                   rule_label(verdict.nearest), verdict.misfit_pixels, counted(pixels, "pixel"));
    text += measures.misses.codes > 0 ? fmt::format(" by up to {}.", amount(pair, measures.misses)) : ".";
    if (std::cmp_greater(4 * verdict.misfit_pixels, 3 * pixels) && verdict.misfit_pixels > verdict.edge_pixels) {
        return text + " The pictures look unrelated.";
    }
    if (const auto others = changes(verdict); !others.empty()) {
        text += fmt::format(" That is if it also {}.", listed(others));
    }
    return text + place(pair, verdict);
}

double loosest_tolerance(const Model& model) {
    double loosest = 0;
    for (int c = 0; c < 4; ++c) {
        loosest = model.judges(c) ? std::max(loosest, model.result_scale().tolerance(c)) : loosest;
    }
    return loosest;
}

std::string rounding_text(const Pair& pair, const Verdict& verdict) {
    if (verdict.rounding == Rounding::approximate) {
        return fmt::format(
            "Its rounding is loose: errors run from {:+.2f} to {:+.2f} codes, and up to {:.1f} count as rounding.",
            verdict.lowest_error, verdict.highest_error, loosest_tolerance(pair.model));
    }
    constexpr std::array texts{"No value needed rounding", "It rounds to the nearest code",
                               "It rounds to the nearest code, with ties going up",
                               "It rounds to the nearest code, with ties going down",
                               "It truncates, as real drivers do"};
    const std::string_view text = texts[std::to_underlying(verdict.rounding)];
    return verdict.rounding == Rounding::exact ? fmt::format("{}.", text)
                                               : fmt::format("{}: errors run from {:+.2f} to {:+.2f} codes.", text,
                                                             verdict.lowest_error, verdict.highest_error);
}

/// Fixed-point values are given as their codes, which is how a debugger shows them.
std::string number(const CodeScale& scale, int channel, double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    return is_float(scale.layout()) ? fmt::format("{:.{}g}", value, scale.bits(channel) == 32 ? 8 : 4)
                                    : fmt::format("{:.0f}", value / scale.step(channel, {}));
}

std::string proof_text(const Pair& pair, const Placement& placement, const Hypothesis& reference,
                       const Verdict& verdict) {
    const Model& model = pair.model;
    const PixelPair pixel = read_pixel(pair, placement, *verdict.proof);
    const Judgement judgement = model.judge(reference, pixel);
    // Where the reference fits, the telling channel is the one in which the samples differ most.
    const Value errors =
        judgement.fits ? model.judge(reference.with_rule({Rule::min}), pixel).errors : judgement.errors;
    int channel =
        static_cast<int>(std::ranges::max_element(errors, {}, [](double e) { return std::abs(e); }) - errors.begin());
    while (!model.judges(channel)) {
        channel = (channel + 1) % 4;
    }
    std::vector<std::string> samples;
    for (const Value& sample : pixel.samples()) {
        samples.push_back(number(model.source_scale(), channel, sample[channel]));
    }
    constexpr std::array channels{"red ", "green ", "blue ", "alpha "};
    const std::string_view name = pair.source.layout().channel_count() > 1 ? channels[channel] : "";
    std::string text = fmt::format("At {} the {}samples are {}{} and the result is {}", to_string(*verdict.proof), name,
                                   pixel.is_edge() ? "" : "all ", fmt::join(samples, ", "),
                                   number(model.result_scale(), channel, pixel.result[channel]));
    if (!judgement.fits) {
        text += fmt::format("; {} gives {}", rule_label(reference.rule),
                            number(model.result_scale(), channel, judgement.expected[channel]));
    }
    return text + ".";
}

}  // namespace

std::string_view rule_name(Rule rule) {
    constexpr std::array names{
        "average", "average-of-codes", "average-as-srgb", "min", "max", "sample", "karis", "lottes", "none"};
    return names[std::to_underlying(rule)];
}

std::string_view rounding_name(Rounding rounding) {
    constexpr std::array names{"exact", "nearest", "ties-up", "ties-down", "truncation", "approximate"};
    return names[std::to_underlying(rounding)];
}

std::string rule_label(RuleChoice choice) {
    return choice.rule == Rule::sample ? fmt::format("sample {}", choice.sample) : std::string(rule_name(choice.rule));
}

void put_into_words(const Pair& pair, const Grounds& grounds, Verdict& verdict) {
    const Measures& measures = grounds.measures;
    verdict.sentence = verdict.explained() ? finding(pair, verdict, measures) : no_finding(pair, verdict, measures);
    if (!verdict.ties.empty() && verdict.edge_pixels > 0) {
        std::vector<std::string> labels(verdict.ties.size());
        std::ranges::transform(verdict.ties, labels.begin(), rule_label);
        verdict.details.push_back(fmt::format("These pictures cannot tell it from {}.", listed(labels)));
    }
    if (grounds.curve_in_doubt) {
        verdict.details.emplace_back("These pictures cannot tell the sRGB curve from gamma 2.2.");
    }
    if (verdict.proof) {
        verdict.details.push_back(proof_text(pair, grounds.placement, grounds.reference, verdict));
    }
    if (verdict.explained()) {
        verdict.details.push_back(rounding_text(pair, verdict));
    }
}

}  // namespace samplescope
