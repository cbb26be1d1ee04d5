#include "cpu/filter/kernel_filter.h"

#include "resource/packed_strip.h"
#include "texels/channels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/filter/kernel_filter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

#include "cpu/filter/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

void clamp_block(ChannelBlock& block, int count) {
    for (auto& channel : block.rgba) {
        for (int at = 0; at < count; at += lanes) {
            hn::Store(clamp_at_zero(hn::Load(df, &channel[at])), df, &channel[at]);
        }
    }
}

/// Filters a column of pixels that is at most a block wide, margins included, from top to bottom.
class ColumnFilter {
public:
    explicit ColumnFilter(const Transfer& transfer)
        : transfer_(transfer),
          shape_(transfer.src.shape()),
          reach_(transfer.kernel.reach),
          rows_(static_cast<std::size_t>(ring_size()) * shape_.samples) {}

    void run(const Rect& column) {
        for (int y = column.top - reach_; y < column.top + reach_; ++y) {
            decode(y, column);
        }
        for (int y = column.top; y < column.bottom; ++y) {
            decode(y + reach_, column);
            convolve(y, column);
            encode_block(transfer_.layout, result_, column.width(), transfer_.landing(0, {column.left, y}));
        }
    }

private:
    [[nodiscard]] int ring_size() const { return (2 * reach_) + 1; }

    [[nodiscard]] std::span<ChannelBlock> samples_of(int y) {
        const auto count = static_cast<std::size_t>(shape_.samples);
        return {&rows_[(y + reach_) % ring_size() * count], count};
    }

    [[nodiscard]] bool clamps() const { return kernel_clamps_at_zero(transfer_.layout); }

    void decode_texels(const std::byte* texels, int count, ChannelBlock& block) const {
        decode_block(transfer_.layout, texels, count, block);
        if (clamps() && transfer_.layout.type == NumberType::floating) {
            clamp_block(block, count);
        }
    }

    /// One sample of `count` pixels from `start`. Margins beyond the surface repeat its edge.
    const std::byte* texels_from(Point start, int count, int sample) {
        const int left = std::max(start.x, 0);
        const int right = std::min(start.x + count, shape_.width);
        if (right - left == count) {
            return transfer_.src.view_row(sample, start.y, left, right, texels_.data());
        }
        const int before = left - start.x;
        const int size = shape_.layout.bytes;
        std::byte* const first = &texels_[shape_.bytes_of(before)];
        std::byte* const end = first + shape_.bytes_of(right - left);
        transfer_.src.read_row(sample, start.y, left, right, first);
        fill_texels(texels_.data(), before, load_texel(first, size), size);
        fill_texels(end, count - before - (right - left), load_texel(end - size, size), size);
        return texels_.data();
    }

    /// The other samples of a packed row are sample 0, but for the marked pixels.
    void decode_edges(const Strip& strip, Point start, int count, std::span<ChannelBlock> samples) {
        const auto& packed = std::get<PackedStrip>(*strip.samples);
        const std::size_t first = marks_before(packed, start.x, start.y % tile_size);
        const auto marked = static_cast<int>(marks_before(packed, start.x + count, start.y % tile_size) - first);
        ChannelBlock edges;
        for (int sample = 1; sample < shape_.samples; ++sample) {
            samples[sample] = samples[0];
            if (marked > 0) {
                decode_texels(packed.edges(sample) + (first * shape_.layout.bytes), marked, edges);
            }
            for (int i = 0; i < marked; ++i) {
                const int x = packed.columns()[first + i];
                for (int c = 0; c < 4 && !(strip.cleared && strip.states->cleared(x / tile_size)); ++c) {
                    samples[sample].rgba[c][x - start.x] = edges.rgba[c][i];
                }
            }
        }
    }

    void decode(int y, const Rect& column) {
        const Point start{column.left - reach_, std::clamp(y, 0, shape_.height - 1)};
        const int count = column.width() + (2 * reach_);
        const Strip& strip = transfer_.src.strip(start.y / tile_size);
        const bool by_edges =
            std::holds_alternative<PackedStrip>(*strip.samples) && start.x >= 0 && start.x + count <= shape_.width;
        for (int sample = 0; sample < (by_edges ? 1 : shape_.samples); ++sample) {
            decode_texels(texels_from(start, count, sample), count, samples_of(y)[sample]);
        }
        if (by_edges) {
            decode_edges(strip, start, count, samples_of(y));
        }
    }

    void apply_taps(const std::vector<Tap>& taps, int y, int count, ChannelBlock& out) {
        sources_.clear();
        for (const Tap& tap : taps) {
            sources_.push_back(&samples_of(y + tap.dy)[tap.sample]);
        }
        // Two vectors at a time give the multiply-adds enough independent sums.
        for (int at = 0; at < count; at += 2 * lanes) {
            const Floats zero = hn::Zero(df);
            Pixels first{zero, zero, zero, zero};
            Pixels second = first;
            for (std::size_t i = 0; i < taps.size(); ++i) {
                const Floats weight = hn::Set(df, taps[i].weight);
                const int from = at + reach_ + taps[i].dx;
                first = add_weighted(first, load_pixels(*sources_[i], from), weight);
                second = add_weighted(second, load_pixels(*sources_[i], from + lanes), weight);
            }
            store_pixels(first, out, at);
            store_pixels(second, out, at + lanes);
        }
    }

    void convolve(int y, const Rect& column) {
        const Kernel& kernel = transfer_.kernel;
        apply_taps(kernel.taps_at({column.left, y}), y, column.width(), result_);
        if (!kernel.same_for_quad) {
            ChannelBlock odd;
            apply_taps(kernel.taps_at({column.left + 1, y}), y, column.width(), odd);
            for (int c = 0; c < 4; ++c) {
                for (int x = 1; x < column.width(); x += 2) {
                    result_.rgba[c][x] = odd.rgba[c][x];
                }
            }
        }
        if (clamps()) {
            clamp_block(result_, column.width());
        }
    }

    ChannelBlock result_{};
    std::array<std::byte, ChannelBlock::capacity * sizeof(Texel)> texels_{};
    const Transfer& transfer_;
    const PlaneShape& shape_;
    std::vector<const ChannelBlock*> sources_;
    int reach_;
    std::vector<ChannelBlock> rows_;  ///< A ring of decoded rows, each with all its samples.
};

void filter_columns(const Transfer& transfer, const Rect& part) {
    const int step = ChannelBlock::capacity - (transfer.kernel.reach > 0 ? 16 : 0);
    ColumnFilter filter(transfer);
    for (int left = part.left; left < part.right; left += step) {
        filter.run({left, part.top, std::min(left + step, part.right), part.bottom});
    }
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(filter_columns);

void apply_kernel(const Transfer& transfer, const Rect& part) {
    HWY_DYNAMIC_DISPATCH(filter_columns)(transfer, part);
}

}  // namespace samplescope
#endif
