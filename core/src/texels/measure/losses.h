// What a conversion loses of one channel of a `ChannelBlock`. The values may be overwritten past `count`.
#pragma once

namespace samplescope {

struct ValueLimits {
    float lowest = 0;
    float highest = 1;
};

struct Outliers {
    int outside = 0;  ///< Finite values only.
    int not_finite = 0;
};

[[nodiscard]] Outliers count_outliers(float* values, int count, ValueLimits limits);

/// Whether a finite value within the limits differs from the one that was kept by more than `slack` times its size,
/// or is not below `exact_below` in size.
[[nodiscard]] bool any_rounded(float* values, const float* kept, int count, ValueLimits limits, float slack,
                               float exact_below);

/// Whether a value equals neither `blank` nor its counterpart in `others`.
[[nodiscard]] bool any_other(float* values, int count, float blank, const float* others);

}  // namespace samplescope
