// Searches of runs of texels: for those that differ, and for samples that point to a bug.
#pragma once

#include <samplescope/statistics.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace samplescope {

/// Two runs of texels that are set against each other.
using RunPair = std::array<const std::byte*, 2>;

/// Lists, in rising order, those of `count` texels that differ in any of the pairs. `found` has room for all.
[[nodiscard]] std::span<std::uint16_t> find_differing_texels(std::span<const RunPair> pairs, int texel_bytes, int count,
                                                             std::uint16_t* found);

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
