#include <samplescope/rows.h>
#include <samplescope/statistics.h>

#include "analysis/bands.h"
#include "analysis/channels.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace samplescope {
namespace {

constexpr float largest_float = std::numeric_limits<float>::max();

void count(AnomalyCounts& counts, Anomaly kinds) {
    counts.nan += has(kinds, Anomaly::nan) ? 1 : 0;
    counts.infinite += has(kinds, Anomaly::infinite) ? 1 : 0;
    counts.negative += has(kinds, Anomaly::negative) ? 1 : 0;
    counts.firefly += has(kinds, Anomaly::firefly) ? 1 : 0;
}

void add(AnomalyCounts& total, const AnomalyCounts& more) {
    total.nan += more.nan;
    total.infinite += more.infinite;
    total.negative += more.negative;
    total.firefly += more.firefly;
}

Anomaly kinds_of(const Color& color) {
    Anomaly kinds = Anomaly::none;
    for (const float value : color) {
        if (std::isnan(value)) {
            kinds = kinds | Anomaly::nan;
        } else if (std::isinf(value)) {
            kinds = kinds | Anomaly::infinite;
        } else if (value < 0) {
            kinds = kinds | Anomaly::negative;
        }
    }
    return kinds;
}

bool all_ordinary(std::span<const Color> colors) {
    unsigned odd = 0;
    for (const Color& color : colors) {
        for (const float value : color) {
            odd |= static_cast<unsigned>(!(value >= 0)) | static_cast<unsigned>(value > largest_float);
        }
    }
    return odd == 0;
}

/// The largest finite colour channel.
float brightness(const Color& color) {
    const auto finite = [](float value) { return value <= largest_float ? value : 0; };
    return std::max(std::max(finite(color[0]), finite(color[1])), finite(color[2]));
}

/// Searches one band, reading a margin of one pixel for the neighbours of fireflies.
class BandSearch {
public:
    BandSearch(const Picture& picture, const Rect& band, Anomalies& marked)
        : picture_(picture),
          band_(band),
          margin_{band.left - 1, band.top - 1, band.right + 1, band.bottom + 1},
          marked_(marked),
          peaks_(static_cast<std::size_t>(margin_.width()) * margin_.height()) {}

    /// Sets the band's marks, and gives the counts of samples and of pixels.
    [[nodiscard]] std::pair<AnomalyCounts, AnomalyCounts> run() {
        const Rect readable = margin_.intersection(picture_.bounds());
        std::vector<std::byte> scratch;
        std::vector<Color> colors(readable.width());
        for (int y = readable.top; y < readable.bottom; ++y) {
            for (int sample = 0; sample < picture_.samples(); ++sample) {
                decode_row(picture_.layout(), picture_.row(sample, {readable.left, y}, readable.width(), scratch),
                           colors);
                scan({readable.left, y}, colors);
            }
        }
        AnomalyCounts pixels;
        for (int y = band_.top; y < band_.bottom; ++y) {
            for (int x = band_.left; x < band_.right; ++x) {
                if (peak({x, y}) > 1) {
                    look_for_fireflies({x, y});
                }
                if (mark({x, y}) != Anomaly::none) {
                    count(pixels, mark({x, y}));
                }
            }
        }
        return {samples_, pixels};
    }

private:
    float& peak(Point p) {
        return peaks_[(static_cast<std::size_t>(p.y - margin_.top) * margin_.width()) + (p.x - margin_.left)];
    }
    Anomaly& mark(Point p) {
        const Rect& rect = marked_.rect;
        return marked_.marks[(static_cast<std::size_t>(p.y - rect.top) * rect.width()) + (p.x - rect.left)];
    }
    void note(Point pixel, Anomaly kinds) {
        mark(pixel) = mark(pixel) | kinds;
        count(samples_, kinds);
    }

    void scan(Point start, std::span<const Color> colors) {
        float* peaks = &peak(start);
        for (std::size_t x = 0; x < colors.size(); ++x) {
            peaks[x] = std::max(peaks[x], brightness(colors[x]));
        }
        if (start.y >= band_.top && start.y < band_.bottom && !all_ordinary(colors)) {
            for (int x = band_.left; x < band_.right; ++x) {
                note({x, start.y}, kinds_of(colors[x - start.x]));
            }
        }
    }

    void look_for_fireflies(Point p) {
        const float* above = &peak({p.x, p.y - 1});
        const float* beside = &peak(p);
        const float* below = &peak({p.x, p.y + 1});
        const float around =
            std::max({above[-1], above[0], above[1], beside[-1], beside[1], below[-1], below[0], below[1]});
        const float limit = std::max(1.0F, firefly_ratio * around);
        for (int sample = 0; *beside > limit && sample < picture_.samples(); ++sample) {
            Color color;
            decode_row(picture_.layout(), picture_.row(sample, p, 1, texel_), {&color, 1});
            note(p, brightness(color) > limit ? Anomaly::firefly : Anomaly::none);
        }
    }

    const Picture& picture_;
    Rect band_;
    Rect margin_;
    Anomalies& marked_;
    std::vector<float> peaks_;  ///< The brightest sample of each pixel of `margin_`.
    std::vector<std::byte> texel_;
    AnomalyCounts samples_;
};

}  // namespace

Anomaly Anomalies::at(Point pixel) const {
    if (marks.empty() || !rect.contains(pixel)) {
        return Anomaly::none;
    }
    return marks[(static_cast<std::size_t>(pixel.y - rect.top) * rect.width()) + (pixel.x - rect.left)];
}

std::optional<Point> Anomalies::next(std::optional<Point> from, Anomaly kinds, bool backwards) const {
    const auto size = std::ssize(marks);
    std::ptrdiff_t index = backwards ? 0 : size - 1;
    if (from && rect.contains(*from)) {
        index = (static_cast<std::ptrdiff_t>(from->y - rect.top) * rect.width()) + (from->x - rect.left);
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
    if (!is_float(picture.layout()) || found.rect.empty()) {
        return found;
    }
    found.marks.resize(static_cast<std::size_t>(found.rect.width()) * found.rect.height());
    for (const auto& [samples, pixels] :
         map_bands(found.rect, [&](const Rect& band) { return BandSearch(picture, band, found).run(); })) {
        add(found.samples, samples);
        add(found.pixels, pixels);
    }
    if (found.pixels == AnomalyCounts{}) {
        found.marks = std::vector<Anomaly>();
    }
    return found;
}

}  // namespace samplescope
