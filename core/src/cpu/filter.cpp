#include "cpu/filter.h"

#include "cpu/channels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/filter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

struct Pixels {
    Floats r;
    Floats g;
    Floats b;
    Floats a;
};

HWY_INLINE Pixels load_pixels(const ChannelBlock& block, int at) {
    return {hn::LoadU(df, &block.rgba[0][at]), hn::LoadU(df, &block.rgba[1][at]), hn::LoadU(df, &block.rgba[2][at]),
            hn::LoadU(df, &block.rgba[3][at])};
}

HWY_INLINE void store_pixels(const Pixels& pixels, ChannelBlock& block, int at) {
    hn::Store(pixels.r, df, &block.rgba[0][at]);
    hn::Store(pixels.g, df, &block.rgba[1][at]);
    hn::Store(pixels.b, df, &block.rgba[2][at]);
    hn::Store(pixels.a, df, &block.rgba[3][at]);
}

HWY_INLINE Pixels add_weighted(const Pixels& sum, const Pixels& p, Floats weight) {
    return {hn::MulAdd(p.r, weight, sum.r), hn::MulAdd(p.g, weight, sum.g), hn::MulAdd(p.b, weight, sum.b),
            hn::MulAdd(p.a, weight, sum.a)};
}

/// Keeps NaN, which an inspector must not hide.
HWY_INLINE Floats clamp_at_zero(Floats value) {
    return hn::IfThenZeroElse(hn::Lt(value, hn::Zero(df)), value);
}

void clamp_block(ChannelBlock& block, int count) {
    for (auto& channel : block.rgba) {
        for (int at = 0; at < count; at += lanes) {
            hn::Store(clamp_at_zero(hn::Load(df, &channel[at])), df, &channel[at]);
        }
    }
}

/// 1 / (1 + brightness), or NaN where a colour is not finite.
HWY_INLINE Floats tone_weight(const Pixels& p, Floats brightness) {
    const Floats zero = hn::Zero(df);
    const Floats one = hn::MulAdd(p.r, zero, hn::MulAdd(p.g, zero, hn::MulAdd(p.b, zero, hn::Set(df, 1))));
    return hn::Div(one, hn::Add(one, brightness));
}

void karis(std::span<const ChannelBlock> samples, int count, ChannelBlock& out) {
    for (int at = 0; at < count; at += lanes) {
        Floats total = hn::Zero(df);
        Pixels sum{total, total, total, total};
        for (const ChannelBlock& sample : samples) {
            const Pixels p = load_pixels(sample, at);
            const Floats luma =
                hn::MulAdd(p.r, hn::Set(df, luma_weights[0]),
                           hn::MulAdd(p.g, hn::Set(df, luma_weights[1]), hn::Mul(p.b, hn::Set(df, luma_weights[2]))));
            const Floats weight = tone_weight(p, clamp_at_zero(luma));
            sum = add_weighted(sum, p, weight);
            total = hn::Add(total, weight);
        }
        store_pixels({hn::Div(sum.r, total), hn::Div(sum.g, total), hn::Div(sum.b, total), hn::Div(sum.a, total)}, out,
                     at);
    }
}

void lottes(std::span<const ChannelBlock> samples, int count, ChannelBlock& out) {
    const Floats one = hn::Set(df, 1);
    for (int at = 0; at < count; at += lanes) {
        Floats alpha = hn::Zero(df);
        Pixels sum{alpha, alpha, alpha, alpha};
        // The inverse divides by 1 - max(0, mean). Summing each sample's distance from 1 avoids the cancellation.
        Pixels headroom = sum;
        for (const ChannelBlock& sample : samples) {
            const Pixels p = load_pixels(sample, at);
            const Floats peak = clamp_at_zero(hn::Max(p.r, hn::Max(p.g, p.b)));
            const Floats weight = tone_weight(p, peak);
            const auto room = [&](Floats channel) HWY_ATTR { return hn::Add(one, hn::Sub(peak, channel)); };
            sum = add_weighted(sum, p, weight);
            headroom = add_weighted(headroom, {room(p.r), room(p.g), room(p.b), hn::Add(one, peak)}, weight);
            alpha = hn::Add(alpha, p.a);
        }
        const Floats total = hn::Min(hn::Min(headroom.r, headroom.g), hn::Min(headroom.b, headroom.a));
        alpha = hn::Div(alpha, hn::Set(df, static_cast<float>(samples.size())));
        store_pixels({hn::Div(sum.r, total), hn::Div(sum.g, total), hn::Div(sum.b, total), alpha}, out, at);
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
            if (transfer_.reduction == Reduction::karis) {
                karis(samples_of(y), column.width(), result_);
            } else if (transfer_.reduction == Reduction::lottes) {
                lottes(samples_of(y), column.width(), result_);
            } else {
                convolve(y, column);
            }
            encode_block(transfer_.layout, result_, column.width(), transfer_.landing(0, {column.left, y}));
        }
    }

private:
    [[nodiscard]] int ring_size() const { return (2 * reach_) + 1; }

    [[nodiscard]] std::span<ChannelBlock> samples_of(int y) {
        const auto count = static_cast<std::size_t>(shape_.samples);
        return {&rows_[(y + reach_) % ring_size() * count], count};
    }

    [[nodiscard]] bool clamps() const {
        return transfer_.reduction == Reduction::kernel && kernel_clamps_at_zero(transfer_.layout);
    }

    /// Rows and margins beyond the surface repeat its edge.
    void decode(int y, const Rect& column) {
        const int count = column.width() + (2 * reach_);
        const int left = std::max(column.left - reach_, 0);
        const int right = std::min(column.right + reach_, shape_.width);
        const int before = left - (column.left - reach_);
        const int row = std::clamp(y, 0, shape_.height - 1);
        for (int sample = 0; sample < shape_.samples; ++sample) {
            const std::byte* texels = texels_.data();
            if (right - left == count) {
                texels = transfer_.src.view_row(sample, row, left, right, texels_.data());
            } else {
                std::byte* const first = &texels_[shape_.bytes_of(before)];
                std::byte* const end = first + shape_.bytes_of(right - left);
                const int size = shape_.layout.bytes;
                transfer_.src.read_row(sample, row, left, right, first);
                fill_texels(texels_.data(), before, load_texel(first, size), size);
                fill_texels(end, count - before - (right - left), load_texel(end - size, size), size);
            }
            ChannelBlock& block = samples_of(y)[sample];
            decode_block(transfer_.layout, texels, count, block);
            if (clamps() && transfer_.layout.type == NumberType::floating) {
                clamp_block(block, count);
            }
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

void filter_region(const Transfer& transfer, const Rect& part) {
    HWY_DYNAMIC_DISPATCH(filter_columns)(transfer, part);
}

}  // namespace samplescope
#endif
