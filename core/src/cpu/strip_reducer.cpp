#include "cpu/strip_reducer.h"

#include "cpu/filter/tone_weighted.h"
#include "cpu/lookahead.h"
#include "cpu/stream.h"
#include "resource/depth/evaluate.h"
#include "resource/packed_strip.h"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace samplescope {
namespace {

/// A result this large would only push its own source out of the cache.
constexpr std::size_t bytes_worth_streaming = std::size_t{8} << 20;
/// Rows are put together in pieces that stay in the first-level cache. Every texel size divides this.
constexpr std::size_t piece_bytes = 3072;

}  // namespace

StripReducer::StripReducer(const Transfer& transfer)
    : transfer_(transfer),
      shape_(transfer.src.shape()),
      reducers_(transfer.is_filter() ? tone_weighted_reducers(transfer.layout, transfer.reduction)
                                     : exact_reducers(transfer.layout, transfer.reduction)),
      streams_(shape_.bytes_of(transfer.rect.width()) * transfer.rect.height() >= bytes_worth_streaming) {
    copy_normalised(reinterpret_cast<const std::byte*>(transfer.src.clear_value().data()), 1,
                    reinterpret_cast<std::byte*>(cleared_.data()));
}

void StripReducer::operator()(const Rect& part) const {
    std::visit([&](const auto& strip) { reduce(strip, part); }, *transfer_.src.strip(part.top / tile_size).samples);
    if (streams_) {
        finish_streaming();
    }
}

void StripReducer::copy_normalised(const std::byte* texels, int count, std::byte* out) const {
    if (reducers_.of_equal_samples != nullptr) {
        reducers_.of_equal_samples(transfer_.layout, {texels, 0, shape_.samples, shape_.bytes_of(count)}, out);
    } else {
        std::memcpy(out, texels, shape_.bytes_of(count));
    }
}

template <class Produce>
void StripReducer::write_row(int y, int row_left, int row_right, const std::byte* next_row, Produce produce) const {
    alignas(cache_line) std::array<std::byte, piece_bytes> piece;
    const int step = static_cast<int>(piece_bytes) / shape_.layout.bytes;
    std::byte* const row = transfer_.landing(0, {row_left, y});
    for (int left = row_left; left < row_right; left += step) {
        const int right = std::min(left + step, row_right);
        std::byte* const out = row + shape_.bytes_of(left - row_left);
        std::byte* const made = streams_ ? piece.data() : out;
        produce(left, right, made);
        transfer_.src.overlay_cleared(y / tile_size, left, right, cleared_, made);
        if (streams_) {
            stream_copy(out, made, shape_.bytes_of(right - left),
                        next_row != nullptr ? next_row + shape_.bytes_of(left) : nullptr);
        }
    }
}

void StripReducer::reduce(const DenseStrip& strip, const Rect& part) const {
    for (int y = part.top; y < part.bottom; ++y) {
        write_row(y, part.left, part.right, nullptr, [&](int left, int right, std::byte* out) {
            const std::byte* first = strip.row(0, y % tile_size) + shape_.bytes_of(left);
            reducers_.general(transfer_.layout,
                              {first, strip.sample_stride, shape_.samples, shape_.bytes_of(right - left)}, out);
        });
    }
}

/// The marked pixels are reduced densely, and merged into a copy of sample 0.
void StripReducer::reduce(const PackedStrip& strip, const Rect& part) const {
    const std::size_t size = shape_.layout.bytes;
    // The edges of whole rows follow one another, and are reduced as one run.
    const int rows_at_once = part.width() == shape_.width ? part.height() : 1;
    const PackedStrip* const below = packed_strip_at(transfer_, part.bottom);
    const std::byte* const row_below = below != nullptr ? below->row(0) : nullptr;
    std::vector<std::byte> edges;
    std::size_t first = 0;
    for (int y = part.top; y < part.bottom; ++y) {
        prefetch_below(transfer_, y);
        const int row = y % tile_size;
        std::size_t next = marks_before(strip, part.left, row);
        if ((y - part.top) % rows_at_once == 0) {
            first = next;
            if (const std::size_t count = marks_before(strip, part.right, row + rows_at_once - 1) - first; count > 0) {
                const std::size_t bytes = PackedStrip::padded_run(count, size);
                edges.resize(std::max(edges.size(), bytes));
                reducers_.general(transfer_.layout,
                                  {strip.edges(0) + (first * size), strip.edge_stride, shape_.samples, bytes},
                                  edges.data());
            }
        }
        write_row(y, part.left, part.right, y + 1 < part.bottom ? strip.row(row + 1) : row_below,
                  [&](int left, int right, std::byte* out) {
                      copy_normalised(strip.row(row) + shape_.bytes_of(left), right - left, out);
                      const std::size_t from = std::exchange(next, marks_before(strip, right, row));
                      scatter({strip.columns() + from, next - from}, edges.data() + ((from - first) * size),
                              shape_.layout.bytes, left, out);
                  });
    }
}

/// A few tiles at a time are expanded, and reduced while they are in the cache.
void StripReducer::reduce(const DepthStrip& strip, const Rect& part) const {
    constexpr int span = 16 * tile_size;
    const TileStates& states = *transfer_.src.strip(part.top / tile_size).states;
    const std::size_t pitch = shape_.bytes_of(span);
    const std::size_t stride = (pitch * part.height()) + cache_line;
    std::vector<std::byte> expanded(stride * shape_.samples);
    const int top = part.top % tile_size;
    for (int base = part.left / tile_size * tile_size; base < part.right; base += span) {
        const int end = std::min(base + span, part.right);
        expand_depth_tiles(shape_, strip,
                           {.tiles = {base / tile_size, top, tiles_over(end), top + part.height()},
                            .samples = shape_.samples,
                            .skip = &states},
                           {expanded.data(), pitch, stride});
        const auto tiles = std::views::iota(base / tile_size, tiles_over(end));
        const Reducer reducer = std::ranges::all_of(tiles, [&](int tile) { return strip.plane_count(tile) > 0; })
                                    ? reducers_.of_planes
                                    : reducers_.general;
        for (int y = part.top; y < part.bottom; ++y) {
            write_row(y, std::max(base, part.left), end, nullptr, [&](int left, int right, std::byte* out) {
                const std::byte* first = &expanded[((y - part.top) * pitch) + shape_.bytes_of(left - base)];
                reducer(transfer_.layout, {first, stride, shape_.samples, shape_.bytes_of(right - left)}, out);
            });
        }
    }
}

}  // namespace samplescope
