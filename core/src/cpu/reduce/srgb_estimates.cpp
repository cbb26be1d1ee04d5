#include "cpu/reduce/srgb_estimates.h"

#include "format/srgb_tables.h"

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

using Estimates = SrgbEstimates;

constexpr double exact_per_unit = SrgbTables::full_light / Estimates::full_light;

struct ErrorRange {
    double lowest = 0;
    double highest = 0;
};

/// Fits a parabola to the ends and the middle of 16 codes, and widens `errors` to how far their light is from it.
void fit_segment(int segment, Estimates& tables, ErrorRange& errors) {
    const auto light = [&](int t) { return srgb_tables().light[(16 * segment) + t] / exact_per_unit; };
    const long steps = std::lround(light(0) / Estimates::fine_start_step);
    const auto start = static_cast<double>(steps * Estimates::fine_start_step);
    const long slope = std::lround((light(15) - start) / 15);
    const long sag = std::lround((light(0) + light(15) - light(7) - light(8)) / (2 * 7 * 8));
    static_assert(Estimates::coarse_start_step * Estimates::coarse_unit == 256 * Estimates::fine_start_step);
    tables.coarse_start[segment] = static_cast<std::uint8_t>(steps / 256);
    tables.fine_start[segment] = static_cast<std::uint8_t>(steps % 256);
    tables.coarse_slope[segment] = static_cast<std::uint8_t>(slope / Estimates::coarse_unit);
    tables.fine_slope[segment] = static_cast<std::uint8_t>(slope % Estimates::coarse_unit);
    tables.sag[segment] = static_cast<std::uint8_t>(sag);
    for (int t = 0; t < 16; ++t) {
        const double error = light(t) - (start + static_cast<double>((slope * t) - (sag * t * (15 - t))));
        errors = {std::min(errors.lowest, error), std::max(errors.highest, error)};
    }
}

Estimates make_estimates() {
    Estimates tables{};
    ErrorRange errors;
    for (int segment = 0; segment < 16; ++segment) {
        fit_segment(segment, tables, errors);
    }
    const auto code_of = [](double light) {
        const double mean = std::clamp<double>(light, 0, Estimates::full_light) * exact_per_unit * 16;
        return srgb_tables().code_of_mean(static_cast<std::uint32_t>(mean));
    };
    // A mean's error lies within the range of its samples' errors.
    for (std::uint32_t bucket = 0; bucket < tables.codes.size(); ++bucket) {
        const std::uint32_t lowest = code_of((bucket << Estimates::bucket_bits) + errors.lowest);
        const std::uint32_t highest = code_of(((bucket + 1) << Estimates::bucket_bits) + errors.highest);
        tables.codes[bucket] = lowest == highest ? static_cast<std::uint8_t>(lowest) : Estimates::in_doubt;
    }
    return tables;
}

}  // namespace

const SrgbEstimates& srgb_estimates() {
    static const SrgbEstimates tables = make_estimates();
    return tables;
}

}  // namespace samplescope
