#pragma once

#include <samplescope/texel.h>

#include <array>
#include <cmath>

namespace samplescope {

/// The sRGB curve by interpolation, within 1e-5 of texel.h's and several times as fast.
class SrgbCurve {
public:
    SrgbCurve();

    [[nodiscard]] double encode(double linear) const {
        if (linear <= 0.0031308) {
            return linear * 12.92;
        }
        // Over the square root of light the curve is nearly straight.
        return linear < 1 ? interpolate(encoded_, std::sqrt(linear)) : linear == 1 ? 1 : linear_to_srgb(linear);
    }

    [[nodiscard]] double decode(double encoded) const {
        if (encoded <= 0.04045) {
            return encoded / 12.92;
        }
        return encoded < 1 ? interpolate(linear_, encoded) : encoded == 1 ? 1 : srgb_to_linear(encoded);
    }

    /// `decode` for a value that is an 8-bit code.
    [[nodiscard]] double decode_code(double encoded) const { return codes_[static_cast<int>((encoded * 255) + 0.25)]; }

private:
    /// A multiple of 255, so that 8-bit codes lie on the grid.
    static constexpr int steps = 255 * 8;
    using Table = std::array<double, steps + 2>;

    static double interpolate(const Table& table, double x) {
        const int index = static_cast<int>(x * steps);
        return table[index] + ((table[index + 1] - table[index]) * ((x * steps) - index));
    }

    Table encoded_{};
    Table linear_{};
    std::array<double, 256> codes_{};
};

[[nodiscard]] const SrgbCurve& srgb_curve();

}  // namespace samplescope
