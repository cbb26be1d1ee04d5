#include "convert/texel_converter.h"

#include "cpu/blocks.h"
#include "format/layouts.h"

#include <samplescope/texel.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace samplescope {
namespace {

constexpr std::string_view rgba = "RGBA";
constexpr float infinity = std::numeric_limits<float>::infinity();

/// How `layout` is read beside `other`: sRGB is a curve only beside floats, and codes are numbers beside integers.
TexelLayout facing(TexelLayout layout, const TexelLayout& other) {
    if (layout.type == NumberType::srgb && !is_float(other)) {
        layout.type = NumberType::unorm;
    }
    if (other.is_integer() && !is_float(layout)) {
        layout.type = is_signed(layout.type) ? NumberType::sint : NumberType::uint;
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
ValueLimits limits_of(const TexelLayout& layout, int bits) {
    const float codes = std::ldexp(1.0F, bits);
    switch (layout.type) {
        case NumberType::snorm: return {-1, 1};
        case NumberType::uint: return {0, codes - 1};
        case NumberType::sint: return {-codes / 2, (codes / 2) - 1};
        case NumberType::shared_exponent: return {0, SharedExponent::largest};
        case NumberType::floating:
            if (bits == 32) {
                return {-infinity, infinity};
            }
            return bits == 16 ? ValueLimits{-65504, 65504} : ValueLimits{0, bits == 11 ? 65024.0F : 64512.0F};
        default: return {0, 1};
    }
}

/// Channels of whole bytes, read as numbers that pass through floats with every bit kept.
TexelLayout as_bits(TexelLayout layout) {
    layout.type = layout.bits[0] == 32 ? NumberType::floating : NumberType::uint;
    return layout;
}

}  // namespace

TexelConverter::TexelConverter(const TexelLayout& from, const TexelLayout& to, std::string_view kept_elsewhere)
    : from_(facing(from, to)), to_(facing(to, from)) {
    if (from_.is_integer() && to_.is_integer() && from_.bits[0] == to_.bits[0]) {
        from_.type = to_.type;
    }
    moves_channels_ = from_.type == to_.type && channel_bytes(from_) != 0 && channel_bytes(from_) == channel_bytes(to_);
    for (int c = 0; c < 4; ++c) {
        const int from_bits = rgba_bits(from_)[c];
        const int to_bits = rgba_bits(to_)[c];
        shared_[c] = from_bits != 0 && to_bits != 0;
        dropped_[c] = from_bits != 0 && to_bits == 0 && !kept_elsewhere.contains(rgba[c]);
        limits_[c] = limits_of(to_, to_bits);
        const bool widens = is_float(to_) ? to_bits == 32 && (is_float(from_) || from_bits < 32)
                                          : !is_float(from_) && (to_.is_integer() || to_bits >= from_bits);
        may_round_ = may_round_ || (shared_[c] && !widens);
    }
    if (to_.is_integer() && !to.is_integer()) {
        opaque_ = limits_[alpha].highest;
    }
    if (moves_channels_) {
        const Texel blank = encode_texel(to_, {0, 0, 0, opaque_});
        Color bits{};
        decode_row(as_bits(to_), reinterpret_cast<const std::byte*>(blank.data()), {&bits, 1});
        opaque_ = bits[alpha];
    }
}

void TexelConverter::convert(std::span<const std::byte> in, std::byte* out) {
    if (keeps_bits()) {
        std::ranges::copy(in, out);
        return;
    }
    for_each_block(static_cast<int>(in.size() / from_.bytes), [&](int first, int count) {
        convert_block(in.data() + (first * from_.bytes), count, out + (first * to_.bytes));
    });
}

void TexelConverter::convert_block(const std::byte* in, int count, std::byte* out) {
    ChannelBlock values;
    if (!moves_channels_ || std::ranges::contains(dropped_, true)) {
        decode_block(from_, in, count, values);
        look_for_dropped(values, count);
    }
    if (moves_channels_) {
        decode_block(as_bits(from_), in, count, values);
    }
    if (!shared_[alpha]) {
        values.rgba[alpha].fill(opaque_);
    }
    encode_block(moves_channels_ ? as_bits(to_) : to_, values, count, out);
    if (!moves_channels_) {
        count_outliers_of(values, count);
        look_for_rounding(values, count, out);
    }
}

void TexelConverter::count_outliers_of(ChannelBlock& values, int count) {
    for (int c = 0; c < 4; ++c) {
        const Outliers found = shared_[c] ? count_outliers(values.rgba[c].data(), count, limits_[c]) : Outliers{};
        if (found.outside != 0) {
            out_of_range_ += found.outside;
        }
        if (found.not_finite != 0 && to_.type != NumberType::floating) {
            not_finite_ += found.not_finite;
        }
    }
}

void TexelConverter::look_for_rounding(ChannelBlock& values, int count, const std::byte* encoded) {
    if (!may_round_ || rounded_) {
        return;
    }
    // A float that stands for a code may be a last bit away from our own reading of that code.
    const float slack = is_float(to_) ? 0 : 0x1p-22F;
    // Larger integers were rounded when they were decoded.
    const float exact_below = from_.is_integer() ? 0x1p24F : infinity;
    ChannelBlock kept;
    decode_block(to_, encoded, count, kept);
    for (int c = 0; c < 4; ++c) {
        if (shared_[c] &&
            any_rounded(values.rgba[c].data(), kept.rgba[c].data(), count, limits_[c], slack, exact_below)) {
            rounded_ = true;
        }
    }
}

/// A channel is no loss where it is what a reader would put in its place, or repeats red as grey images do.
void TexelConverter::look_for_dropped(ChannelBlock& values, int count) {
    for (int c = 0; c < 4; ++c) {
        if (!dropped_[c] || lost_[c]) {
            continue;
        }
        auto harmless = values.rgba[0];
        if (c == alpha) {
            harmless.fill(from_.is_integer() ? limits_of(from_, rgba_bits(from_)[alpha]).highest : 1);
        } else if (c == 0) {
            harmless.fill(0);
        }
        if (any_other(values.rgba[c].data(), count, c == alpha ? 1 : 0, harmless.data())) {
            lost_[c] = true;
        }
    }
}

void TexelConverter::add_warnings(std::string_view target, Warnings& warnings, std::string_view green_name) const {
    if (out_of_range_ != 0) {
        const auto first = std::ranges::find(shared_, true) - shared_.begin();
        warnings.push_back(fmt::format("Range was lost: {} holds {} to {}, and {} values lay outside.", target,
                                       limits_[first].lowest, limits_[first].highest, out_of_range_.load()));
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
