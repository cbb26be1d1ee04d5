// sRGB in fixed point, so that an average is a sum of integers with the same result on every processor.
#pragma once

#include <array>
#include <cstdint>

namespace samplescope {

/// Light is measured so that a code of the curve's straight part is a whole number, which keeps ties exact.
/// A mean is held as the sum of 16 samples, or as a smaller sum shifted up to match.
struct SrgbTables {
    static constexpr int code_step_bits = 15;
    static constexpr double full_light = 255 * 12.92 * (1 << code_step_bits);
    /// Codes are at least a bucket apart, so a bucket holds at most one rounding threshold.
    static constexpr int bucket_bits = code_step_bits + 4;

    std::array<std::uint32_t, 256> light;
    std::array<std::uint32_t, 3296> rounding;
    /// Light from 0 to 1, for filters.
    std::array<float, 256> linear;

    [[nodiscard]] std::uint32_t code_of_mean(std::uint32_t mean) const {
        return (mean + rounding[mean >> bucket_bits]) >> bucket_bits;  // The sum may wrap.
    }
};

[[nodiscard]] const SrgbTables& srgb_tables();

}  // namespace samplescope
