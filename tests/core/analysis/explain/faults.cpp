#include "core/analysis/explain/faults.h"

#include "core/analysis/pictures.h"

#include <algorithm>
#include <cmath>

namespace samplescope::test {
namespace {

Value map_color(Value value, double (*function)(double)) {
    std::transform(value.begin(), value.begin() + 3, value.begin(), function);
    return value;
}

Value mean(const std::vector<Value>& samples) {
    Value sum{};
    for (const Value& sample : samples) {
        std::ranges::transform(sum, sample, sum.begin(), std::plus{});
    }
    std::ranges::for_each(sum, [&](double& channel) { channel /= static_cast<double>(samples.size()); });
    return sum;
}

Value mean_through(std::vector<Value> samples, double (*there)(double), double (*back)(double)) {
    std::ranges::for_each(samples, [&](Value& sample) { sample = map_color(sample, there); });
    return map_color(mean(samples), back);
}

Value karis(std::vector<Value> samples) {
    double weights = 0;
    for (Value& sample : samples) {
        const double weight =
            1 / (1 + std::max(0.0, (0.2126 * sample[0]) + (0.7152 * sample[1]) + (0.0722 * sample[2])));
        std::ranges::for_each(sample, [&](double& channel) { channel *= weight; });
        weights += weight;
    }
    Value value = mean(samples);
    std::ranges::for_each(value, [&](double& channel) { channel *= static_cast<double>(samples.size()) / weights; });
    return value;
}

Value lottes(std::vector<Value> samples) {
    const auto divided = [](const Value& v, double sign) {
        const double divisor = 1 + (sign * std::max({0.0, v[0], v[1], v[2]}));
        return Value{v[0] / divisor, v[1] / divisor, v[2] / divisor, v[3]};
    };
    std::ranges::for_each(samples, [&](Value& sample) { sample = divided(sample, 1); });
    return divided(mean(samples), -1);
}

Value reduce(RuleChoice rule, const std::vector<Value>& samples) {
    Value value = samples[0];
    switch (rule.rule) {
        case Rule::average: return mean(samples);
        case Rule::average_of_codes: return mean_through(samples, linear_to_srgb, srgb_to_linear);
        case Rule::average_as_srgb: return mean_through(samples, srgb_to_linear, linear_to_srgb);
        case Rule::karis: return karis(samples);
        case Rule::lottes: return lottes(samples);
        case Rule::sample: return samples[rule.sample];
        default:
            for (const Value& sample : samples) {
                for (int c = 0; c < 4; ++c) {
                    value[c] = rule.rule == Rule::min ? std::fmin(value[c], sample[c]) : std::fmax(value[c], sample[c]);
                }
            }
            return value;
    }
}

/// Nudges the value so that rounding to the nearest code does what `rounding` would.
Texel rounded(const TexelLayout& layout, Value value, Rounding rounding) {
    const double nudge = rounding == Rounding::ties_up ? 1e-11 : rounding == Rounding::ties_down ? -1e-11 : 0;
    std::ranges::for_each(value, [&](double& channel) { channel *= 1 + nudge; });
    Texel texel = encode_texel(layout, value);
    const Value stored = decode_texel(layout, texel);
    for (int c = 0; rounding == Rounding::truncation && c < layout.channel_count(); ++c) {
        const int index = layout.rgba_index(c);
        if (!layout.is_padding(c) && value[index] > 0 && stored[index] > value[index] * (1 + 1e-11)) {
            set_channel_code(layout, texel, c, channel_code(layout, texel, c) - 1);
        }
    }
    return texel;
}

Value saturated(Value value) {
    std::ranges::for_each(value, [](double& channel) { channel = std::clamp(channel, 0.0, 1.0); });
    return value;
}

/// The sRGB faults happen to what is stored, so they go through the layout without its tag.
Texel recolored(const TexelLayout& layout, Value value, const ColorChanges& color) {
    value = color.clamped ? saturated(value) : value;
    if (color.swapped_red_blue) {
        std::swap(value[0], value[2]);
    }
    value[3] = color.alpha_dropped ? 1 : value[3];
    TexelLayout stored = layout;
    if (layout.type == NumberType::srgb) {
        stored.type = NumberType::unorm;
        value = map_color(value, linear_to_srgb);
    }
    value = color.gamma_encode ? map_color(value, [](double v) { return std::pow(v, 1 / 2.2); }) : value;
    value = color.gamma_decode ? map_color(value, [](double v) { return std::pow(v, 2.2); }) : value;
    value = color.extra_srgb_encode ? map_color(value, linear_to_srgb) : value;
    value = color.extra_srgb_decode ? map_color(value, srgb_to_linear) : value;
    return encode_texel(stored, value);
}

}  // namespace

Resource resolve_with(const Fault& fault, const Resource& source, Resource destination) {
    const TexelLayout from = source.info(0).layout;
    const TexelLayout to = destination.info(0).layout;
    const Rect rect = fault.rect.value_or(source.info(0).bounds());
    std::vector<std::byte> row(static_cast<std::size_t>(rect.width()) * to.bytes);
    std::vector<Value> samples(source.desc().samples);
    for (int y = rect.top; y < rect.bottom; ++y) {
        for (int x = rect.left; x < rect.right; ++x) {
            for (int sample = 0; sample < source.desc().samples; ++sample) {
                const Value value = decode_texel(from, source.texel(0, {x, y}, sample));
                samples[sample] = fault.color.clamped_samples ? saturated(value) : value;
            }
            const Value resolved = decode_texel(from, rounded(from, reduce(fault.rule, samples), fault.rounding));
            const bool stale = std::ranges::contains(fault.stale_tiles, Point{x / tile_size, y / tile_size});
            const Texel texel =
                stale ? encode_texel(to, {0.93, 0.41, 0.02, 0.3}) : recolored(to, resolved, fault.color);
            std::memcpy(&row[(x - rect.left) * to.bytes], texel.data(), to.bytes);
        }
        const int landing = fault.at.y + (fault.flipped ? rect.bottom - 1 - y : y - rect.top);
        destination.write(0, 0, {fault.at.x, landing, fault.at.x + rect.width(), landing + 1}, row);
    }
    return destination;
}

Resource resolve_with(const Fault& fault, const Resource& source) {
    const ResourceDesc& desc = source.desc();
    return resolve_with(fault, source,
                        must(Resource::create({.format = desc.format, .width = desc.width, .height = desc.height})));
}

}  // namespace samplescope::test
