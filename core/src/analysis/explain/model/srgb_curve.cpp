#include "analysis/explain/model/srgb_curve.h"

namespace samplescope {

SrgbCurve::SrgbCurve() {
    for (std::size_t i = 0; i < encoded_.size(); ++i) {
        const double x = static_cast<double>(i) / steps;
        encoded_[i] = linear_to_srgb(x * x);
        linear_[i] = srgb_to_linear(x);
    }
    for (std::size_t code = 0; code < codes_.size(); ++code) {
        codes_[code] = srgb_to_linear(static_cast<double>(code) / 255);
    }
}

const SrgbCurve& srgb_curve() {
    static const SrgbCurve curve;
    return curve;
}

}  // namespace samplescope
