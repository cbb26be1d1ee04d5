#include "analysis/explain/pair.h"

#include "texels/columns.h"

#include <algorithm>
#include <numeric>

namespace samplescope {

const SplitRow& SampleRow::read(Point start, int count) {
    row_.read(start, count);
    return row_;
}

void SampleRow::select(std::span<const std::uint16_t> columns) {
    const CodeScale& scale = pair_.model.source_scale();
    first_.resize(columns.size());
    scale.decode(gather(columns, row_.first_sample(), row_.size(), scale.layout().bytes, gathered_), first_, buffers_);
    slots_.assign(columns.size(), no_slot);
    for (int slot = 0, i = 0; slot < row_.edge_count() && i < std::ssize(columns);) {
        const int edge = row_.columns()[slot];
        const int column = columns[i];
        slots_[i] = edge == column ? slot : no_slot;
        slot += edge <= column ? 1 : 0;
        i += column <= edge ? 1 : 0;
    }
    for (int sample = 1; sample < pair_.source.samples(); ++sample) {
        others_[sample].resize(row_.edge_count());
        scale.decode(row_.edges(sample), others_[sample], buffers_);
    }
}

void PairRow::read(int y) {
    const Rect& area = site_.area;
    const std::byte* const result = pair_.result.row(0, {area.left, y}, area.width(), scratch_);
    list_columns(samples_.read(site_.placement.source_pixel({area.left, y}), area.width()), result);
    drop_stale_columns(y);
    samples_.select(columns_);
    result_.resize(columns_.size());
    pair_.model.result_scale().decode(gather(columns_, result, area.width(), pair_.result.layout().bytes, gathered_),
                                      result_, buffers_);
}

void PairRow::list_columns(const SplitRow& source, const std::byte* result) {
    columns_.resize(source.size());
    if (copies_ == Copies::visit) {
        std::iota(columns_.begin(), columns_.end(), std::uint16_t{0});
        return;
    }
    changed_.resize(source.size());
    const RunPair runs{source.first_sample(), result};
    const auto changed = find_differing_texels({&runs, 1}, pair_.result.layout().bytes, source.size(), changed_.data());
    columns_.erase(std::ranges::set_union(changed, source.columns(), columns_.begin()).out, columns_.end());
}

void PairRow::drop_stale_columns(int y) {
    const std::vector<Rect>& tiles = site_.stale_tiles;
    auto tile = std::ranges::upper_bound(tiles, y, {}, &Rect::bottom);
    const auto in_row = [&] { return tile != tiles.end() && tile->top <= y; };
    if (!in_row()) {
        return;
    }
    auto kept = columns_.begin();
    for (const std::uint16_t column : columns_) {
        const int x = site_.area.left + column;
        while (in_row() && tile->right <= x) {
            ++tile;
        }
        if (!in_row() || x < tile->left) {
            *kept++ = column;
        }
    }
    columns_.erase(kept, columns_.end());
}

PixelPair read_pixel(const Pair& pair, const Placement& placement, Point pixel) {
    const Site site{placement, {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1}};
    PairRow row(pair, site);
    row.read(pixel.y);
    return row.pixel(0);
}

}  // namespace samplescope
