// Sums and histograms of runs of texels.
#pragma once

#include <samplescope/format.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

namespace samplescope {

/// Of the finite values of one channel.
struct Totals {
    std::uint64_t count = 0;
    double min = HUGE_VAL;
    double max = -HUGE_VAL;
    double sum = 0;

    void add(const Totals& other) {
        count += other.count;
        min = other.min < min ? other.min : min;
        max = other.max > max ? other.max : max;
        sum += other.sum;
    }
};

/// In RGBA order. A channel that the layout lacks has a count of 0.
[[nodiscard]] std::array<Totals, 4> total_texels(const TexelLayout& layout, const std::byte* texels, int count);

/// A value's bin is `(value - low) * scale`, clamped.
struct BinScale {
    int bins = 1;
    float low = 0;
    float scale = 1;
    bool logarithmic = false;  ///< The value's base-2 logarithm is binned.
};

/// A bin's count is the sum of these. Equal neighbours take turns among them, and so need not wait for each other.
using BinCounters = std::array<std::uint32_t, 4>;

/// Adds `weight` to a bin of each channel, for each texel. `counters` holds, for red, green, blue and alpha in turn,
/// the bins and then one more for values that are not finite.
void bin_texels(const TexelLayout& layout, const std::byte* texels, int count, const BinScale& scale,
                std::uint32_t weight, std::span<BinCounters> counters);

}  // namespace samplescope
