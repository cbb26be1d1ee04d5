#include "io/texel_converter.h"

#include <samplescope/texel.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace samplescope {
namespace {

constexpr std::string_view rgba = "RGBA";
constexpr std::size_t run_length = 256;
constexpr float infinity = std::numeric_limits<float>::infinity();

bool is_float(const TexelLayout& layout) {
    return layout.type == NumberType::floating || layout.type == NumberType::shared_exponent;
}

/// The bits of red, green, blue or alpha; 0 where the layout lacks it.
int bits_of(const TexelLayout& layout, int component) {
    const std::size_t channel = layout.channels.find(rgba[component]);
    return channel == std::string_view::npos ? 0 : layout.bits[channel];
}

/// How `layout` is read beside `other`: sRGB is a curve only beside floats, and codes are numbers beside integers.
TexelLayout facing(TexelLayout layout, const TexelLayout& other) {
    if (layout.type == NumberType::srgb && !is_float(other)) {
        layout.type = NumberType::unorm;
    }
    if (other.is_integer() && !is_float(layout)) {
        const bool is_signed = layout.type == NumberType::snorm || layout.type == NumberType::sint;
        layout.type = is_signed ? NumberType::sint : NumberType::uint;
    }
    return layout;
}

/// The width that every channel has, where that is 1, 2 or 4 whole bytes; else 0.
int channel_bytes(const TexelLayout& layout) {
    const int bits = layout.bits[0];
    const bool uniform = std::count(layout.bits.begin(), layout.bits.end(), bits) == layout.channel_count();
    return uniform && bits * layout.channel_count() == layout.bytes * 8 && bits % 8 == 0 ? bits / 8 : 0;
}

/// The range of one channel, past which values are clamped or overflow.
std::pair<float, float> range_of(const TexelLayout& layout, int bits) {
    const float codes = std::ldexp(1.0F, bits);
    switch (layout.type) {
        case NumberType::snorm: return {-1, 1};
        case NumberType::uint: return {0, codes - 1};
        case NumberType::sint: return {-codes / 2, (codes / 2) - 1};
        case NumberType::shared_exponent: return {0, 65408};
        case NumberType::floating:
            if (bits == 32) {
                return {-infinity, infinity};
            }
            return bits == 16 ? std::pair(-65504.0F, 65504.0F) : std::pair(0.0F, bits == 11 ? 65024.0F : 64512.0F);
        default: return {0, 1};
    }
}

template <class Channel>
void move_channels(const TexelLayout& from, const std::byte* in, const TexelLayout& to, std::byte* out,
                   std::size_t count, float opaque) {
    const Texel blank = encode_texel(to, {0, 0, 0, opaque});
    const std::size_t in_step = from.bytes;
    const std::size_t out_step = to.bytes;
    for (int channel = 0; channel < to.channel_count(); ++channel) {
        const std::size_t origin = from.channels.find(to.channels[channel]);
        const bool present = origin != std::string_view::npos;
        const auto fill = static_cast<Channel>(channel_code(to, blank, channel));
        const std::byte* next = present ? in + (origin * sizeof(Channel)) : reinterpret_cast<const std::byte*>(&fill);
        const std::size_t step = present ? in_step : 0;
        for (std::size_t x = 0; x < count; ++x) {
            std::memcpy(out + (x * out_step) + (channel * sizeof(Channel)), next + (x * step), sizeof(Channel));
        }
    }
}

}  // namespace

TexelConverter::TexelConverter(const TexelLayout& from, const TexelLayout& to, std::string_view kept_elsewhere)
    : from_(facing(from, to)), to_(facing(to, from)) {
    if (from_.is_integer() && to_.is_integer() && from_.bits[0] == to_.bits[0]) {
        from_.type = to_.type;
    }
    moves_channels_ = from_.type == to_.type && channel_bytes(from_) != 0 && channel_bytes(from_) == channel_bytes(to_);
    for (int c = 0; c < 4; ++c) {
        const int from_bits = bits_of(from_, c);
        const int to_bits = bits_of(to_, c);
        shared_[c] = from_bits != 0 && to_bits != 0;
        dropped_[c] = from_bits != 0 && to_bits == 0 && !kept_elsewhere.contains(rgba[c]);
        std::tie(lowest_[c], highest_[c]) = shared_[c] ? range_of(to_, to_bits) : std::pair(-infinity, infinity);
        const bool widens = is_float(to_) ? to_bits == 32 && (is_float(from_) || from_bits < 32)
                                          : !is_float(from_) && (to_.is_integer() || to_bits >= from_bits);
        may_round_ = may_round_ || (shared_[c] && !widens);
    }
    if (to_.is_integer() && !to.is_integer()) {
        opaque_ = range_of(to_, bits_of(to_, 3)).second;
    }
}

void TexelConverter::convert(std::span<const std::byte> in, std::byte* out) {
    if (keeps_bits()) {
        std::ranges::copy(in, out);
        return;
    }
    const std::size_t count = in.size() / from_.bytes;
    const bool drops = std::ranges::find(dropped_, true) != dropped_.end();
    std::array<Color, run_length> buffer;
    for (std::size_t x = 0; x < count; x += run_length) {
        const std::span colors(buffer.data(), std::min(run_length, count - x));
        const std::byte* const texels = &in[x * from_.bytes];
        if (drops || !moves_channels_) {
            decode_row(from_, texels, colors);
        }
        if (drops) {
            look_for_dropped(colors);
        }
        if (moves_channels_) {
            constexpr std::array by_size{move_channels<std::uint8_t>, move_channels<std::uint16_t>,
                                         move_channels<std::uint32_t>};
            by_size[channel_bytes(to_) / 2](from_, texels, to_, out + (x * to_.bytes), colors.size(), opaque_);
        } else {
            convert_values(colors, out + (x * to_.bytes));
        }
    }
}

void TexelConverter::convert_values(std::span<Color> colors, std::byte* out) {
    if (opaque_ != 1 && !shared_[3]) {
        for (Color& color : colors) {
            color[3] = opaque_;
        }
    }
    encode_row(to_, colors, out);
    count_out_of_range(colors);
    if (may_round_ && !rounded_) {
        look_for_rounding(colors, out);
    }
}

void TexelConverter::count_out_of_range(std::span<const Color> colors) {
    const Color lowest = lowest_;
    const Color highest = highest_;
    std::array<int, 4> outside{};
    std::array<int, 4> not_finite{};
    for (const Color& color : colors) {
        for (int c = 0; c < 4; ++c) {
            const int finite = std::abs(color[c]) < infinity ? 1 : 0;
            outside[c] += finite & (static_cast<int>(color[c] < lowest[c]) | static_cast<int>(color[c] > highest[c]));
            not_finite[c] += 1 - finite;
        }
    }
    for (int c = 0; c < 4; ++c) {
        if (outside[c] != 0) {
            out_of_range_ += outside[c];
        }
        if (not_finite[c] != 0 && shared_[c] && to_.type != NumberType::floating) {
            not_finite_ += not_finite[c];
        }
    }
}

void TexelConverter::look_for_rounding(std::span<const Color> colors, const std::byte* encoded) {
    // A float that stands for a code may be a last bit away from our own reading of that code.
    const float slack = is_float(to_) ? 0 : 0x1p-22F;
    // Larger integers were rounded when they were decoded.
    const float exact_below = from_.is_integer() ? 0x1p24F : infinity;
    std::array<Color, run_length> kept;
    decode_row(to_, encoded, std::span(kept.data(), colors.size()));
    for (std::size_t x = 0; x < colors.size(); ++x) {
        for (int c = 0; c < 4; ++c) {
            const float value = colors[x][c];
            if (shared_[c] && std::isfinite(value) && value >= lowest_[c] && value <= highest_[c] &&
                (std::abs(kept[x][c] - value) > slack * std::abs(value) || std::abs(value) >= exact_below)) {
                rounded_ = true;
                return;
            }
        }
    }
}

/// A channel is no loss where it is what a reader would put in its place, or repeats red as grey images do.
void TexelConverter::look_for_dropped(std::span<const Color> colors) {
    const float full = from_.is_integer() ? range_of(from_, bits_of(from_, 3)).second : 1;
    for (int c = 0; c < 4; ++c) {
        const auto holds_data = [&](const Color& color) {
            if (c == 3) {
                return color[3] != 1 && color[3] != full;
            }
            return color[c] != 0 && (c == 0 || color[c] != color[0]);
        };
        if (dropped_[c] && !lost_[c] && std::ranges::any_of(colors, holds_data)) {
            lost_[c] = true;
        }
    }
}

void TexelConverter::add_warnings(std::string_view target, Warnings& warnings, std::string_view green_name) const {
    if (out_of_range_ != 0) {
        const auto first = std::ranges::find(shared_, true) - shared_.begin();
        warnings.push_back(fmt::format("Range was lost: {} holds {} to {}, and {} values lay outside.", target,
                                       lowest_[first], highest_[first], out_of_range_.load()));
    }
    if (not_finite_ != 0) {
        warnings.push_back(
            fmt::format("{} NaN or infinite values were lost: {} cannot hold them.", not_finite_.load(), target));
    }
    if (rounded_) {
        warnings.push_back(fmt::format("Precision was lost: values were rounded to fit {}.", target));
    }
    const std::array<std::string_view, 4> names{"red", green_name, "blue", "alpha"};
    for (int c = 0; c < 4; ++c) {
        if (lost_[c]) {
            warnings.push_back(fmt::format("The {} channel was lost: {} has none.", names[c], target));
        }
    }
}

}  // namespace samplescope
