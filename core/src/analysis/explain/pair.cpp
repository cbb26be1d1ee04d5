#include "analysis/explain/pair.h"

#include <algorithm>

namespace samplescope {

void SampleRow::read(Point start, int count) {
    const CodeScale& scale = pair_.model.source_scale();
    row_.read(start, count);
    first_.resize(count);
    scale.decode(row_.first_sample(), first_, buffers_);
    slots_.assign(count, no_slot);
    for (int slot = 0; slot < row_.edge_count(); ++slot) {
        slots_[row_.columns()[slot]] = slot;
    }
    for (int sample = 1; sample < pair_.source.samples(); ++sample) {
        others_[sample].resize(row_.edge_count());
        scale.decode(row_.edges(sample), others_[sample], buffers_);
    }
}

void PairRow::read(int y) {
    const Rect& area = site_.area;
    samples_.read(site_.placement.source_pixel({area.left, y}), area.width());
    result_.resize(area.width());
    pair_.model.result_scale().decode(pair_.result.row(0, {area.left, y}, area.width(), scratch_), result_, buffers_);

    stale_.assign(area.width(), 0);
    const std::vector<Rect>& tiles = site_.stale_tiles;
    for (auto tile = std::ranges::upper_bound(tiles, y, {}, &Rect::bottom); tile != tiles.end() && tile->top <= y;
         ++tile) {
        std::fill_n(stale_.begin() + (tile->left - area.left), tile->width(), 1);
    }
}

PixelPair read_pixel(const Pair& pair, const Placement& placement, Point pixel) {
    const Site site{placement, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}};
    PairRow row(pair, site);
    row.read(pixel.y);
    return row.pixel(0);
}

}  // namespace samplescope
