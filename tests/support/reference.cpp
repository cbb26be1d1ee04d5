#include "support/reference.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace samplescope::test {
namespace {

std::int64_t bits_at(const Texel& texel, int offset, int count) {
    return (texel[offset / 32] >> (offset % 32)) & ((std::int64_t{1} << count) - 1);
}

std::int64_t code_of(const TexelLayout& layout, const Texel& texel, int channel) {
    const int bits = layout.bits[channel];
    const std::int64_t code = bits_at(texel, layout.bit_offset(channel), bits);
    const std::int64_t half = std::int64_t{1} << (bits - 1);
    if (layout.type != NumberType::snorm && layout.type != NumberType::sint) {
        return code;
    }
    const std::int64_t value = code >= half ? code - (2 * half) : code;
    return layout.type == NumberType::snorm ? std::max(value, 1 - half) : value;
}

int fraction_bits_of(int bits) {
    return bits == 16 ? 10 : bits - 5;
}

double small_float(std::int64_t code, int bits) {
    const int fraction_bits = fraction_bits_of(bits);
    const double fraction = std::ldexp(static_cast<double>(code % (1 << fraction_bits)), -fraction_bits);
    const int exponent = static_cast<int>(code >> fraction_bits) % 32;
    const double magnitude = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                             : exponent == 0 ? std::ldexp(fraction, -14)
                                             : std::ldexp(1 + fraction, exponent - 15);
    return code >= 0x8000 ? -magnitude : magnitude;
}

float flushed(float value) {
    return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

/// Searches the codes for the nearest, with ties to the even one.
std::int64_t float_code(double value, int bits) {
    if (bits == 32) {
        return std::isnan(value) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(flushed(static_cast<float>(value)));
    }
    std::int64_t high = 31 << fraction_bits_of(bits);
    if (std::isnan(value)) {
        return high + (1 << (fraction_bits_of(bits) - 1));
    }
    const double magnitude = std::abs(value);
    std::int64_t low = 0;
    while (high - low > 1) {
        const std::int64_t middle = (low + high) / 2;
        (small_float(middle, bits) <= magnitude ? low : high) = middle;
    }
    const double below = magnitude - small_float(low, bits);
    const double above = std::isinf(magnitude) ? 0 : small_float(high, bits) - magnitude;
    return (below < above || (below == above && low % 2 == 0) ? low : high) + (std::signbit(value) ? 0x8000 : 0);
}

double fold_floats(const TexelLayout& layout, std::span<const Texel> samples, int channel, ResolveMode mode) {
    double folded = reference_value(layout, samples[0], channel);
    for (const Texel& sample : samples.subspan(1)) {
        const double value = reference_value(layout, sample, channel);
        const auto before = [](double a, double b) { return a < b || (a == b && std::signbit(a) && !std::signbit(b)); };
        if (mode == ResolveMode::average) {
            folded =
                layout.bits[channel] == 32 ? folded + value : static_cast<float>(folded) + static_cast<float>(value);
        } else if (std::isnan(folded) || (mode == ResolveMode::min ? before(value, folded) : before(folded, value))) {
            folded = value;
        }
    }
    return mode == ResolveMode::average ? folded / static_cast<double>(samples.size()) : folded;
}

double srgb_mean_in_codes(const TexelLayout& layout, std::span<const Texel> samples, int channel) {
    double light = 0;
    for (const Texel& sample : samples) {
        light += reference_value(layout, sample, channel) / static_cast<double>(samples.size());
    }
    return 255 * (light <= 0.0031308 ? 12.92 * light : (1.055 * std::pow(light, 1 / 2.4)) - 0.055);
}

std::int64_t fold_codes(const TexelLayout& layout, std::span<const Texel> samples, int channel, ResolveMode mode) {
    std::vector<std::int64_t> codes;
    std::int64_t sum = 0;
    for (const Texel& sample : samples) {
        sum += codes.emplace_back(code_of(layout, sample, channel));
    }
    if (mode != ResolveMode::average) {
        return mode == ResolveMode::min ? std::ranges::min(codes) : std::ranges::max(codes);
    }
    if (layout.type == NumberType::srgb && channel < 3) {
        return std::llround(srgb_mean_in_codes(layout, samples, channel) + 1e-9);
    }
    return std::llround(static_cast<double>(sum) / static_cast<double>(samples.size()));
}

Texel shared_exponent_texel(const std::array<double, 3>& channels) {
    for (std::uint32_t exponent = 0;; ++exponent) {
        std::array<double, 3> mantissas{};
        std::ranges::transform(channels, mantissas.begin(), [&](double c) {
            return std::nearbyint(std::ldexp(c, 24 - static_cast<int>(exponent)));
        });
        if (std::ranges::max(mantissas) < 512) {
            return {static_cast<std::uint32_t>(mantissas[0] + (512 * mantissas[1]) + (512 * 512 * mantissas[2])) |
                    (exponent << 27)};
        }
    }
}

}  // namespace

double reference_value(const TexelLayout& layout, const Texel& texel, int channel) {
    const std::int64_t code = code_of(layout, texel, channel);
    const int bits = layout.bits[channel];
    const auto number = static_cast<double>(code);
    const double unorm = number / (std::ldexp(1, bits) - 1);
    switch (layout.type_of(channel)) {
        case NumberType::unorm: return unorm;
        case NumberType::srgb: return unorm <= 0.04045 ? unorm / 12.92 : std::pow((unorm + 0.055) / 1.055, 2.4);
        case NumberType::snorm: return number / (std::ldexp(1, bits - 1) - 1);
        case NumberType::floating:
            return bits == 32 ? flushed(std::bit_cast<float>(static_cast<std::uint32_t>(code)))
                              : small_float(code, bits);
        case NumberType::shared_exponent: return std::ldexp(number / 512, static_cast<int>(texel[0] >> 27) - 15);
        default: return number;
    }
}

Texel reference_resolve(const TexelLayout& layout, std::span<const Texel> samples, ResolveMode mode) {
    if (mode == ResolveMode::sample0) {
        return samples[0];
    }
    if (mode == ResolveMode::average_of_codes) {
        TexelLayout untagged = layout;
        untagged.type = layout.type == NumberType::srgb ? NumberType::unorm : layout.type;
        return reference_resolve(untagged, samples, ResolveMode::average);
    }
    if (layout.type == NumberType::shared_exponent) {
        return shared_exponent_texel({fold_floats(layout, samples, 0, mode), fold_floats(layout, samples, 1, mode),
                                      fold_floats(layout, samples, 2, mode)});
    }
    Texel result{};
    for (int c = 0; c < layout.channel_count(); ++c) {
        const std::int64_t code = layout.type == NumberType::floating
                                      ? float_code(fold_floats(layout, samples, c, mode), layout.bits[c])
                                      : fold_codes(layout, samples, c, mode);
        const std::int64_t field = code & ((std::int64_t{1} << layout.bits[c]) - 1);
        result[layout.bit_offset(c) / 32] |= static_cast<std::uint32_t>(field << (layout.bit_offset(c) % 32));
    }
    return result;
}

bool matches_reference(const TexelLayout& layout, std::span<const Texel> samples, ResolveMode mode, const Texel& got) {
    const Texel expected = reference_resolve(layout, samples, mode);
    if (got == expected || layout.type != NumberType::srgb || mode != ResolveMode::average) {
        return got == expected;
    }
    for (int c = 0; c < 4; ++c) {
        const auto code = static_cast<double>(code_of(layout, got, c));
        const double distance = std::abs(srgb_mean_in_codes(layout, samples, c) - code);
        const bool near_tie = c < 3 && distance > 0.5 + 1e-9 && distance < 0.5001;
        if (code_of(layout, got, c) != code_of(layout, expected, c) && !near_tie) {
            return false;
        }
    }
    return true;
}

std::vector<Texel> samples_at(const Resource& resource, int subresource, Point pixel) {
    std::vector<Texel> samples(resource.desc().samples);
    for (int sample = 0; sample < std::ssize(samples); ++sample) {
        samples[sample] = resource.texel(subresource, pixel, sample);
    }
    return samples;
}

}  // namespace samplescope::test
