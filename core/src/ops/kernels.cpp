// The reconstruction filters of Matt Pettineo's MSAAFilter, from their formulas.
#include "ops/kernels.h"

#include <samplescope/resolve.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace samplescope {
namespace {

using std::numbers::pi;

/// Mitchell and Netravali, "Reconstruction Filters in Computer Graphics", 1988.
double cubic(double x, double b, double c) {
    const double t = 2 * x;
    if (t < 1) {
        return (((12 - 9 * b - 6 * c) * t + (12 * b + 6 * c - 18)) * t * t + 6 - 2 * b) / 6;
    }
    return (((-(b + 6 * c) * t + (6 * b + 30 * c)) * t - (12 * b + 48 * c)) * t + 8 * b + 24 * c) / 6;
}

double blackman_harris(double x) {
    const double u = pi * (1 - x);
    return std::clamp(0.35875 - 0.48829 * std::cos(u) + 0.14128 * std::cos(2 * u) - 0.01168 * std::cos(3 * u), 0.0,
                      1.0);
}

/// The weight along one axis, `distance` pixels from the centre.
double axis_weight(ResolveMode mode, double distance, double diameter) {
    const double x = std::abs(distance) / (diameter / 2);
    if (x > 1) {
        return 0;
    }
    switch (mode) {
        case ResolveMode::triangle: return 1 - x;
        case ResolveMode::gaussian: return std::exp(-2 * x * x);
        case ResolveMode::blackman_harris: return blackman_harris(x);
        case ResolveMode::smoothstep: return 1 - (x * x * (3 - (2 * x)));
        case ResolveMode::b_spline: return cubic(x, 1, 0);
        case ResolveMode::catmull_rom: return cubic(x, 0, 0.5);
        case ResolveMode::mitchell: return cubic(x, 1.0 / 3, 1.0 / 3);
        case ResolveMode::cubic: return cubic(x, 0.33, 0.33);
        case ResolveMode::sinc: return x == 0 ? 1 : std::sin(pi * x * diameter) / (pi * x * diameter);
        default: return 1;
    }
}

/// Empty where the weights add up to nothing.
std::vector<Tap> taps_of(ResolveMode mode, double diameter, const SamplePositions& positions, int samples,
                         Point pixel) {
    constexpr double negligible = 1e-12;
    constexpr double least_total = 1e-5;
    const int search = static_cast<int>(std::floor((diameter / 2) + 0.499));
    std::vector<Tap> taps;
    double total = 0;
    for (int dy = -search; dy <= search; ++dy) {
        for (int dx = -search; dx <= search; ++dx) {
            for (int sample = 0; sample < samples; ++sample) {
                const SampleOffset offset = positions.at({pixel.x + dx, pixel.y + dy}, sample);
                const double weight = axis_weight(mode, dx + (offset.x / 16.0), diameter) *
                                      axis_weight(mode, dy + (offset.y / 16.0), diameter);
                if (std::abs(weight) > negligible) {
                    taps.push_back({dx, dy, sample, static_cast<float>(weight)});
                    total += weight;
                }
            }
        }
    }
    for (Tap& tap : taps) {
        tap.weight = static_cast<float>(tap.weight / total);
    }
    return total < least_total ? std::vector<Tap>{} : taps;
}

}  // namespace

Result<Kernel> make_kernel(ResolveMode mode, double diameter, const SamplePositions& positions, int samples) {
    if (std::isnan(diameter) || diameter <= 0 || diameter > max_diameter) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The diameter {} is out of range. Use more than 0 and at most {} pixels.", diameter,
                                max_diameter));
    }
    Kernel kernel;
    kernel.same_for_quad = std::ranges::count(positions.quad, positions.quad[0]) == 4;
    for (int pixel = 0; pixel < 4; ++pixel) {
        kernel.taps[pixel] = pixel > 0 && kernel.same_for_quad
                                 ? kernel.taps[0]
                                 : taps_of(mode, diameter, positions, samples, {pixel % 2, pixel / 2});
        if (kernel.taps[pixel].empty()) {
            return fail(
                ErrorCode::invalid_argument,
                fmt::format("At diameter {}, {} gives no positive weight to this {}x pattern. Use a larger diameter.",
                            diameter, find_mode(mode)->name, samples));
        }
        for (const Tap& tap : kernel.taps[pixel]) {
            kernel.reach = std::max({kernel.reach, std::abs(tap.dx), std::abs(tap.dy)});
        }
    }
    return kernel;
}

}  // namespace samplescope
