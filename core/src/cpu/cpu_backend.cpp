#include <samplescope/backend.h>

#include "cpu/filter.h"
#include "cpu/reduce.h"
#include "resource/depth_expand.h"
#include "resource/for_each.h"
#include "resource/packed_strip.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace samplescope {
namespace {

/// A result this large would only push its own source out of the cache.
constexpr std::size_t bytes_worth_streaming = std::size_t{8} << 20;
constexpr std::size_t bytes_worth_prefetching = std::size_t{128} << 10;
/// Rows are put together in pieces that stay in the first-level cache. Every texel size divides this.
constexpr std::size_t piece_bytes = 3072;

void copy_region(const Transfer& transfer, const Rect& part) {
    for (int sample = 0; sample < transfer.dst.shape().samples; ++sample) {
        for (int y = part.top; y < part.bottom; ++y) {
            transfer.src.read_row(sample, y, part.left, part.right, transfer.landing(sample, {part.left, y}));
        }
    }
}

void prefetch(const void* first, std::size_t bytes) {
    for (std::size_t at = 0; at < bytes + cache_line - 1 && bytes > 0; at += cache_line) {
        hwy::Prefetch(static_cast<const std::byte*>(first) + std::min(at, bytes - 1));
    }
}

/// A small rect is bound by the latency of memory, so all that it needs is asked for at once.
void prefetch_small_rect(const Transfer& transfer) {
    const PlaneShape& shape = transfer.src.shape();
    const Rect& rect = transfer.rect;
    const std::size_t row_bytes = shape.bytes_of(rect.width());
    const auto packed_at = [&](int y) {
        return std::get_if<PackedStrip>(transfer.src.strip(y / tile_size).samples.get());
    };
    if (row_bytes * rect.height() > bytes_worth_prefetching) {
        return;
    }
    for (int y = rect.top; y < rect.bottom; ++y) {
        if (const PackedStrip* strip = packed_at(y)) {
            hwy::Prefetch(strip->marks(y % tile_size) + (rect.left / MarkGroup::pixels));
            prefetch(strip->row(y % tile_size) + shape.bytes_of(rect.left), row_bytes);
        }
        prefetch(transfer.landing(0, {rect.left, y}), row_bytes);
    }
    for (int y = rect.top; y < rect.bottom; ++y) {
        if (const PackedStrip* strip = packed_at(y)) {
            const std::size_t edge = marks_before(*strip, rect.left, y % tile_size);
            hwy::Prefetch(strip->columns() + edge);
            for (int sample = 0; sample < shape.samples; ++sample) {
                hwy::Prefetch(strip->edges(sample) + (edge * shape.layout.bytes));
            }
        }
    }
}

/// Min, max or average of each kind of strip, as it is stored.
class StripReducer {
public:
    explicit StripReducer(const Transfer& transfer)
        : transfer_(transfer),
          shape_(transfer.src.shape()),
          reduce_(find_reducer(transfer.layout, transfer.reduction)),
          reduce_planes_(find_plane_reducer(transfer.layout, transfer.reduction)),
          normalise_(find_normaliser(transfer.layout)),
          streams_(shape_.bytes_of(transfer.rect.width()) * transfer.rect.height() >= bytes_worth_streaming) {
        copy_normalised(reinterpret_cast<const std::byte*>(transfer.src.clear_value().data()), 1,
                        reinterpret_cast<std::byte*>(cleared_.data()));
    }

    void operator()(const Rect& part) const {
        std::visit([&](const auto& strip) { reduce(strip, part); }, *transfer_.src.strip(part.top / tile_size).samples);
        if (streams_) {
            finish_streaming();
        }
    }

private:
    void copy_normalised(const std::byte* texels, int count, std::byte* out) const {
        if (normalise_ != nullptr) {
            normalise_(transfer_.layout, {.first = texels, .bytes = shape_.bytes_of(count)}, out);
        } else {
            std::memcpy(out, texels, shape_.bytes_of(count));
        }
    }

    /// Has `produce(left, right, out)` make each piece of a row, then lays the cleared tiles over it.
    /// `next_row` is the start of the source row that the next call will copy, if any.
    template <class Produce>
    void write_row(int y, int row_left, int row_right, const std::byte* next_row, Produce produce) const {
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

    void reduce(const DenseStrip& strip, const Rect& part) const {
        for (int y = part.top; y < part.bottom; ++y) {
            write_row(y, part.left, part.right, nullptr, [&](int left, int right, std::byte* out) {
                const std::byte* first = strip.row(0, y % tile_size) + shape_.bytes_of(left);
                reduce_(transfer_.layout, {first, strip.sample_stride, shape_.samples, shape_.bytes_of(right - left)},
                        out);
            });
        }
    }

    /// The marked pixels are reduced densely, and merged into a copy of sample 0.
    void reduce(const PackedStrip& strip, const Rect& part) const {
        const std::size_t size = shape_.layout.bytes;
        // The edges of whole rows follow one another, and are reduced as one run.
        const int rows_at_once = part.width() == shape_.width ? part.height() : 1;
        std::vector<std::byte> edges;
        std::size_t first = 0;
        for (int y = part.top; y < part.bottom; ++y) {
            const int row = y % tile_size;
            std::size_t next = marks_before(strip, part.left, row);
            if ((y - part.top) % rows_at_once == 0) {
                first = next;
                const std::size_t bytes = (marks_before(strip, part.right, row + rows_at_once - 1) - first) * size;
                edges.resize(std::max(edges.size(), bytes));
                if (bytes > 0) {
                    reduce_(transfer_.layout,
                            {strip.edges(0) + (first * size), strip.edge_stride, shape_.samples, bytes}, edges.data());
                }
            }
            write_row(y, part.left, part.right, y + 1 < part.bottom ? strip.row(row + 1) : nullptr,
                      [&](int left, int right, std::byte* out) {
                          copy_normalised(strip.row(row) + shape_.bytes_of(left), right - left, out);
                          const std::size_t from = std::exchange(next, marks_before(strip, right, row));
                          scatter({strip.columns() + from, next - from}, edges.data() + ((from - first) * size),
                                  shape_.layout.bytes, left, out);
                      });
        }
    }

    /// A few tiles at a time are expanded, and reduced while they are in the cache.
    void reduce(const DepthStrip& strip, const Rect& part) const {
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
                                        ? reduce_planes_
                                        : reduce_;
            for (int y = part.top; y < part.bottom; ++y) {
                write_row(y, std::max(base, part.left), end, nullptr, [&](int left, int right, std::byte* out) {
                    const std::byte* first = &expanded[((y - part.top) * pitch) + shape_.bytes_of(left - base)];
                    reducer(transfer_.layout, {first, stride, shape_.samples, shape_.bytes_of(right - left)}, out);
                });
            }
        }
    }

    const Transfer& transfer_;
    const PlaneShape& shape_;
    Reducer reduce_;
    Reducer reduce_planes_;
    Reducer normalise_;
    bool streams_;
    Texel cleared_{};
};

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string name() const override { return "CPU"; }
    [[nodiscard]] std::string device() const override { return simd_target_name(); }

    Result<void> run(const Transfer& transfer) override {
        const PlaneShape& shape = transfer.src.shape();
        const auto for_each_part = [&](const auto& work) {
            transfer.dst.open_for_overwrite(transfer.area());
            prefetch_small_rect(transfer);
            for_each_strip(shape, transfer.rect,
                           [&](int strip) { work(transfer.rect.intersection(shape.strip_rect(strip))); });
        };
        if (transfer.is_filter()) {
            for_each_part([&](const Rect& part) { filter_region(transfer, part); });
        } else if (transfer.reduction <= Reduction::sample0) {
            for_each_part([&](const Rect& part) { copy_region(transfer, part); });
        } else {
            for_each_part(StripReducer(transfer));
        }
        return {};
    }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() {
    return std::make_unique<CpuBackend>();
}

}  // namespace samplescope
