#include "analysis/error_meter.h"

#include "analysis/channels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace samplescope {
namespace {

// A rank is a channel's place among the values that its format can hold. Signed values lie about the middle.
constexpr std::uint32_t zero_rank = 0x8000'0000;
constexpr std::uint32_t nan_rank = 0;
constexpr std::uint32_t all_ones = 0xFFFF'FFFF;

void rank_floats(const std::array<int, 4>& bits, std::span<Codes> row) {
    Codes sign{};
    Codes infinity{};
    for (int c = 0; c < 4; ++c) {
        sign[c] = bits[c] >= 16 ? 1U << (bits[c] - 1) : 0;
        infinity[c] = bits[c] == 0 ? 0 : (bits[c] == 32 ? 255U : 31U) << fraction_bits(bits[c]);
    }
    for (Codes& codes : row) {
        for (int c = 0; c < 4; ++c) {
            const std::uint32_t magnitude = codes[c] & ~sign[c];
            const std::uint32_t rank = (codes[c] & sign[c]) != 0 ? zero_rank - magnitude : zero_rank + magnitude;
            codes[c] = magnitude > infinity[c] ? nan_rank : rank;
        }
    }
}

void rank_signed(const TexelLayout& layout, std::span<Codes> row) {
    const std::uint32_t sign = 1U << (layout.bits[0] - 1);
    // The two lowest SNORM codes both mean -1.
    const std::uint32_t lowest = zero_rank - sign + (layout.type == NumberType::snorm ? 1 : 0);
    for (Codes& codes : row) {
        for (std::uint32_t& code : codes) {
            code = std::max((code ^ sign) - sign + zero_rank, lowest);
        }
    }
}

bool counts_as_integer(const TexelLayout& layout) {
    return layout.is_integer() || is_unorm_or_srgb(layout);
}

/// Orders formats so that the lower can be the common scale: fixed point before float, then by bits.
std::pair<int, int> fineness(const TexelLayout& layout) {
    return {is_float(layout) ? 1 : 0, layout.bits[0]};
}

bool has_padding(const TexelLayout& layout) {
    return layout.channels.contains('X');
}

}  // namespace

ErrorMeter::ErrorMeter(const SubresourceInfo& a, const SubresourceInfo& b)
    : sides_{Side{.info = a, .layout = a.layout}, Side{.info = b, .layout = b.layout}},
      coarse_(fineness(b.layout) < fineness(a.layout) ? 1 : 0) {
    if (!is_float(a.layout) && !is_float(b.layout)) {
        sides_[0].layout = without_srgb(a.layout);
        sides_[1].layout = without_srgb(b.layout);
    }
    const auto a_bits = rgba_bits(a.layout);
    const auto b_bits = rgba_bits(b.layout);
    const bool both_color = a.aspect == Aspect::color && b.aspect == Aspect::color;
    const bool padded = has_padding(a.layout) || has_padding(b.layout);
    convert_ = sides_[0].layout.type != sides_[1].layout.type;
    for (int c = 0; c < 4; ++c) {
        shared_[c] = a_bits[c] != 0 && b_bits[c] != 0 ? all_ones : 0;
        const bool one_sided = (a_bits[c] != 0) != (b_bits[c] != 0);
        unshared_[c] = one_sided && both_color && (c != alpha || !padded) ? all_ones : 0;
        convert_ |= shared_[c] != 0 && a_bits[c] != b_bits[c];
    }
    // An integer is its own code at any width, and a PNG holds it as a UNORM code.
    if ((a.layout.is_integer() || b.layout.is_integer()) && counts_as_integer(a.layout) &&
        counts_as_integer(b.layout)) {
        convert_ = false;
    }
}

void ErrorMeter::rank(Side& side, const std::byte* texels, int count) {
    const bool convert = convert_ && &side != &coarse();
    const TexelLayout& layout = convert ? coarse().layout : side.layout;
    side.colors.resize(count);
    if (convert) {
        side.converted.resize(static_cast<std::size_t>(count) * layout.bytes);
        decode_row(side.layout, texels, side.colors);
        encode_row(layout, side.colors, side.converted.data());
        texels = side.converted.data();
    }
    if (is_float(layout)) {
        decode_row(layout, texels, side.colors);
    }
    side.ranks.resize(count);
    unpack_row(layout, texels, side.ranks);
    if (layout.type == NumberType::floating) {
        rank_floats(rgba_bits(layout), side.ranks);
    } else if (layout.type == NumberType::snorm || layout.type == NumberType::sint) {
        rank_signed(layout, side.ranks);
    } else if (!convert_ && (coarse().layout.type == NumberType::sint || fine().layout.type == NumberType::sint)) {
        for (Codes& codes : side.ranks) {
            std::ranges::for_each(codes, [](std::uint32_t& code) { code += zero_rank; });
        }
    }
}

std::span<const Codes> ErrorMeter::measure(const std::byte* a, const std::byte* b, int count) {
    if (sides_[0].layout == sides_[1].layout &&
        std::memcmp(a, b, static_cast<std::size_t>(count) * coarse().layout.bytes) == 0) {
        return {};
    }
    rank(sides_[0], a, count);
    rank(sides_[1], b, count);
    errors_.resize(count);
    const Codes shared = shared_;
    const std::uint32_t nan_error = coarse().layout.type == NumberType::floating ? all_ones : 0;
    for (int x = 0; x < count; ++x) {
        const Codes p = sides_[0].ranks[x];
        const Codes q = sides_[1].ranks[x];
        for (int c = 0; c < 4; ++c) {
            const std::uint32_t one_nan = (p[c] == nan_rank) != (q[c] == nan_rank) ? nan_error : 0;
            errors_[x][c] = ((p[c] > q[c] ? p[c] - q[c] : q[c] - p[c]) | one_nan) & shared[c];
        }
    }
    if (coarse().layout.type == NumberType::shared_exponent) {
        measure_shared_exponent();
    }
    if (unshared_ != Codes{}) {
        measure_unshared_channels(0, a);
        measure_unshared_channels(1, b);
    }
    add_squared_error();
    return errors_;
}

/// Here the largest channel of a texel sets the step of all three.
void ErrorMeter::measure_shared_exponent() {
    for (std::size_t x = 0; x < errors_.size(); ++x) {
        const Color& p = sides_[0].colors[x];
        const Color& q = sides_[1].colors[x];
        const int exponent = std::ilogb(std::max({p[0], p[1], p[2], q[0], q[1], q[2], 0x1p-16F}));
        for (int c = 0; c < alpha; ++c) {
            errors_[x][c] =
                static_cast<std::uint32_t>(std::ceil(std::ldexp(std::abs(p[c] - q[c]), 8 - exponent))) & shared_[c];
        }
    }
}

/// A channel that the other side lacks must read as a missing one does, or repeat red to make a grey picture.
void ErrorMeter::measure_unshared_channels(int index, const std::byte* texels) {
    Side& side = sides_[index];
    const auto bits = rgba_bits(side.layout);
    const Texel blank_texel = encode_texel(side.layout, {0, 0, 0, 1});
    Codes blank{};
    unpack_row(side.layout, reinterpret_cast<const std::byte*>(blank_texel.data()), {&blank, 1});
    unpack_row(side.layout, texels, side.ranks);
    const bool may_be_grey = sides_[1 - index].layout.channels == "R";
    for (int c = 0; c < 4; ++c) {
        if (unshared_[c] == 0 || bits[c] == 0) {
            continue;
        }
        for (std::size_t x = 0; x < errors_.size(); ++x) {
            const std::uint32_t code = side.ranks[x][c];
            const bool grey = may_be_grey && c != alpha && code == side.ranks[x][0];
            errors_[x][c] = grey ? 0 : std::max(code, blank[c]) - std::min(code, blank[c]);
        }
    }
}

void ErrorMeter::add_squared_error() {
    const TexelLayout& layout = coarse().layout;
    const auto bits = rgba_bits(layout);
    std::array<double, 4> sums{};
    if (is_float(layout)) {
        for (std::size_t x = 0; x < errors_.size(); ++x) {
            for (int c = 0; c < 4; ++c) {
                const double error = double{sides_[0].colors[x][c]} - sides_[1].colors[x][c];
                sums[c] += std::isfinite(error) ? error * error : 0;
            }
        }
    } else {
        for (const Codes& errors : errors_) {
            for (int c = 0; c < 4; ++c) {
                sums[c] += static_cast<double>(errors[c]) * errors[c];
            }
        }
    }
    for (int c = 0; c < 4; ++c) {
        if (shared_[c] != 0) {
            const double peak = is_float(layout) ? 1 : largest_code(layout.type, bits[c]);
            squared_error_ += sums[c] / (peak * peak);
        }
    }
}

double ErrorMeter::codes(std::uint32_t error) const {
    return error == all_ones && is_float(coarse().layout) ? std::numeric_limits<double>::infinity() : error;
}

int ErrorMeter::channel_count() const {
    return static_cast<int>(std::ranges::count(shared_, all_ones));
}

Warnings ErrorMeter::notes() const {
    const std::string coarse_name = format_name(coarse().info.view);
    const std::string fine_name = format_name(fine().info.view);
    Warnings notes;
    if (convert_) {
        const bool clamps = is_float(fine().layout) && !is_float(coarse().layout);
        notes.push_back(fmt::format("{} is {} to {}, whose codes are counted.", fine_name,
                                    clamps ? "clamped and rounded" : "rounded", coarse_name));
    }
    const auto tag_ignored = [](const Side& side) { return side.layout != side.info.layout; };
    if (tag_ignored(coarse()) != tag_ignored(fine())) {
        notes.emplace_back("Only one picture is tagged as sRGB, so the stored codes are compared.");
    }
    if (unshared_ != Codes{}) {
        notes.push_back(fmt::format("{} and {} have different channels; a missing one reads as 0, or 1 for alpha.",
                                    coarse_name, fine_name));
    }
    return notes;
}

}  // namespace samplescope
