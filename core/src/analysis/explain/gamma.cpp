#include "analysis/explain/gamma.h"

#include <algorithm>
#include <cmath>

namespace samplescope {

Curve likelier_curve(const Model& model, const Hypothesis& hypothesis, const Probes& probes) {
    const std::optional<Hypothesis> twin = model.with_gamma(hypothesis);
    if (!twin || !fits_all(model, *twin, probes)) {
        return Curve::srgb;
    }
    int for_srgb = 0;
    int for_gamma = 0;
    for (const PixelPair& probe : probes) {
        const Value by_srgb = model.judge(hypothesis, probe).expected;
        const Value by_gamma = model.judge(*twin, probe).expected;
        for (int c = 0; c < alpha; ++c) {
            // A value speaks for one curve where no way of rounding the other gives it.
            const double code = hypothesis.color.eight_bit ? 1.0 / 255 : model.result_scale().step(c, probe.result);
            const double from_srgb = std::abs(probe.result[c] - by_srgb[c]);
            const double from_gamma = std::abs(probe.result[c] - by_gamma[c]);
            for_srgb += model.judges(c) && from_gamma > std::max(code, 2 * from_srgb) ? 1 : 0;
            for_gamma += model.judges(c) && from_srgb > std::max(code, 2 * from_gamma) ? 1 : 0;
        }
    }
    if (for_srgb > 2 * for_gamma) {
        return Curve::srgb;
    }
    return for_gamma > (2 * for_srgb) + 2 ? Curve::gamma : Curve::either;
}

std::optional<Hypothesis> with_fitting_curve(const Model& model, const Hypothesis& hypothesis, const Probes& probes) {
    const std::optional<Hypothesis> twin = model.with_gamma(hypothesis);
    if (fits_all(model, hypothesis, probes)) {
        return likelier_curve(model, hypothesis, probes) == Curve::gamma ? twin : hypothesis;
    }
    return twin && fits_all(model, *twin, probes) ? twin : std::nullopt;
}

}  // namespace samplescope
