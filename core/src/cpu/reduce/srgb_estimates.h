// Tables small enough for byte shuffles, which estimate the exact sums of srgb_tables.h.
#pragma once

#include <array>
#include <cstdint>

namespace samplescope {

/// The light of code 16 h + t is about `start[h] + slope[h] * t - sag[h] * t * (15 - t)`. Each coefficient is kept
/// as bytes: a coarse one, which counts `coarse_unit`s, and a fine one.
struct SrgbEstimates {
    using Table = std::array<std::uint8_t, 16>;

    static constexpr int coarse_unit = 128;
    /// Two samples' coarse parts must fit 15 bits.
    static constexpr int full_light = 16000 * coarse_unit;
    /// What a byte of `start` counts, in its own units.
    static constexpr int coarse_start_step = 64;
    static constexpr int fine_start_step = 32;
    static constexpr int bucket_bits = 7;
    /// In `codes`, it says that the estimate's error could change the code. So a true 1 is always looked up again.
    static constexpr std::uint8_t in_doubt = 1;

    Table coarse_start;
    Table fine_start;
    Table coarse_slope;
    Table fine_slope;
    Table sag;
    /// The code of a mean, by its estimate without the lowest `bucket_bits`.
    std::array<std::uint8_t, 16384> codes;
};

[[nodiscard]] const SrgbEstimates& srgb_estimates();

}  // namespace samplescope
