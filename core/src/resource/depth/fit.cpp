#include "resource/depth/fit.h"

#include <cmath>

namespace samplescope {
namespace {

template <int Bits>
DepthPlane least_squares(const TileSamples& samples, std::span<const TileGrid> grids) {
    // Within one sample's grid x and y are uncorrelated, so each slope is a regression of its own.
    constexpr double middle = (tile_size - 1) / 2.0;
    const auto sample_count = static_cast<int>(grids.size());
    const double origin = depth_value(samples.codes()[0], Bits);
    std::array<double, tile_pixels> sums{};
    double mean_x = 0;
    double mean_y = 0;
    for (int sample = 0; sample < sample_count; ++sample) {
        const std::uint32_t* codes = samples.codes_of(sample);
        for (int i = 0; i < tile_pixels; ++i) {
            sums[i] += depth_value(codes[i], Bits) - origin;
        }
        mean_x += (grids[sample].x[0] + middle) / sample_count;
        mean_y += (grids[sample].y[0] + middle) / sample_count;
    }
    double total = 0;
    double along_x = 0;
    double along_y = 0;
    for (int y = 0; y < tile_size; ++y) {
        for (int x = 0; x < tile_size; ++x) {
            const double sum = sums[(y * tile_size) + x];
            total += sum;
            along_x += sum * (x - middle);
            along_y += sum * (y - middle);
        }
    }
    const auto count = static_cast<double>(samples.codes().size());
    constexpr double variance = (tile_pixels - 1) / 12.0;
    const double dzdx = along_x / (count * variance);
    const double dzdy = along_y / (count * variance);
    return {static_cast<float>(origin + (total / count) - (dzdx * mean_x) - (dzdy * mean_y)), static_cast<float>(dzdx),
            static_cast<float>(dzdy)};
}

}  // namespace

void add_fitted_planes(const TileSamples& samples, std::span<const TileGrid> grids, int bits,
                       std::vector<DepthPlane>& planes) {
    constexpr int most_codes_off = 2;
    const DepthPlane plane = (bits == 16   ? least_squares<16>
                              : bits == 24 ? least_squares<24>
                                           : least_squares<32>)(samples, grids);
    for (const int pixel : {0, tile_size - 1, tile_pixels / 2 + 4, tile_pixels - tile_size, tile_pixels - 1}) {
        const std::int64_t fitted = depth_code(plane, grids[0].x[pixel], grids[0].y[pixel], bits);
        if (std::abs(fitted - samples.codes()[pixel]) > most_codes_off) {
            return;
        }
    }
    const float step = bits == 32 ? std::nextafter(plane.z0, 2.0F) - plane.z0 : 1.0F / static_cast<float>(1 << bits);
    for (const float codes_off : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F}) {
        planes.push_back({plane.z0 + (codes_off * step), plane.dzdx, plane.dzdy});
    }
}

}  // namespace samplescope
