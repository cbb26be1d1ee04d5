// Searches runs of texels for samples that point to a bug.
#pragma once

#include <samplescope/statistics.h>

#include <cstddef>

namespace samplescope {

/// The calls below may touch this many entries past the end of each array of kinds or floats.
inline constexpr int inspection_slack = 64;

/// Sets the `kinds` of each texel, fireflies aside, and raises its entry of `peaks` to its brightest finite colour
/// channel. The slack of `peaks` keeps its values, which must not be negative.
void inspect_texels(const TexelLayout& layout, const std::byte* texels, int count, Anomaly* kinds, float* peaks);

[[nodiscard]] AnomalyCounts count_anomalies(const Anomaly* kinds, int count);

/// Sets the brightness above which a sample is a firefly, for `count` pixels of a picture of peaks that has a margin
/// all round. False where no peak is above its limit.
[[nodiscard]] bool find_firefly_limits(const float* peaks, std::ptrdiff_t pitch, int count, float* limits);

}  // namespace samplescope
