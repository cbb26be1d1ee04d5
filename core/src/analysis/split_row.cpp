#include "analysis/split_row.h"

#include "base/texel_size.h"
#include "resource/packed_strip.h"
#include "resource/plane.h"
#include "texels/columns.h"

#include <algorithm>

namespace samplescope {

void SplitRow::read(Point start, int count) {
    count_ = count;
    indices_.resize(count);
    first_sample_ = picture_.row(0, start, count, rows_[0]);
    if (picture_.samples() == 1) {
        return;
    }
    if (std::holds_alternative<PackedStrip>(*picture_.plane().strip(start.y / tile_size).samples)) {
        read_packed(start);
        return;
    }
    edges_[0] = first_sample_;
    for (int sample = 1; sample < picture_.samples(); ++sample) {
        edges_[sample] = picture_.row(sample, start, count, rows_[sample]);
    }
    columns_ = find_edges(count);
    keep_edges(columns_, count);
}

/// Only the marked pixels can be edges. Some are not: their samples are equal, or stale under a cleared tile.
void SplitRow::read_packed(Point start) {
    const Strip& strip = picture_.plane().strip(start.y / tile_size);
    const auto& packed = std::get<PackedStrip>(*strip.samples);
    const std::size_t first = marks_before(packed, start.x, start.y % tile_size);
    const auto marked = static_cast<int>(marks_before(packed, start.x + count_, start.y % tile_size) - first);
    const std::uint16_t* const marked_columns = packed.columns() + first;
    for (int sample = 0; sample < picture_.samples(); ++sample) {
        edges_[sample] = packed.edges(sample) + (first * picture_.layout().bytes);
    }
    std::span<std::uint16_t> kept = find_edges(marked);
    if (strip.cleared) {
        const auto is_stale = [&](int mark) { return strip.states->cleared(marked_columns[mark] / tile_size); };
        kept = {kept.begin(), std::ranges::remove_if(kept, is_stale).begin()};
    }
    keep_edges(kept, marked);
    for (std::uint16_t& index : kept) {
        index = static_cast<std::uint16_t>(marked_columns[index] - start.x);
    }
    columns_ = kept;
}

std::span<std::uint16_t> SplitRow::find_edges(int candidates) {
    return find_unequal_texels(std::span(edges_).first(picture_.samples()), picture_.layout().bytes, candidates,
                               indices_.data());
}

void SplitRow::keep_edges(std::span<const std::uint16_t> kept, int candidates) {
    for (int sample = 0; sample < picture_.samples(); ++sample) {
        edges_[sample] = gather(kept, edges_[sample], candidates, picture_.layout().bytes, gathered_[sample]);
    }
}

const std::byte* SplitRow::flat_pixels() {
    if (edge_count() == 0 || flat_count() == 0) {
        return first_sample_;
    }
    flat_.assign(first_sample_, first_sample_ + (count_ * picture_.layout().bytes));
    with_texel_type(picture_.layout().bytes,
                    [texels = flat_.data(), columns = columns_, end = count_]<class T>(T) mutable {
                        // From the right, each edge pixel is overwritten by the last one that remains.
                        for (std::size_t edge = columns.size(); edge-- > 0;) {
                            store_at(texels, columns[edge], load_at<T>(texels, --end));
                        }
                    });
    return flat_.data();
}

}  // namespace samplescope
