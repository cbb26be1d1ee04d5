#include "cpu/lookahead.h"

#include "resource/packed_strip.h"

#include <hwy/base.h>
#include <hwy/cache_control.h>

namespace samplescope {
namespace {

constexpr std::size_t widest_row_bytes = 1024;
/// Asking for much more at once only makes the processor drop requests.
constexpr int rows_ahead = 3;

// Inlining keeps compilers from taking these for functions without an effect.
HWY_INLINE void prefetch(const void* first, std::size_t bytes) {
    for (std::size_t at = 0; at < bytes; at += cache_line) {
        hwy::Prefetch(static_cast<const std::byte*>(first) + at);
    }
    hwy::Prefetch(static_cast<const std::byte*>(first) + bytes - 1);
}

HWY_INLINE void prefetch_marks(const Transfer& transfer, int y) {
    if (const PackedStrip* strip = packed_strip_at(transfer, y)) {
        hwy::Prefetch(strip->marks(y % tile_size) + (transfer.rect.left / MarkGroup::pixels));
        hwy::Prefetch(strip->marks(y % tile_size) + (transfer.rect.right / MarkGroup::pixels));
    }
}

HWY_INLINE void prefetch_samples(const Transfer& transfer, int y) {
    const PackedStrip* strip = packed_strip_at(transfer, y);
    if (strip == nullptr) {
        return;
    }
    const PlaneShape& shape = transfer.src.shape();
    const Rect& rect = transfer.rect;
    prefetch(strip->row(y % tile_size) + shape.bytes_of(rect.left), shape.bytes_of(rect.width()));
    prefetch(transfer.landing(0, {rect.left, y}), shape.bytes_of(rect.width()));
    const std::size_t first = marks_before(*strip, rect.left, y % tile_size);
    const std::size_t count = marks_before(*strip, rect.right, y % tile_size) - first;
    if (count > 0) {
        hwy::Prefetch(strip->columns() + first);
        for (int sample = 0; sample < shape.samples; ++sample) {
            prefetch(strip->edges(sample) + (first * shape.layout.bytes),
                     PackedStrip::padded_run(count, shape.layout.bytes));
        }
    }
}

}  // namespace

void prefetch_below(const Transfer& transfer, int y) {
    if (transfer.src.shape().bytes_of(transfer.rect.width()) > widest_row_bytes) {
        return;
    }
    const bool starts = y == transfer.rect.top;
    // A row's marks must have come before its edges can be found.
    for (int ahead = starts ? 0 : 2 * rows_ahead; ahead <= 2 * rows_ahead; ++ahead) {
        prefetch_marks(transfer, y + ahead);
    }
    for (int ahead = starts ? 0 : rows_ahead; ahead <= rows_ahead; ++ahead) {
        prefetch_samples(transfer, y + ahead);
    }
}

}  // namespace samplescope
