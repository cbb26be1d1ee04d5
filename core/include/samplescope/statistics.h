// What the samples of a rect hold. Values are decoded, so sRGB is linear light. Every function uses all cores,
// takes a valid subresource and clips its rect to it.
#pragma once

#include <samplescope/resource.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace samplescope {

/// A set of the kinds of sample that point to a bug. Only floating-point formats have them.
enum class Anomaly : std::uint8_t {
    none = 0,
    nan = 1,
    infinite = 2,
    negative = 4,  ///< Finite and below zero.
    /// Colour above 1 and over `firefly_ratio` times as bright as any finite sample of the 8 pixels around.
    firefly = 8,
    all = 15,
};

inline constexpr float firefly_ratio = 8;

[[nodiscard]] constexpr Anomaly operator|(Anomaly a, Anomaly b) {
    return static_cast<Anomaly>(static_cast<std::uint8_t>(a) | static_cast<std::uint8_t>(b));
}

/// True where the two share a kind.
[[nodiscard]] constexpr bool has(Anomaly kinds, Anomaly wanted) {
    return (static_cast<std::uint8_t>(kinds) & static_cast<std::uint8_t>(wanted)) != 0;
}

struct AnomalyCounts {
    std::uint64_t nan = 0;
    std::uint64_t infinite = 0;
    std::uint64_t negative = 0;
    std::uint64_t firefly = 0;

    bool operator==(const AnomalyCounts&) const = default;
};

struct Anomalies {
    Rect rect;
    AnomalyCounts samples;
    AnomalyCounts pixels;
    std::vector<Anomaly> marks;  ///< For each pixel of `rect`, row by row. Empty where nothing was found.

    [[nodiscard]] Anomaly at(Point pixel) const;

    /// The next marked pixel in row order, wrapping round; without `from`, the first or, backwards, the last.
    [[nodiscard]] std::optional<Point> next(std::optional<Point> from, Anomaly kinds = Anomaly::all,
                                            bool backwards = false) const;
};

[[nodiscard]] Anomalies find_anomalies(const Resource& resource, int subresource, const Rect& rect);

struct Range {
    double low = 0;
    double high = 1;

    bool operator==(const Range&) const = default;
};

/// Over finite values; all zero where there are none.
struct ChannelStatistics {
    std::uint64_t count = 0;
    double min = 0;
    double max = 0;
    double mean = 0;
};

/// In RGBA order. A channel that the format lacks has a count of 0.
using SampleStatistics = std::array<ChannelStatistics, 4>;

struct Statistics {
    std::uint64_t pixels = 0;
    std::uint64_t edge_pixels = 0;          ///< Those whose samples differ.
    std::vector<SampleStatistics> samples;  ///< By sample index.
    SampleStatistics all{};

    /// The range that shows every finite value of one channel, or by default of the colour channels.
    /// Never empty.
    [[nodiscard]] Range fit(std::optional<int> channel = std::nullopt) const;
};

[[nodiscard]] Statistics statistics(const Resource& resource, int subresource, const Rect& rect);

struct HistogramOptions {
    Range range{};
    int bins = 256;
    std::optional<int> sample{};  ///< Every sample by default.
    bool logarithmic = false;     ///< Spaces the bins evenly in stops; needs a range above zero.
};

/// Counts by channel in RGBA order, then by bin; empty for a channel that the format lacks.
using Histogram = std::array<std::vector<std::uint64_t>, 4>;

/// Finite values outside the range go to the first or last bin; NaN and infinities are left out.
[[nodiscard]] Histogram histogram(const Resource& resource, int subresource, const Rect& rect,
                                  const HistogramOptions& options = {});

}  // namespace samplescope
