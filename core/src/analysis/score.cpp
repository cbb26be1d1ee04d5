#include <samplescope/compare.h>

#include "analysis/bands.h"
#include "analysis/picture.h"
#include "base/memory_guard.h"
#include "format/layouts.h"
#include "texels/measure/differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace samplescope {
namespace {

/// NaN and negative light show as black.
float display_light(float light, bool compress) {
    const float positive = std::min(1e30F, std::max(0.0F, light));
    return compress ? positive / (1 + positive) : std::min(positive, 1.0F);
}

double squared_error(const Picture& picture, const Picture& reference, const Rect& band) {
    std::vector<std::byte> shown;
    std::vector<std::byte> wanted;
    double sum = 0;
    for (int y = band.top; y < band.bottom; ++y) {
        sum += display_error(picture.layout(), picture.row(0, {band.left, y}, band.width(), shown),
                             is_float(picture.layout()), reference.layout(),
                             reference.row(0, {band.left, y}, band.width(), wanted), band.width());
    }
    return sum;
}

}  // namespace

Tonemap score_tonemap(Format format) {
    return [compress = is_float(plane_layout(format, 0))](const Color& c) {
        return Color{display_light(c[0], compress), display_light(c[1], compress), display_light(c[2], compress),
                     c[alpha]};
    };
}

Result<Score> score(const Resource& picture, const Resource& reference, std::optional<Rect> rect) {
    const Rect bounds = picture.info(0).bounds();
    if (reference.info(0).bounds() != bounds) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("The reference is {}x{}, but the picture is {}x{}.", reference.desc().width,
                                reference.desc().height, bounds.right, bounds.bottom));
    }
    const Rect area = rect.value_or(bounds).intersection(bounds);
    if (area.empty()) {
        return fail(ErrorCode::invalid_argument, "The rect holds no pixel of the picture to score.");
    }
    return guard_memory([&]() -> Result<Score> {
        const Picture shown(picture, 0);
        const Picture wanted(reference, 0);
        const auto sums = map_bands(area, [&](const Rect& band) { return squared_error(shown, wanted, band); });
        const double rms =
            std::sqrt(std::accumulate(sums.begin(), sums.end(), 0.0) / (3.0 * area.width() * area.height()));
        return Score{.rms_error = rms, .psnr = -20 * std::log10(rms)};
    });
}

}  // namespace samplescope
