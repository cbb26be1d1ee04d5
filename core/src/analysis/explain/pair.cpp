#include "analysis/explain/pair.h"

#include <algorithm>
#include <cstring>

namespace samplescope {

std::optional<Texel> uniform_texel(const Picture& picture, const Rect& rect, int sample) {
    const Texel first = picture.texel(rect.corner(), sample);
    const std::size_t bytes = picture.layout().bytes;
    std::vector<std::byte> scratch;
    for (int y = rect.top; y < rect.bottom; ++y) {
        const std::byte* row = picture.row(sample, {rect.left, y}, rect.width(), scratch);
        if (std::memcmp(row, first.data(), bytes) != 0 ||
            std::memcmp(row, row + bytes, (rect.width() - 1) * bytes) != 0) {
            return std::nullopt;
        }
    }
    return first;
}

void SampleRow::read(Point start, int count) {
    const Picture& source = pair_.source;
    const std::size_t bytes = source.layout().bytes;
    std::array<const std::byte*, max_samples> rows{};
    edges_.assign(count, 0);
    for (int sample = 0; sample < source.samples(); ++sample) {
        rows[sample] = source.row(sample, start, count, scratch_[sample]);
        if (sample > 0) {
            flag_differing_texels(rows[0], rows[sample], source.layout().bytes, edges_);
        }
    }
    const CodeScale& scale = pair_.model.source_scale();
    first_.resize(count);
    scale.decode(rows[0], first_, buffers_);

    slots_.resize(count);
    runs_.clear();
    int edge_count = 0;
    for (int x = 0; x < count; ++x) {
        if (is_edge(x)) {
            slots_[x] = edge_count++;
            if (x == 0 || !is_edge(x - 1)) {
                runs_.push_back({x, 0});
            }
            ++runs_.back().length;
        }
    }
    gathered_.resize(edge_count * bytes);
    for (int sample = 1; sample < source.samples() && edge_count > 0; ++sample) {
        for (const Run& run : runs_) {
            std::memcpy(&gathered_[slots_[run.first] * bytes], rows[sample] + (run.first * bytes), run.length * bytes);
        }
        others_[sample].resize(edge_count);
        scale.decode(gathered_.data(), others_[sample], buffers_);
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
