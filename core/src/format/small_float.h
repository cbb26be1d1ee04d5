// The bit patterns of Direct3D's small floats (D3D11.3 functional specification, 3.1.5, 3.1.6 and 19.3.2).
#pragma once

#include <cstdint>

namespace samplescope {

[[nodiscard]] constexpr std::uint32_t low_bits(int count) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

/// A float of 16, 11 or 10 bits. All have 5 exponent bits; only the first has a sign.
struct SmallFloat {
    static constexpr int bias = 15;
    int fraction_bits;

    constexpr explicit SmallFloat(int bits) : fraction_bits(bits == 16 ? 10 : bits - 5) {}

    [[nodiscard]] constexpr std::uint32_t sign_bit() const { return fraction_bits == 10 ? 0x8000 : 0; }
    [[nodiscard]] constexpr std::uint32_t magnitude_mask() const { return low_bits(fraction_bits + 5); }
    [[nodiscard]] constexpr std::uint32_t infinity() const { return 31U << fraction_bits; }
    /// The one NaN that we write.
    [[nodiscard]] constexpr std::uint32_t quiet_nan() const { return 63U << (fraction_bits - 1); }
};

/// R9G9B9E5: a channel is its 9-bit mantissa times 2^(exponent - bias).
struct SharedExponent {
    static constexpr int shift = 27;
    static constexpr int bias = 24;
    static constexpr float largest = 65408;
};

}  // namespace samplescope
