#include <samplescope/rows.h>
#include <samplescope/statistics.h>

#include "analysis/bands.h"
#include "analysis/channels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace samplescope {
namespace {

/// The finite values of one sample index, channel by channel.
struct Totals {
    std::array<std::uint64_t, 4> count{};
    Value min{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Value max{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    Value sum{};

    void add(const Totals& other) {
        for (int c = 0; c < 4; ++c) {
            count[c] += other.count[c];
            min[c] = std::min(min[c], other.min[c]);
            max[c] = std::max(max[c], other.max[c]);
            sum[c] += other.sum[c];
        }
    }

    [[nodiscard]] SampleStatistics finished(const TexelLayout& layout) const {
        SampleStatistics statistics{};
        for (int c = 0; c < 4; ++c) {
            if (rgba_bits(layout)[c] != 0 && count[c] != 0) {
                statistics[c] = {count[c], min[c], max[c], sum[c] / static_cast<double>(count[c])};
            }
        }
        return statistics;
    }
};

template <class Number>
Totals totals_of(std::span<const std::array<Number, 4>> row) {
    using Limits = std::numeric_limits<Number>;
    std::array<std::uint32_t, 4> count{};
    std::array<Number, 4> min{Limits::max(), Limits::max(), Limits::max(), Limits::max()};
    std::array<Number, 4> max{Limits::lowest(), Limits::lowest(), Limits::lowest(), Limits::lowest()};
    Totals totals;
    for (const auto& value : row) {
        for (int c = 0; c < 4; ++c) {
            const bool finite = value[c] >= Limits::lowest() && value[c] <= Limits::max();
            count[c] += finite ? 1 : 0;
            min[c] = std::min(min[c], finite ? value[c] : Limits::max());
            max[c] = std::max(max[c], finite ? value[c] : Limits::lowest());
            totals.sum[c] += finite ? value[c] : Number{};
        }
    }
    std::ranges::copy(count, totals.count.begin());
    std::ranges::copy(min, totals.min.begin());
    std::ranges::copy(max, totals.max.begin());
    return totals;
}

/// Adds up rows. 32-bit integers do not fit a float, so they are taken as they are stored.
class RowTotals {
public:
    RowTotals(const TexelLayout& layout, int width) : layout_(layout), colors_(width), codes_(width), signed_(width) {}

    [[nodiscard]] Totals of(const std::byte* texels) {
        if (!layout_.is_integer() || layout_.bits[0] < 32) {
            decode_row(layout_, texels, colors_);
            return totals_of<float>(colors_);
        }
        unpack_row(layout_, texels, codes_);
        if (layout_.type == NumberType::uint) {
            return totals_of<std::uint32_t>(codes_);
        }
        std::ranges::transform(codes_, signed_.begin(), std::bit_cast<SignedCodes, Codes>);
        return totals_of<std::int32_t>(signed_);
    }

private:
    using SignedCodes = std::array<std::int32_t, 4>;

    TexelLayout layout_;
    std::vector<Color> colors_;
    std::vector<Codes> codes_;
    std::vector<SignedCodes> signed_;
};

struct BandTotals {
    std::array<Totals, max_samples> samples;
    std::uint64_t edge_pixels = 0;
};

BandTotals total_band(const Picture& picture, const Rect& band) {
    RowTotals row_totals(picture.layout(), band.width());
    std::vector<std::byte> first_scratch;
    std::vector<std::byte> scratch;
    std::vector<std::uint8_t> edges(band.width());
    BandTotals totals;
    for (int y = band.top; y < band.bottom; ++y) {
        const std::byte* first = picture.row(0, {band.left, y}, band.width(), first_scratch);
        totals.samples[0].add(row_totals.of(first));
        std::ranges::fill(edges, 0);
        for (int sample = 1; sample < picture.samples(); ++sample) {
            const std::byte* row = picture.row(sample, {band.left, y}, band.width(), scratch);
            totals.samples[sample].add(row_totals.of(row));
            flag_differing_texels(first, row, picture.layout().bytes, edges);
        }
        totals.edge_pixels += std::ranges::count(edges, 1);
    }
    return totals;
}

/// Counts by bin and then by channel, so that the four counters of a colour never wait for each other.
using BinCounts = std::vector<std::array<std::uint32_t, 4>>;

/// Turns each value into the number of its bin, or `options.bins` where it is not finite.
void find_bins(std::span<Color> colors, const HistogramOptions& options, std::span<std::array<int, 4>> bins) {
    const auto warp = [&](double value) { return options.logarithmic ? std::log2(std::max(value, 1e-45)) : value; };
    const double span = warp(options.range.high) - warp(options.range.low);
    const auto low = static_cast<float>(warp(options.range.low));
    const auto scale = static_cast<float>(span > 0 ? options.bins / span : 0);
    const auto last = static_cast<float>(options.bins - 1);
    const int not_finite = options.bins;
    for (std::size_t x = 0; options.logarithmic && x < colors.size(); ++x) {
        for (float& value : colors[x]) {
            value = std::isfinite(value) ? std::log2(std::max(value, 1e-37F)) : value;
        }
    }
    for (std::size_t x = 0; x < colors.size(); ++x) {
        const Color color = colors[x];
        for (int c = 0; c < 4; ++c) {
            const int bin = static_cast<int>(std::min(last, std::max(0.0F, (color[c] - low) * scale)));
            const int finite = -static_cast<int>((std::bit_cast<int>(color[c]) & 0x7FFF'FFFF) < 0x7F80'0000);
            bins[x][c] = (bin & finite) | (not_finite & ~finite);
        }
    }
}

BinCounts bin_band(const Picture& picture, const Rect& band, const HistogramOptions& options) {
    BinCounts counts(options.bins + 1);
    std::vector<std::byte> scratch;
    std::vector<Color> colors(band.width());
    std::vector<std::array<int, 4>> bins(band.width());
    const int first = options.sample.value_or(0);
    const int end = options.sample ? first + 1 : picture.samples();
    for (int y = band.top; y < band.bottom; ++y) {
        for (int sample = first; sample < end; ++sample) {
            decode_row(picture.layout(), picture.row(sample, {band.left, y}, band.width(), scratch), colors);
            find_bins(colors, options, bins);
            for (const std::array<int, 4> pixel : bins) {
                for (int c = 0; c < 4; ++c) {
                    ++counts[pixel[c]][c];
                }
            }
        }
    }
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

    Statistics found;
    found.pixels = area.empty() ? 0 : static_cast<std::uint64_t>(area.width()) * area.height();
    for (const BandTotals& band : bands) {
        found.edge_pixels += band.edge_pixels;
    }
    Totals all;
    for (int sample = 0; sample < picture.samples(); ++sample) {
        Totals totals;
        for (const BandTotals& band : bands) {
            totals.add(band.samples[sample]);
        }
        found.samples.push_back(totals.finished(picture.layout()));
        all.add(totals);
    }
    found.all = all.finished(picture.layout());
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
    for (int c = 0; c < 4; ++c) {
        histogram[c].resize(rgba_bits(picture.layout())[c] != 0 ? options.bins : 0);
        for (const BinCounts& band : bands) {
            for (std::size_t bin = 0; bin < histogram[c].size(); ++bin) {
                histogram[c][bin] += band[bin][c];
            }
        }
    }
    return histogram;
}

}  // namespace samplescope
