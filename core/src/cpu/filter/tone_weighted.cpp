#include "cpu/filter/tone_weighted.h"

#include "base/texel_size.h"
#include "texels/channels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/filter/tone_weighted.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "texels/vectors-inl.h"

#include "cpu/filter/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {
namespace {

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
        Floats opacity = hn::Zero(df);
        Pixels sum{opacity, opacity, opacity, opacity};
        // The inverse divides by 1 - max(0, mean). Summing each sample's distance from 1 avoids the cancellation.
        Pixels headroom = sum;
        for (const ChannelBlock& sample : samples) {
            const Pixels p = load_pixels(sample, at);
            const Floats peak = clamp_at_zero(hn::Max(p.r, hn::Max(p.g, p.b)));
            const Floats weight = tone_weight(p, peak);
            const auto room = [&](Floats channel) HWY_ATTR { return hn::Add(one, hn::Sub(peak, channel)); };
            sum = add_weighted(sum, p, weight);
            headroom = add_weighted(headroom, {room(p.r), room(p.g), room(p.b), hn::Add(one, peak)}, weight);
            opacity = hn::Add(opacity, p.a);
        }
        const Floats total = hn::Min(hn::Min(headroom.r, headroom.g), hn::Min(headroom.b, headroom.a));
        opacity = hn::Div(opacity, hn::Set(df, static_cast<float>(samples.size())));
        store_pixels({hn::Div(sum.r, total), hn::Div(sum.g, total), hn::Div(sum.b, total), opacity}, out, at);
    }
}

template <auto Formula>
void reduce_run(const TexelLayout& layout, const SampleRun& run, std::byte* out) {
    std::array<ChannelBlock, max_samples> samples;
    ChannelBlock result;
    for_each_block(static_cast<int>(run.bytes / layout.bytes), [&](int first, int count) {
        const std::size_t at = static_cast<std::size_t>(first) * layout.bytes;
        for (int sample = 0; sample < run.samples; ++sample) {
            decode_block(layout, run.first + (sample * run.stride) + at, count, samples[sample]);
        }
        Formula(std::span(samples).first(run.samples), count, result);
        encode_block(layout, result, count, out + at);
    });
}

/// True where no half is infinite, NaN or -0.
bool are_ordinary_halves(const std::byte* halves, std::size_t count) {
    constexpr SmallFloat half(16);
    std::uint16_t odd = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto bits = load_at<std::uint16_t>(halves, i);
        odd |= static_cast<std::uint16_t>((bits & half.infinity()) == half.infinity() || bits == half.sign_bit());
    }
    return odd == 0;
}

/// The sums of equal samples are a few roundings away from one sample's, which only 32-bit channels can show.
template <auto Formula>
void reduce_equal_samples(const TexelLayout& layout, const SampleRun& run, std::byte* out) {
    if (layout.type == NumberType::floating && layout.bits[0] == 16 && are_ordinary_halves(run.first, run.bytes / 2)) {
        std::memcpy(out, run.first, run.bytes);
        return;
    }
    reduce_run<Formula>(layout, {run.first, 0, layout.bits[0] == 32 ? run.samples : 1, run.bytes}, out);
}

template <auto Formula>
Reducers reducers_of(const TexelLayout& layout) {
    const bool copies =
        (layout.type == NumberType::unorm || layout.type == NumberType::srgb) && !layout.channels.contains('X');
    return {reduce_run<Formula>, copies ? nullptr : reduce_equal_samples<Formula>, reduce_run<Formula>};
}

Reducers find_reducers(const TexelLayout& layout, Reduction reduction) {
    return reduction == Reduction::karis ? reducers_of<karis>(layout) : reducers_of<lottes>(layout);
}

}  // namespace
}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace samplescope {

HWY_EXPORT(find_reducers);

Reducers tone_weighted_reducers(const TexelLayout& layout, Reduction reduction) {
    return HWY_DYNAMIC_DISPATCH(find_reducers)(layout, reduction);
}

}  // namespace samplescope
#endif
