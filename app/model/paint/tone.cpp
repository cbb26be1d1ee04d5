#include "model/paint/tone.h"

#include "model/document/surface.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace samplescope::app {
namespace {

// 255 * 16 steps, so that every 8-bit code has an entry of its own.
constexpr int table_steps = 4080;

/// NaN gives 0.
float saturate(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

std::size_t table_index(float value) {
    return static_cast<std::size_t>(static_cast<int>(((2 * table_steps * saturate(value)) + 1) / 2));
}

template <class T, class Function>
std::array<T, table_steps + 1> table_of(Function function) {
    std::array<T, table_steps + 1> table{};
    for (int i = 0; i <= table_steps; ++i) {
        table[i] = function(static_cast<float>(i) / table_steps);
    }
    return table;
}

const auto& srgb_table() {
    static const auto table = table_of<float>([](float code) { return static_cast<float>(srgb_to_linear(code)); });
    return table;
}

const auto& ramp_table() {
    static const auto table = table_of<Color>([](float position) {
        // Evenly spaced colours of the viridis map.
        constexpr std::array<std::uint32_t, 9> stops{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                                                     0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
        const float place = position * (stops.size() - 1);
        const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        Color color = linear_color(stops[below]);
        const Color above = linear_color(stops[below + 1]);
        for (int c = 0; c < 3; ++c) {
            color[c] = std::lerp(color[c], above[c], place - static_cast<float>(below));
        }
        return color;
    });
    return table;
}

/// Integers are mostly names, so neighbouring values get distant colours. Zero stays dark.
Color integer_color(float value) {
    static const auto colors = [] {
        using namespace palette;
        constexpr std::array hues{orange, sky, green, yellow, blue, vermilion, purple};
        std::array<Color, 13> all{};  // A prime, which keeps both round numbers and single bits apart.
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = linear_color(hues[i % hues.size()]);
            for (int c = 0; c < 3 && i % 2 == 1; ++c) {
                all[i][c] *= 0.35F;
            }
        }
        return all;
    }();
    if (value == 0) {
        return {0.01F, 0.01F, 0.012F, 1};
    }
    return colors[static_cast<std::uint64_t>(std::abs(value)) % colors.size()];
}

template <class Function>
void for_each_channel(std::span<Color> colors, Function function) {
    for (Color& color : colors) {
        const float alpha = color[3];
        for (float& value : color) {  // All four, so that the compiler takes a pixel as one vector.
            value = function(value);
        }
        color[3] = alpha;
    }
}

bool any_not_finite(std::span<const Color> colors) {
    constexpr std::uint32_t exponent = 0x7F800000;
    std::uint32_t found = 0;
    for (const Color& color : colors) {
        for (const float value : color) {
            found |= static_cast<std::uint32_t>((std::bit_cast<std::uint32_t>(value) & exponent) == exponent);
        }
    }
    return found != 0;
}

Anomaly not_finite_kind(const Color& color) {
    if (std::ranges::any_of(color, [](float value) { return std::isnan(value); })) {
        return Anomaly::nan;
    }
    return std::ranges::any_of(color, [](float value) { return std::isinf(value); }) ? Anomaly::infinite
                                                                                     : Anomaly::none;
}

}  // namespace

Color linear_color(std::uint32_t srgb) {
    const auto channel = [&](int shift) { return srgb_table()[((srgb >> shift) & 0xFF) * (table_steps / 255)]; };
    return {channel(16), channel(8), channel(0), 1};
}

std::uint32_t srgb_color(const Color& color) {
    const auto code = [&](int c) { return static_cast<std::uint32_t>(std::lround(linear_to_srgb(color[c]) * 255)); };
    return (code(0) << 16) | (code(1) << 8) | code(2);
}

Color ramp_color(float position) {
    return ramp_table()[table_index(position)];
}

std::uint32_t anomaly_color(Anomaly kinds) {
    if (has(kinds, Anomaly::nan)) {
        return 0xFF4FD8;
    }
    if (has(kinds, Anomaly::infinite)) {
        return 0x4DE8FF;
    }
    return has(kinds, Anomaly::negative) ? 0xFF8A3D : palette::yellow;
}

Curve curve_for(const Look& look, const SubresourceInfo& info) {
    if (look.curve != Curve::automatic) {
        return look.curve;
    }
    return holds_depth(info) || info.layout.is_integer() ? Curve::false_color : Curve::clamp;
}

Tone::Tone(const Look& look, const SubresourceInfo& info)
    : look_(look),
      layout_(info.layout),
      curve_(curve_for(look, info)),
      gain_(std::exp2(look.exposure)),
      near_is_bright_(holds_depth(info)) {
    const Range range = look.range.value_or(Range{});
    low_ = static_cast<float>(range.low);
    scale_ = static_cast<float>(1 / (range.high - range.low));
    holds_codes_ =
        curve_ != Curve::false_color &&
        (layout_.type == NumberType::unorm || layout_.type == NumberType::snorm || look.channels == Channels::alpha);
    if (layout_.channel_count() == 1 && look_.channels == Channels::rgb) {
        look_.channels = layout_.channels == "A" ? Channels::alpha : Channels::red;
    }
}

void Tone::map(const std::byte* texels, std::span<Color> colors) const {
    decode_row(layout_, texels, colors);
    std::vector<Anomaly> marks;
    if (look_.mark_anomalies && layout_.type == NumberType::floating && any_not_finite(colors)) {
        marks.resize(colors.size());
        std::ranges::transform(colors, marks.begin(), not_finite_kind);
    }
    choose_channels(colors);
    apply_curve(colors);
    for (Color& color : colors) {
        if (look_.channels == Channels::rgba) {
            const float alpha = saturate(color[3]);
            color = {color[0] * alpha, color[1] * alpha, color[2] * alpha, alpha};
        } else {
            color[3] = 1;
        }
    }
    for (std::size_t x = 0; x < marks.size(); ++x) {
        if (marks[x] != Anomaly::none) {
            colors[x] = linear_color(anomaly_color(marks[x]));
        }
    }
}

void Tone::choose_channels(std::span<Color> colors) const {
    if (const std::optional<int> channel = lone_channel(look_.channels)) {
        for (Color& color : colors) {
            color.fill(float{color[*channel]});
        }
    }
}

void Tone::apply_curve(std::span<Color> colors) const {
    const float low = low_;
    const float scale = scale_;
    const float gain = gain_;
    if (curve_ == Curve::false_color) {
        const auto& ramp = ramp_table();
        const bool names = layout_.is_integer() && !look_.range;
        for (Color& color : colors) {
            const float value = std::max({color[0], color[1], color[2]});
            const std::size_t index = table_index((value - low) * scale * gain);
            color = names ? integer_color(value) : ramp[near_is_bright_ ? table_steps - index : index];
        }
        return;
    }
    if (holds_codes_) {
        const auto& linear = srgb_table();
        for (Color& color : colors) {
            for (int c = 0; c < 3; ++c) {
                color[c] = linear[table_index((color[c] - low) * scale)] * gain;
            }
        }
    } else {
        for_each_channel(colors, [=](float v) { return (v - low) * scale * gain; });
    }
    // The bound keeps the curves' quotients finite.
    const auto bounded = [](float v) { return v > 0 ? std::min(v, 65504.0F) : 0; };
    if (curve_ == Curve::reinhard) {
        for_each_channel(colors, [&](float v) { return bounded(v) / (1 + bounded(v)); });
    } else if (curve_ == Curve::aces) {
        // Krzysztof Narkowicz's fit of the ACES curve.
        for_each_channel(colors, [&](float value) {
            const float v = bounded(value);
            return saturate(v * ((2.51F * v) + 0.03F) / ((v * ((2.43F * v) + 0.59F)) + 0.14F));
        });
    } else {
        for_each_channel(colors, [](float v) { return saturate(v); });
    }
}

}  // namespace samplescope::app
