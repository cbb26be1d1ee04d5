#pragma once

#include "texels/measure/differences.h"

#include <samplescope/resource.h>

namespace samplescope {

/// The rules of compare.h for one pair of formats.
class ErrorMeter {
public:
    ErrorMeter(const SubresourceInfo& a, const SubresourceInfo& b);

    [[nodiscard]] const ErrorPlan& plan() const { return plan_; }

    /// True where texels with equal bytes have no error.
    [[nodiscard]] bool same_layout() const { return plan_.layouts[0] == plan_.layouts[1]; }

    /// Whether `nan_error` is infinite, rather than the largest difference of two 32-bit integers.
    [[nodiscard]] bool has_nan() const;

    /// The sum of a block's squared errors, each taken as a share of its channel's peak.
    [[nodiscard]] double squared_error(const BlockErrors& errors) const;
    /// How many channels that covers.
    [[nodiscard]] int channel_count() const;

    [[nodiscard]] Warnings notes() const;

private:
    std::array<Format, 2> views_;
    ErrorPlan plan_;
    std::array<double, 4> weights_{};
};

}  // namespace samplescope
