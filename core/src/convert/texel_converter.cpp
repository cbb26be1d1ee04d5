#include "convert/texel_converter.h"

#include "format/layouts.h"
#include "texels/channels.h"

#include <samplescope/texel.h>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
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

/// Nothing where the channels do more than change their places.
std::optional<ByteShuffle> shuffle_between(const TexelLayout& from, const TexelLayout& to, float opaque) {
    const int size = channel_bytes(to);
    if (from.type != to.type || size == 0 || size != channel_bytes(from)) {
        return std::nullopt;
    }
    const auto blank = std::bit_cast<std::array<std::uint8_t, 16>>(encode_texel(to, {0, 0, 0, opaque}));
    ByteShuffle shuffle{from.bytes, to.bytes};
    for (int byte = 0; byte < to.bytes; ++byte) {
        const std::size_t origin = from.channels.find(to.channels[byte / size]);
        const bool missing = origin == std::string_view::npos;
        shuffle.origins[byte] =
            missing ? ByteShuffle::constant : static_cast<std::uint8_t>((origin * size) + (byte % size));
        shuffle.constants[byte] = missing ? blank[byte] : 0;
    }
    return shuffle;
}

}  // namespace

TexelConverter::TexelConverter(const TexelLayout& from, const TexelLayout& to, std::string_view kept_elsewhere)
    : from_(facing(from, to)), to_(facing(to, from)) {
    if (from_.is_integer() && to_.is_integer() && from_.bits[0] == to_.bits[0]) {
        from_.type = to_.type;
    }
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
    shuffle_ = shuffle_between(from_, to_, opaque_);
}

void TexelConverter::convert(std::span<const std::byte> in, std::byte* out) {
    if (keeps_bits()) {
        std::ranges::copy(in, out);
        return;
    }
    const auto texels = static_cast<int>(in.size() / from_.bytes);
    if (shuffle_) {
        shuffle_texels(*shuffle_, in.data(), texels, out);
        if (!std::ranges::contains(dropped_, true)) {
            return;
        }
    }
    ChannelBlock values;
    for_each_block(texels, [&](int first, int count) {
        decode_block(from_, in.data() + (first * from_.bytes), count, values);
        look_for_dropped(values, count);
        if (!shuffle_) {
            encode(values, count, out + (first * to_.bytes));
        }
    });
}

void TexelConverter::encode(ChannelBlock& values, int count, std::byte* out) {
    if (!shared_[alpha]) {
        values.rgba[alpha].fill(opaque_);
    }
    encode_block(to_, values, count, out);
    count_outliers_of(values, count);
    look_for_rounding(values, count, out);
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
