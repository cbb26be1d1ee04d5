// A source and a result, where one lies in the other, and their pixels side by side.
#pragma once

#include "analysis/bands.h"
#include "analysis/explain/model.h"
#include "analysis/split_row.h"

#include <optional>
#include <vector>

namespace samplescope {

struct Pair {
    Pair(const Resource& source_resource, int src_subresource, const Resource& result_resource, int result_subresource)
        : source(source_resource, src_subresource),
          result(result_resource, result_subresource),
          model(source.info(), source.samples(), result.info()) {}

    Picture source;
    Picture result;
    Model model;
};

/// Where the source lies in the result.
struct Placement {
    Point origin;  ///< The result's pixel for the source's (0, 0).
    bool flipped = false;

    [[nodiscard]] Point source_pixel(Point p) const {
        return {p.x - origin.x, flipped ? origin.y - p.y : p.y - origin.y};
    }
    [[nodiscard]] Rect source_rect(const Rect& rect) const {
        return rect.moved_to(source_pixel({rect.left, flipped ? rect.bottom - 1 : rect.top}));
    }
    /// The part of the result that the source covers.
    [[nodiscard]] Rect overlap(const Pair& pair) const {
        const Rect source = pair.source.bounds();
        return source.moved_to({origin.x, flipped ? origin.y + 1 - source.height() : origin.y})
            .intersection(pair.result.bounds());
    }

    bool operator==(const Placement&) const = default;
};

/// The pixels to be judged. Rects are in the result.
struct Site {
    Placement placement;
    Rect area;
    std::vector<Rect> stale_tiles{};  ///< Left out. They lie on one grid inside the area, in row order.
};

/// A step outward from each side of a rect.
inline constexpr std::array<Point, 4> four_sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The strip of some depth along one side of a rect.
[[nodiscard]] constexpr Rect strip_beside(const Rect& r, Point outward, int depth) {
    if (outward.x != 0) {
        const int left = outward.x < 0 ? r.left - depth : r.right;
        return {left, r.top, left + depth, r.bottom};
    }
    const int top = outward.y < 0 ? r.top - depth : r.bottom;
    return {r.left, top, r.right, top + depth};
}

/// The samples of a run of source pixels. Past the first, they are only decoded where they differ.
class SampleRow {
public:
    explicit SampleRow(const Pair& pair) : pair_(pair), row_(pair.source) {}

    void read(Point start, int count);

    [[nodiscard]] bool is_edge(int x) const { return slots_[x] != no_slot; }
    [[nodiscard]] bool repeats(int x) const {
        return x > 0 && !is_edge(x) && !is_edge(x - 1) && first_[x] == first_[x - 1];
    }

    void get(int x, PixelPair& pixel) const {
        pixel.count = is_edge(x) ? pair_.source.samples() : 1;
        pixel.values[0] = first_[x];
        for (int sample = 1; sample < pixel.count; ++sample) {
            pixel.values[sample] = others_[sample][slots_[x]];
        }
    }

private:
    static constexpr int no_slot = -1;

    const Pair& pair_;
    SplitRow row_;
    std::vector<int> slots_;  ///< Where each edge pixel is in `others_`.
    std::vector<Value> first_;
    std::array<std::vector<Value>, max_samples> others_;
    CodeScale::Buffers buffers_;
};

/// A row of a site: samples and result together.
class PairRow {
public:
    PairRow(const Pair& pair, const Site& site) : pair_(pair), site_(site), samples_(pair) {}

    void read(int y);

    /// `x` counts from the left of the site's area.
    [[nodiscard]] bool is_stale(int x) const { return stale_[x] != 0; }
    [[nodiscard]] bool is_edge(int x) const { return samples_.is_edge(x); }
    /// True for a pixel that is no edge and equals the one before it, which was not left out.
    [[nodiscard]] bool repeats(int x) const {
        return samples_.repeats(x) && result_[x] == result_[x - 1] && !is_stale(x - 1);
    }

    /// Valid until the next call.
    [[nodiscard]] const PixelPair& pixel(int x) {
        samples_.get(x, pixel_);
        pixel_.result = result_[x];
        return pixel_;
    }

private:
    const Pair& pair_;
    const Site& site_;
    SampleRow samples_;
    std::vector<Value> result_;
    std::vector<std::uint8_t> stale_;
    std::vector<std::byte> scratch_;
    CodeScale::Buffers buffers_;
    PixelPair pixel_;
};

/// Calls `visit(first, length, pixel)` for each run of equal pixels in a band of a site, stale tiles aside.
template <class Visit>
void for_each_run(const Pair& pair, const Site& site, const Rect& band, Visit&& visit) {
    PairRow row(pair, site);
    const int width = site.area.width();
    for (int y = band.top; y < band.bottom; ++y) {
        row.read(y);
        for (int x = 0, end = 1; x < width; x = end++) {
            if (row.is_stale(x)) {
                continue;
            }
            while (end < width && row.repeats(end) && !row.is_stale(end)) {
                ++end;
            }
            visit(Point{site.area.left + x, y}, end - x, row.pixel(x));
        }
    }
}

[[nodiscard]] PixelPair read_pixel(const Pair& pair, const Placement& placement, Point pixel);

}  // namespace samplescope
