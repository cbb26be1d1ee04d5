// A source and a result, where one lies in the other, and their pixels side by side.
#pragma once

#include "analysis/bands.h"
#include "analysis/explain/model/model.h"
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

/// The samples of some pixels of a run of the source. Past the first, they are only decoded where they differ.
class SampleRow {
public:
    explicit SampleRow(const Pair& pair) : pair_(pair), row_(pair.source) {}

    const SplitRow& read(Point start, int count);
    /// Decodes the pixels at some rising `columns` of that run. The calls below take an index into those.
    void select(std::span<const std::uint16_t> columns);

    [[nodiscard]] bool is_edge(int i) const { return slots_[i] != no_slot; }
    [[nodiscard]] bool repeats(int i) const {
        return i > 0 && !is_edge(i) && !is_edge(i - 1) && first_[i] == first_[i - 1];
    }

    void get(int i, PixelPair& pixel) const {
        pixel.count = is_edge(i) ? pair_.source.samples() : 1;
        pixel.values[0] = first_[i];
        for (int sample = 1; sample < pixel.count; ++sample) {
            pixel.values[sample] = others_[sample][slots_[i]];
        }
    }

private:
    static constexpr int no_slot = -1;

    const Pair& pair_;
    SplitRow row_;
    std::vector<int> slots_;  ///< Where each edge pixel is in `others_`.
    std::vector<Value> first_;
    std::array<std::vector<Value>, max_samples> others_;
    std::vector<std::byte> gathered_;
    CodeScale::Buffers buffers_;
};

/// A copy is a pixel whose samples and result all have the same bytes. Most pixels are, and they fit any hypothesis
/// for which `Model::fits_copies` holds.
enum class Copies : std::uint8_t { visit, skip };

[[nodiscard]] inline Copies copies_for(const Model& model, std::span<const Hypothesis> hypotheses) {
    const auto fits = [&](const Hypothesis& hypothesis) { return model.fits_copies(hypothesis); };
    return std::ranges::all_of(hypotheses, fits) ? Copies::skip : Copies::visit;
}

/// The pixels of a row of a site, samples and result together. Stale tiles are left out.
class PairRow {
public:
    PairRow(const Pair& pair, const Site& site, Copies copies = Copies::visit)
        : pair_(pair), site_(site), copies_(copies), samples_(pair) {}

    void read(int y);

    [[nodiscard]] int size() const { return static_cast<int>(columns_.size()); }
    /// In the result.
    [[nodiscard]] int x(int i) const { return site_.area.left + columns_[i]; }
    [[nodiscard]] bool is_edge(int i) const { return samples_.is_edge(i); }
    /// True for a pixel that is no edge and equals its left neighbour, which was not left out.
    [[nodiscard]] bool repeats(int i) const {
        return samples_.repeats(i) && result_[i] == result_[i - 1] && columns_[i] == columns_[i - 1] + 1;
    }

    /// Valid until the next call.
    [[nodiscard]] const PixelPair& pixel(int i) {
        samples_.get(i, pixel_);
        pixel_.result = result_[i];
        return pixel_;
    }

private:
    void list_columns(const SplitRow& source, const std::byte* result);
    void drop_stale_columns(int y);

    const Pair& pair_;
    const Site& site_;
    Copies copies_;
    SampleRow samples_;
    std::vector<std::uint16_t> columns_;
    std::vector<std::uint16_t> changed_;
    std::vector<Value> result_;
    std::vector<std::byte> scratch_;
    std::vector<std::byte> gathered_;
    CodeScale::Buffers buffers_;
    PixelPair pixel_;
};

/// Calls `visit(first, length, pixel)` for each run of equal pixels in a band of a site, stale tiles aside.
template <class Visit>
void for_each_run(const Pair& pair, const Site& site, const Rect& band, Copies copies, Visit&& visit) {
    PairRow row(pair, site, copies);
    for (int y = band.top; y < band.bottom; ++y) {
        row.read(y);
        for (int first = 0, end = 1; first < row.size(); first = end++) {
            while (end < row.size() && row.repeats(end)) {
                ++end;
            }
            visit(Point{row.x(first), y}, end - first, row.pixel(first));
        }
    }
}

[[nodiscard]] PixelPair read_pixel(const Pair& pair, const Placement& placement, Point pixel);

}  // namespace samplescope
