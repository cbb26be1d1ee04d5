#include "format/srgb_tables.h"

#include <samplescope/texel.h>

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

std::uint32_t light_of(double code, int samples) {
    return static_cast<std::uint32_t>(std::llround(srgb_to_linear(code / 255) * SrgbTables::full_light * samples));
}

SrgbTables make_tables() {
    SrgbTables tables{};
    for (std::size_t code = 0; code < tables.light.size(); ++code) {
        tables.light[code] = light_of(static_cast<double>(code), 1);
        tables.linear[code] = static_cast<float>(srgb_to_linear(static_cast<double>(code) / 255));
    }
    constexpr std::uint32_t bucket_size = 1U << SrgbTables::bucket_bits;
    std::uint32_t code = 0;
    std::uint32_t threshold = light_of(0.5, 16);
    for (std::uint32_t bucket = 0; bucket < tables.rounding.size(); ++bucket) {
        const std::uint32_t start = bucket * bucket_size;
        if (threshold <= start) {
            threshold = ++code == 255 ? UINT32_MAX : light_of(code + 0.5, 16);
        }
        tables.rounding[bucket] = ((code + 1) * bucket_size) - std::min(threshold, start + bucket_size);
    }
    return tables;
}

}  // namespace

const SrgbTables& srgb_tables() {
    static const SrgbTables tables = make_tables();
    return tables;
}

}  // namespace samplescope
