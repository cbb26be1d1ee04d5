// From the values of samples to colours on the screen.
#pragma once

#include "model/document/settings.h"

#include <samplescope/rows.h>

#include <span>

namespace samplescope::app {

/// Okabe and Ito's colours as 0xRRGGBB, which stay apart under every common kind of colour blindness.
namespace palette {
inline constexpr std::uint32_t orange = 0xE69F00;
inline constexpr std::uint32_t sky = 0x56B4E9;
inline constexpr std::uint32_t green = 0x009E73;
inline constexpr std::uint32_t yellow = 0xF0E442;
inline constexpr std::uint32_t blue = 0x0072B2;
inline constexpr std::uint32_t vermilion = 0xD55E00;
inline constexpr std::uint32_t purple = 0xCC79A7;
inline constexpr std::uint32_t white = 0xFFFFFF;
}  // namespace palette

/// Linear light from 0xRRGGBB in sRGB.
[[nodiscard]] Color linear_color(std::uint32_t srgb);

/// The reverse.
[[nodiscard]] std::uint32_t srgb_color(const Color& color);

/// An even ramp from dark blue through green to yellow, for 0 to 1, that reads in grey too. Linear light.
[[nodiscard]] Color ramp_color(float position);

/// 0xRRGGBB for a NaN, infinite, negative or firefly sample.
[[nodiscard]] std::uint32_t anomaly_color(Anomaly kinds);

/// The curve that `Curve::automatic` stands for.
[[nodiscard]] Curve curve_for(const Look& look, const SubresourceInfo& info);

class Tone {
public:
    Tone(const Look& look, const SubresourceInfo& info);

    /// Decodes texels to the linear light that the screen should give, premultiplied by an alpha that is 1
    /// unless the look shows alpha. UNORM colour appears as its codes, like sRGB.
    void map(const std::byte* texels, std::span<Color> colors) const;

private:
    void choose_channels(std::span<Color> colors) const;
    void apply_curve(std::span<Color> colors) const;

    Look look_;
    TexelLayout layout_;
    Curve curve_;
    float low_ = 0;
    float scale_ = 1;
    float gain_ = 1;
    bool holds_codes_ = false;
    bool near_is_bright_;  // Depth runs down the ramp, so that the cleared background is dark.
};

}  // namespace samplescope::app
