#include <samplescope/texel.h>

#include "format/small_float.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace samplescope {
namespace {

static_assert(std::endian::native == std::endian::little, "Texels are read as little-endian words.");

std::int32_t sign_extend(std::uint32_t code, int bits) {
    return static_cast<std::int32_t>(code << (32 - bits)) >> (32 - bits);
}

double decode_small_float(std::uint32_t code, SmallFloat kind) {
    const std::uint32_t magnitude = code & kind.magnitude_mask();
    const int exponent = static_cast<int>(magnitude >> kind.fraction_bits);
    const std::uint32_t fraction = magnitude & low_bits(kind.fraction_bits);
    double value = std::ldexp(exponent == 0 ? fraction : fraction + (1U << kind.fraction_bits),
                              std::max(exponent, 1) - SmallFloat::bias - kind.fraction_bits);
    if (magnitude >= kind.infinity()) {
        value = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
    }
    return magnitude == code ? value : -value;
}

std::uint32_t encode_small_float(double value, SmallFloat kind) {
    if (std::isnan(value)) {
        return kind.quiet_nan();
    }
    if (std::signbit(value)) {
        return kind.sign_bit() == 0 ? 0 : kind.sign_bit() | encode_small_float(-value, kind);
    }
    constexpr int lowest = 1 - SmallFloat::bias;
    const double capped = std::min(value, 65536.0);
    const int exponent = capped == 0 ? lowest : std::max(std::ilogb(capped), lowest);
    // The leading 1 of a normal number, or a carry out of the fraction, adds one to the exponent field.
    const auto steps = static_cast<std::uint32_t>(std::nearbyint(std::ldexp(capped, kind.fraction_bits - exponent)));
    return (static_cast<std::uint32_t>(exponent - lowest) << kind.fraction_bits) + steps;
}

double clamp_number(double value, double low, double high) {
    return std::isnan(value) ? 0 : std::clamp(value, low, high);
}

double decode_channel(NumberType type, int bits, std::uint32_t code) {
    switch (type) {
        case NumberType::unorm: return code / static_cast<double>(low_bits(bits));
        case NumberType::srgb: return srgb_to_linear(code / 255.0);
        case NumberType::snorm:
            return std::max(-1.0, sign_extend(code, bits) / static_cast<double>(low_bits(bits - 1)));
        case NumberType::sint: return sign_extend(code, bits);
        case NumberType::floating:
            return bits == 32 ? std::bit_cast<float>(code) : decode_small_float(code, SmallFloat(bits));
        default: return code;
    }
}

std::uint32_t encode_channel(NumberType type, int bits, double value) {
    const auto nearest = [](double number) { return static_cast<std::uint32_t>(std::llround(number)); };
    const double top = low_bits(bits);
    const double signed_top = low_bits(bits - 1);
    switch (type) {
        case NumberType::unorm: return nearest(clamp_number(value, 0, 1) * top);
        case NumberType::srgb: return nearest(linear_to_srgb(clamp_number(value, 0, 1)) * top);
        case NumberType::snorm: return nearest(clamp_number(value, -1, 1) * signed_top);
        case NumberType::sint: return nearest(clamp_number(value, -signed_top - 1, signed_top));
        case NumberType::floating:
            return bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                              : encode_small_float(value, SmallFloat(bits));
        default: return nearest(clamp_number(value, 0, top));
    }
}

std::uint32_t encode_shared_exponent(Value value) {
    for (double& channel : value) {
        channel = clamp_number(channel, 0, SharedExponent::largest);
    }
    const auto mantissa = [](double channel, int exponent) {
        return static_cast<std::uint32_t>(std::nearbyint(std::ldexp(channel, SharedExponent::bias - exponent)));
    };
    int exponent = 0;
    while (mantissa(std::min(std::max({value[0], value[1], value[2]}), std::ldexp(1, exponent)), exponent) > 511) {
        ++exponent;
    }
    return mantissa(value[0], exponent) | (mantissa(value[1], exponent) << 9) | (mantissa(value[2], exponent) << 18) |
           (static_cast<std::uint32_t>(exponent) << SharedExponent::shift);
}

}  // namespace

Texel load_texel(const std::byte* bytes, int count) {
    Texel texel{};
    std::memcpy(texel.data(), bytes, count);
    return texel;
}

std::uint32_t channel_code(const TexelLayout& layout, const Texel& texel, int channel) {
    const int offset = layout.bit_offset(channel);
    return (texel[offset / 32] >> (offset % 32)) & low_bits(layout.bits[channel]);
}

void set_channel_code(const TexelLayout& layout, Texel& texel, int channel, std::uint32_t code) {
    const int offset = layout.bit_offset(channel);
    const std::uint32_t mask = low_bits(layout.bits[channel]) << (offset % 32);
    texel[offset / 32] = (texel[offset / 32] & ~mask) | ((code << (offset % 32)) & mask);
}

Value decode_texel(const TexelLayout& layout, const Texel& texel) {
    const double scale = layout.type == NumberType::shared_exponent
                             ? std::ldexp(1, static_cast<int>(texel[0] >> SharedExponent::shift) - SharedExponent::bias)
                             : 1;
    Value value{0, 0, 0, 1};
    for (int c = 0; c < layout.channel_count(); ++c) {
        if (!layout.is_padding(c)) {
            value[layout.rgba_index(c)] =
                scale * decode_channel(layout.type_of(c), layout.bits[c], channel_code(layout, texel, c));
        }
    }
    return value;
}

Texel encode_texel(const TexelLayout& layout, const Value& value) {
    if (layout.type == NumberType::shared_exponent) {
        return {encode_shared_exponent(value)};
    }
    Texel texel{};
    for (int c = 0; c < layout.channel_count(); ++c) {
        const double channel = layout.is_padding(c) ? 1 : value[layout.rgba_index(c)];
        set_channel_code(layout, texel, c, encode_channel(layout.type_of(c), layout.bits[c], channel));
    }
    return texel;
}

double srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
}

}  // namespace samplescope
