#include "analysis/srgb_curve.h"

namespace samplescope {

SrgbCurve::SrgbCurve() {
    for (std::size_t i = 0; i < encoded_.size(); ++i) {
        const double x = static_cast<double>(i) / steps;
        encoded_[i] = linear_to_srgb(x * x);
        linear_[i] = srgb_to_linear(x);
    }
}

const SrgbCurve& srgb_curve() {
    static const SrgbCurve curve;
    return curve;
}

}  // namespace samplescope
