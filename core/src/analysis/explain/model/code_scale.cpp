#include "analysis/explain/model/code_scale.h"

namespace samplescope {
namespace {

/// Real drivers stray by up to 2 codes, and by 3 on 32-bit floats. Integers are never computed loosely, and
/// in a channel of a bit or two, that much would allow anything.
double driver_tolerance(const TexelLayout& layout, int bits) {
    constexpr double margin = 0.51;  // The exact value is itself up to half a code from the nearest.
    if (layout.is_integer() || bits <= 2) {
        return CodeScale::least_tolerance;
    }
    return (bits == 32 ? 3 : 2) + margin;
}

}  // namespace

CodeScale::CodeScale(const TexelLayout& layout, bool codes_are_integers)
    : layout_(without_srgb(layout)), bits_(rgba_bits(layout)) {
    if (codes_are_integers && layout_.type == NumberType::unorm) {
        layout_.type = NumberType::uint;
    }
    if (layout.bits[0] == 32) {
        smallest_normal_ = 0x1p-126;
        infinity_ = 0x1p128;
    }
    for (int c = 0; c < 4; ++c) {
        if (!has(c)) {
            continue;
        }
        tolerance_[c] = driver_tolerance(layout_, bits_[c]);
        const double largest = largest_code(layout_.type, bits_[c]);
        switch (layout_.type) {
            case NumberType::floating:
                codes_per_unit_[c] = std::ldexp(1, fraction_bits(bits_[c]));
                lowest_[c] = bits_[c] >= 16 ? -HUGE_VAL : 0;
                highest_[c] = HUGE_VAL;
                break;
            case NumberType::shared_exponent: highest_[c] = SharedExponent::largest; break;
            case NumberType::uint: highest_[c] = largest; break;
            case NumberType::sint:
                lowest_[c] = -largest - 1;
                highest_[c] = largest;
                break;
            default: codes_per_unit_[c] = largest; lowest_[c] = layout_.type == NumberType::snorm ? -1 : 0;
        }
    }
}

double CodeScale::step(int channel, const Value& texel) const {
    const auto binade = [](double size) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) & 0x7FF0'0000'0000'0000);
    };
    if (layout_.type == NumberType::shared_exponent) {
        return binade(std::max({0x1p-16, texel[0], texel[1], texel[2]})) / 256;
    }
    if (layout_.type == NumberType::floating) {
        return binade(std::min(infinity_, std::max(smallest_normal_, std::abs(texel[channel])))) /
               codes_per_unit_[channel];
    }
    return 1 / codes_per_unit_[channel];
}

void CodeScale::decode(const std::byte* texels, std::span<Value> values, Buffers& buffers) const {
    if (is_float(layout_)) {
        buffers.colors.resize(values.size());
        decode_row(layout_, texels, buffers.colors);
        std::ranges::transform(buffers.colors, values.begin(),
                               [](const Color& c) { return Value{c[0], c[1], c[2], c[3]}; });
        return;
    }
    // Single precision would lose the low bits of 24-bit depth and of 32-bit integers.
    buffers.codes.resize(values.size());
    unpack_row(layout_, texels, buffers.codes);
    // Every code goes through a signed 32-bit integer, whose conversion vectorises.
    const std::uint32_t sign = is_signed(layout_.type) ? 1U << (layout_.bits[0] - 1) : 0;
    const std::uint32_t flip = sign ^ 0x8000'0000;
    const double bias = 0x1p31 - sign;
    const Value divisors = codes_per_unit_;
    const Value floors{lowest_[0], lowest_[1], lowest_[2], has(alpha) ? lowest_[alpha] : 1};
    const Value ceilings = highest_;
    for (std::size_t x = 0; x < values.size(); ++x) {
        const Codes codes = buffers.codes[x];
        for (int c = 0; c < 4; ++c) {
            const double code = static_cast<std::int32_t>(codes[c] ^ flip) + bias;
            values[x][c] = std::min(ceilings[c], std::max(floors[c], code / divisors[c]));
        }
    }
}

}  // namespace samplescope
