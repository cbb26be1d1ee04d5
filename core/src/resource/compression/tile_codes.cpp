#include "resource/compression/tile_codes.h"

#include "resource/depth/tiles.h"

#include <cmath>

namespace samplescope {
namespace {

constexpr std::uint32_t whole_range = 63;

}  // namespace

std::uint32_t zdelta_span(std::uint32_t code) {
    return code < 16 ? code : std::min(DepthBounds::top, (4 + (code & 3)) << ((code >> 2) - 2));
}

std::uint32_t encode_bounds(DepthBounds bounds, bool stencil_layout) {
    if (!stencil_layout) {
        return (bounds.max << 18) | (bounds.min << 4);
    }
    std::uint32_t code = 0;
    while (zdelta_span(code) < bounds.max - bounds.min) {
        ++code;
    }
    return (bounds.max << 18) | ((zdelta_span(code) == DepthBounds::top ? whole_range : code) << 12);
}

DepthBounds decode_bounds(std::uint32_t word, bool stencil_layout) {
    const std::uint32_t max = word >> 18;
    return {stencil_layout ? max - std::min(max, zdelta_span((word >> 12) & 63)) : (word >> 4) & DepthBounds::top, max};
}

DepthBounds bounds_of_samples(std::span<const std::uint32_t> codes, int bits) {
    // Depths from 0 to 1 are ordered like their bits; any other code opens the bounds.
    const std::uint32_t one = bits == 32 ? std::bit_cast<std::uint32_t>(1.0F) : (1U << bits) - 1;
    std::uint32_t low = UINT32_MAX;
    std::uint32_t high = 0;
    for (const std::uint32_t code : codes) {
        low = std::min(low, code);
        high = std::max(high, code);
    }
    if (high > one) {
        return {};
    }
    const auto steps = [&](std::uint32_t code) {
        return bits == 32 ? depth_value(code, bits) * DepthBounds::top
                          : static_cast<double>(code) * DepthBounds::top / one;
    };
    return {static_cast<std::uint32_t>(steps(low)), static_cast<std::uint32_t>(std::ceil(steps(high)))};
}

DepthBounds bounds_of_clear(std::uint32_t code, int bits) {
    const double depth = depth_value(code, bits);
    if (std::isnan(depth)) {
        return {};
    }
    const auto step = static_cast<std::uint32_t>(std::lround(std::clamp(depth, 0.0, 1.0) * DepthBounds::top));
    return {step, step};
}

}  // namespace samplescope
