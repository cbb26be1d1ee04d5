#include <samplescope/statistics.h>

#include "analysis/bands.h"
#include "analysis/split_row.h"
#include "format/layouts.h"
#include "texels/measure/totals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace samplescope {
namespace {

using TexelTotals = std::array<Totals, 4>;

void add(TexelTotals& totals, const TexelTotals& more) {
    for (int c = 0; c < 4; ++c) {
        totals[c].add(more[c]);
    }
}

SampleStatistics finished(const TexelTotals& totals) {
    SampleStatistics statistics{};
    for (int c = 0; c < 4; ++c) {
        if (const auto& [count, min, max, sum] = totals[c]; count != 0) {
            statistics[c] = {count, min, max, sum / static_cast<double>(count)};
        }
    }
    return statistics;
}

struct BandTotals {
    TexelTotals flat_pixels;
    std::vector<TexelTotals> edges;  ///< By sample index.
    std::uint64_t edge_pixels = 0;
};

BandTotals total_band(const Picture& picture, const Rect& band) {
    SplitRow row(picture);
    BandTotals totals{.edges = std::vector<TexelTotals>(picture.samples())};
    for (int y = band.top; y < band.bottom; ++y) {
        row.read({band.left, y}, band.width());
        totals.edge_pixels += row.edge_count();
        add(totals.flat_pixels, total_texels(picture.layout(), row.flat_pixels(), row.flat_count()));
        for (int sample = 0; sample < picture.samples(); ++sample) {
            add(totals.edges[sample], total_texels(picture.layout(), row.edges(sample), row.edge_count()));
        }
    }
    return totals;
}

BinScale bin_scale(const HistogramOptions& options) {
    const auto warp = [&](double value) { return options.logarithmic ? std::log2(std::max(value, 1e-45)) : value; };
    const double span = warp(options.range.high) - warp(options.range.low);
    return {.bins = options.bins,
            .low = static_cast<float>(warp(options.range.low)),
            .scale = static_cast<float>(span > 0 ? options.bins / span : 0),
            .logarithmic = options.logarithmic};
}

/// Laid out like the counters of `bin_texels`.
std::vector<std::uint32_t> bin_band(const Picture& picture, const Rect& band, const HistogramOptions& options) {
    const BinScale scale = bin_scale(options);
    std::vector<BinCounters> counters(4 * (options.bins + std::size_t{1}));
    const auto bin = [&](const std::byte* texels, int count, int weight) {
        bin_texels(picture.layout(), texels, count, scale, weight, counters);
    };
    SplitRow row(picture);
    std::vector<std::byte> scratch;
    for (int y = band.top; y < band.bottom; ++y) {
        if (options.sample) {
            bin(picture.row(*options.sample, {band.left, y}, band.width(), scratch), band.width(), 1);
            continue;
        }
        row.read({band.left, y}, band.width());
        bin(row.flat_pixels(), row.flat_count(), picture.samples());
        for (int sample = 0; sample < picture.samples(); ++sample) {
            bin(row.edges(sample), row.edge_count(), 1);
        }
    }
    std::vector<std::uint32_t> counts(counters.size());
    std::ranges::transform(counters, counts.begin(),
                           [](const BinCounters& c) { return std::reduce(c.begin(), c.end()); });
    return counts;
}

}  // namespace

Range Statistics::fit(std::optional<int> channel) const {
    const bool only_alpha = all[0].count == 0 && all[1].count == 0 && all[2].count == 0;
    Range range{HUGE_VAL, -HUGE_VAL};
    for (int c = 0; c < 4; ++c) {
        if (all[c].count != 0 && (channel ? c == *channel : c != alpha || only_alpha)) {
            range = {std::min(range.low, all[c].min), std::max(range.high, all[c].max)};
        }
    }
    if (range.low < range.high) {
        return range;
    }
    // One value is shown against zero.
    const double value = std::isfinite(range.low) ? range.low : 0;
    return value == 0 ? Range{} : Range{std::min(value, 0.0), std::max(value, 0.0)};
}

Statistics statistics(const Resource& resource, int subresource, const Rect& rect) {
    const Picture picture(resource, subresource);
    const Rect area = rect.intersection(picture.bounds());
    const auto bands = map_bands(area, [&](const Rect& band) { return total_band(picture, band); });

    Statistics found{.pixels = static_cast<std::uint64_t>(pixel_count(area))};
    TexelTotals flat_pixels;
    for (const BandTotals& band : bands) {
        found.edge_pixels += band.edge_pixels;
        add(flat_pixels, band.flat_pixels);
    }
    TexelTotals all;
    for (int sample = 0; sample < picture.samples(); ++sample) {
        TexelTotals totals = flat_pixels;
        for (const BandTotals& band : bands) {
            add(totals, band.edges[sample]);
        }
        found.samples.push_back(finished(totals));
        add(all, totals);
    }
    found.all = finished(all);
    return found;
}

Histogram histogram(const Resource& resource, int subresource, const Rect& rect, const HistogramOptions& options) {
    const Picture picture(resource, subresource);
    Histogram histogram;
    if (options.bins < 1 || options.sample.value_or(0) < 0 || options.sample.value_or(0) >= picture.samples()) {
        return histogram;
    }
    const auto bands = map_bands(rect.intersection(picture.bounds()),
                                 [&](const Rect& band) { return bin_band(picture, band, options); });
    for (std::size_t c = 0; c < 4; ++c) {
        histogram[c].resize(rgba_bits(picture.layout())[c] != 0 ? options.bins : 0);
        for (const std::vector<std::uint32_t>& counts : bands) {
            std::transform(histogram[c].begin(), histogram[c].end(), &counts[c * (options.bins + 1)],
                           histogram[c].begin(), std::plus{});
        }
    }
    return histogram;
}

}  // namespace samplescope
