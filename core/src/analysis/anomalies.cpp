#include <samplescope/statistics.h>

#include "analysis/bands.h"
#include "analysis/split_row.h"
#include "format/layouts.h"
#include "texels/measure/inspect.h"

#include <algorithm>

namespace samplescope {
namespace {

void add(AnomalyCounts& total, const AnomalyCounts& more, int times = 1) {
    total.nan += more.nan * times;
    total.infinite += more.infinite * times;
    total.negative += more.negative * times;
    total.firefly += more.firefly * times;
}

/// Searches one band, reading a margin of one pixel for the neighbours of fireflies.
class BandSearch {
public:
    BandSearch(const Picture& picture, const Rect& band)
        : picture_(picture),
          row_(picture),
          margin_(inflated(band, 1)),
          found_{.rect = band, .marks = std::vector<Anomaly>(pixel_count(band) + inspection_slack)},
          peaks_(pixel_count(margin_) + inspection_slack),
          kinds_(margin_.width() + inspection_slack),
          edge_kinds_(kinds_.size()),
          row_floats_(kinds_.size()) {}

    /// The marks may be followed by slack.
    [[nodiscard]] Anomalies run() && {
        const Rect& band = found_.rect;
        const Rect readable = margin_.intersection(picture_.bounds());
        for (int y = readable.top; y < readable.bottom; ++y) {
            scan({readable.left, y}, readable.width());
            if (y >= band.top && y < band.bottom) {
                note_row(y, band.left - readable.left);
            }
        }
        for (int y = band.top; y < band.bottom; ++y) {
            find_fireflies(y);
        }
        found_.pixels = count_anomalies(found_.marks.data(), static_cast<int>(pixel_count(band)));
        if (found_.pixels == AnomalyCounts{}) {
            found_.marks = std::vector<Anomaly>();
        }
        return std::move(found_);
    }

private:
    float& peak(Point pixel) { return peaks_[index_in(margin_, pixel)]; }
    Anomaly& mark(Point pixel) { return found_.marks[index_in(found_.rect, pixel)]; }

    /// Sets the peaks of a row, and the kinds of its sample 0 and of each sample of its edges.
    void scan(Point start, int count) {
        row_.read(start, count);
        float* const peaks = &peak(start);
        inspect_texels(picture_.layout(), row_.first_sample(), count, kinds_.data(), peaks);
        const int edges = row_.edge_count();
        edge_kinds_.resize(std::max<std::size_t>(edge_kinds_.size(), (picture_.samples() * edges) + inspection_slack));
        std::fill_n(row_floats_.begin(), edges, 0.0F);
        for (int sample = 0; sample < picture_.samples(); ++sample) {
            inspect_texels(picture_.layout(), row_.edges(sample), edges, &edge_kinds_[sample * edges],
                           row_floats_.data());
        }
        for (int edge = 0; edge < edges; ++edge) {
            peaks[row_.columns()[edge]] = row_floats_[edge];
        }
    }

    /// Marks and counts what `scan` found in the band, which starts `skipped` pixels into the row.
    void note_row(int y, int skipped) {
        const int width = found_.rect.width();
        const std::span<const std::uint16_t> columns = row_.columns();
        const auto first = static_cast<int>(std::ranges::lower_bound(columns, skipped) - columns.begin());
        const auto end = static_cast<int>(std::ranges::lower_bound(columns, skipped + width) - columns.begin());
        Anomaly* const marks = &mark({found_.rect.left, y});
        std::copy_n(&kinds_[skipped], width, marks);
        // Sample 0 is counted for every sample of its pixel, and then the edges are put right.
        add(found_.samples, count_anomalies(marks, width), picture_.samples());
        add(found_.samples, count_anomalies(&edge_kinds_[first], end - first), -picture_.samples());
        for (int sample = 0; sample < picture_.samples(); ++sample) {
            const Anomaly* const kinds = &edge_kinds_[sample * columns.size()];
            const AnomalyCounts counts = count_anomalies(kinds + first, end - first);
            add(found_.samples, counts);
            for (int edge = first; edge < end && counts != AnomalyCounts{}; ++edge) {
                marks[columns[edge] - skipped] = marks[columns[edge] - skipped] | kinds[edge];
            }
        }
    }

    void find_fireflies(int y) {
        const Rect& band = found_.rect;
        const std::span<float> limits(row_floats_);
        if (!find_firefly_limits(&peak({band.left, y}), margin_.width(), band.width(), limits.data())) {
            return;
        }
        for (Point pixel{band.left, y}; pixel.x < band.right; ++pixel.x) {
            const float limit = limits[pixel.x - band.left];
            for (int sample = 0; peak(pixel) > limit && sample < picture_.samples(); ++sample) {
                if (brightness(picture_.texel(pixel, sample)) > limit) {
                    mark(pixel) = mark(pixel) | Anomaly::firefly;
                    ++found_.samples.firefly;
                }
            }
        }
    }

    float brightness(const Texel& texel) {
        std::array<float, inspection_slack> peak{};
        inspect_texels(picture_.layout(), reinterpret_cast<const std::byte*>(texel.data()), 1, kinds_.data(),
                       peak.data());
        return peak[0];
    }

    const Picture& picture_;
    SplitRow row_;
    Rect margin_;
    Anomalies found_;
    std::vector<float> peaks_;  ///< The brightest sample of each pixel of `margin_`.
    std::vector<Anomaly> kinds_;
    std::vector<Anomaly> edge_kinds_;  ///< A run for each sample.
    std::vector<float> row_floats_;
};

}  // namespace

Anomaly Anomalies::at(Point pixel) const {
    return marks.empty() || !rect.contains(pixel) ? Anomaly::none : marks[index_in(rect, pixel)];
}

std::optional<Point> Anomalies::next(std::optional<Point> from, Anomaly kinds, bool backwards) const {
    const auto size = std::ssize(marks);
    std::ptrdiff_t index = backwards ? 0 : size - 1;
    if (from && rect.contains(*from)) {
        index = static_cast<std::ptrdiff_t>(index_in(rect, *from));
    }
    for (std::ptrdiff_t step = 0; step < size; ++step) {
        if (backwards) {
            index = index == 0 ? size - 1 : index - 1;
        } else {
            index = index == size - 1 ? 0 : index + 1;
        }
        if (has(marks[index], kinds)) {
            return Point{rect.left + static_cast<int>(index % rect.width()),
                         rect.top + static_cast<int>(index / rect.width())};
        }
    }
    return std::nullopt;
}

Anomalies find_anomalies(const Resource& resource, int subresource, const Rect& rect) {
    const Picture picture(resource, subresource);
    Anomalies found{.rect = rect.intersection(picture.bounds())};
    if (!is_float(picture.layout())) {
        return found;
    }
    for (const Anomalies& band : map_bands(found.rect, [&](const Rect& r) { return BandSearch(picture, r).run(); })) {
        add(found.samples, band.samples);
        add(found.pixels, band.pixels);
        if (!band.marks.empty()) {
            found.marks.resize(pixel_count(found.rect));
            std::copy_n(band.marks.begin(), pixel_count(band.rect),
                        &found.marks[index_in(found.rect, band.rect.corner())]);
        }
    }
    return found;
}

}  // namespace samplescope
