#pragma once

#include "format/layouts.h"

#include <samplescope/rows.h>
#include <samplescope/texel.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace samplescope {

/// Direct3D lets a conversion to the nearest code be off by this much.
inline constexpr double nearest_code = 0.6;

/// Measures values, which need not be ones that a format can hold, in the codes of that format.
/// Values are as stored: sRGB is not decoded.
class CodeScale {
public:
    /// With `codes_are_integers`, a UNORM code stands for itself, as where a PNG holds an integer picture.
    CodeScale(const TexelLayout& layout, bool codes_are_integers);

    [[nodiscard]] const TexelLayout& layout() const { return layout_; }
    [[nodiscard]] bool has(int channel) const { return bits_[channel] != 0; }
    [[nodiscard]] int bits(int channel) const { return bits_[channel]; }

    static constexpr double least_tolerance = 0.99;

    /// The largest error, in codes, that is rounding and no fault.
    [[nodiscard]] double tolerance(int channel) const { return tolerance_[channel]; }

    /// What storing a value does to it, rounding aside.
    [[nodiscard]] Value limited(Value value) const {
        const bool keeps_nan = layout_.type == NumberType::floating;
        for (int c = 0; c < 4; ++c) {
            value[c] = std::min(std::max(keeps_nan || !std::isnan(value[c]) ? value[c] : 0, lowest_[c]), highest_[c]);
        }
        return value;
    }
    [[nodiscard]] double lowest(int channel) const { return lowest_[channel]; }
    [[nodiscard]] double highest(int channel) const { return highest_[channel]; }

    /// The size of one code near a channel of `texel`.
    [[nodiscard]] double step(int channel, const Value& texel) const;

    /// How many codes a channel of `to` lies above that of `from`; infinite for NaN against a number.
    [[nodiscard]] double codes(int channel, const Value& from, const Value& to) const {
        if (!is_float(layout_)) {
            return (to[channel] - from[channel]) * codes_per_unit_[channel];
        }
        if (std::isnan(from[channel]) || std::isnan(to[channel])) {
            return std::isnan(from[channel]) && std::isnan(to[channel]) ? 0 : HUGE_VAL;
        }
        if (layout_.type == NumberType::shared_exponent) {
            return (to[channel] - from[channel]) / step(channel, from);
        }
        return float_code(channel, to[channel]) - float_code(channel, from[channel]);
    }

    struct Buffers {
        std::vector<Codes> codes;
        std::vector<Color> colors;
    };

    /// Decodes `values.size()` texels exactly. Missing channels read as 0, and missing alpha as 1.
    void decode(const std::byte* texels, std::span<Value> values, Buffers& buffers) const;

private:
    /// Floats count upward through their bit patterns, and so do the bits of a double.
    [[nodiscard]] double float_code(int channel, double value) const {
        const double size = std::min(std::abs(value), infinity_);
        const auto past_normal = std::bit_cast<std::int64_t>(size) - std::bit_cast<std::int64_t>(smallest_normal_);
        const double binades =
            past_normal < 0 ? size / smallest_normal_ : 1 + (static_cast<double>(past_normal) * 0x1p-52);
        return std::copysign(binades * codes_per_unit_[channel], value);
    }

    TexelLayout layout_;
    std::array<int, 4> bits_;
    Value codes_per_unit_{1, 1, 1, 1};  ///< For floats, the codes of one binade.
    Value lowest_{};
    Value highest_{1, 1, 1, 1};
    Value tolerance_{};
    double smallest_normal_ = 0x1p-14;
    double infinity_ = 0x1p16;  ///< The value that the code of infinity would have.
};

}  // namespace samplescope
