#include <samplescope/backend.h>

#include "cpu/filter.h"
#include "cpu/reduce.h"
#include "resource/depth_tiles.h"
#include "resource/for_each.h"
#include "resource/packed_strip.h"

#include <cstring>

namespace samplescope {
namespace {

/// A result this large would only push its own source out of the cache.
constexpr std::size_t bytes_worth_streaming = std::size_t{8} << 20;
/// Rows are put together in pieces that stay in the first-level cache. Every texel size divides this.
constexpr std::size_t piece_bytes = 3072;

void copy_region(const Transfer& transfer, const Rect& part) {
    for (int sample = 0; sample < transfer.dst.shape().samples; ++sample) {
        for (int y = part.top; y < part.bottom; ++y) {
            transfer.src.read_row(sample, y, part.left, part.right, transfer.landing(sample, {part.left, y}));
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
    template <class Produce>
    void write_row(int y, int row_left, int row_right, Produce produce) const {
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
                stream_copy(out, made, shape_.bytes_of(right - left));
            }
        }
    }

    void reduce(const DenseStrip& strip, const Rect& part) const {
        for (int y = part.top; y < part.bottom; ++y) {
            write_row(y, part.left, part.right, [&](int left, int right, std::byte* out) {
                const std::byte* first = strip.row(0, y % tile_size) + shape_.bytes_of(left);
                reduce_(transfer_.layout, {first, strip.sample_stride, shape_.samples, shape_.bytes_of(right - left)},
                        out);
            });
        }
    }

    /// The marked pixels are reduced densely, and merged into a copy of sample 0.
    void reduce(const PackedStrip& strip, const Rect& part) const {
        const std::size_t size = shape_.layout.bytes;
        const Bytes edges(shape_.bytes_of(part.width()));
        for (int y = part.top; y < part.bottom; ++y) {
            const MarkGroup* marks = strip.marks(y % tile_size);
            const std::size_t first = marks_before(marks, part.left);
            if (const std::size_t count = marks_before(marks, part.right) - first; count > 0) {
                reduce_(transfer_.layout,
                        {strip.edges(0) + (first * size), strip.edge_stride, shape_.samples, count * size},
                        edges.data());
            }
            write_row(y, part.left, part.right, [&](int left, int right, std::byte* out) {
                copy_normalised(strip.row(y % tile_size) + shape_.bytes_of(left), right - left, out);
                scatter_marked(marks, left, right, edges.data() + ((marks_before(marks, left) - first) * size),
                               shape_.layout.bytes, out);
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
        std::vector<DepthExpander> expanders;
        expanders.reserve(shape_.samples);
        for (int sample = 0; sample < shape_.samples; ++sample) {
            expanders.emplace_back(shape_, strip, sample, part.top % tile_size, (part.top % tile_size) + part.height());
        }
        for (int base = part.left / tile_size * tile_size; base < part.right; base += span) {
            const int end = std::min(base + span, part.right);
            for (int x = base; x < end; x += tile_size) {
                for (int sample = 0; sample < shape_.samples && !states.cleared(x / tile_size); ++sample) {
                    expanders[sample].expand(x / tile_size, &expanded[(sample * stride) + shape_.bytes_of(x - base)],
                                             pitch);
                }
            }
            for (int y = part.top; y < part.bottom; ++y) {
                write_row(y, std::max(base, part.left), end, [&](int left, int right, std::byte* out) {
                    const std::byte* first = &expanded[((y - part.top) * pitch) + shape_.bytes_of(left - base)];
                    reduce_(transfer_.layout, {first, stride, shape_.samples, shape_.bytes_of(right - left)}, out);
                });
            }
        }
    }

    const Transfer& transfer_;
    const PlaneShape& shape_;
    Reducer reduce_;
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
