// The content of the built-in scenes, for a target of a given size.
#pragma once

#include "scene/raster/frame.h"

#include <cstdint>
#include <vector>

namespace samplescope {

/// Chris Wellons's lowbias32 mixer.
[[nodiscard]] constexpr std::uint32_t hash(std::uint32_t key) {
    key = (key ^ (key >> 16)) * 0x7feb352dU;
    key = (key ^ (key >> 15)) * 0x846ca68bU;
    return key ^ (key >> 16);
}

/// A repeatable number from 0 up to 1 for each key.
[[nodiscard]] constexpr float random_fraction(std::uint32_t key) {
    return static_cast<float>(hash(key) >> 8) * 0x1p-24F;
}

// Each gives the frames that are drawn one over the other, with a clear before each.
[[nodiscard]] std::vector<Frame> showcase_frames(int width, int height);
[[nodiscard]] std::vector<Frame> triangles_frames(int width, int height);
[[nodiscard]] std::vector<Frame> busy_frames(int width, int height);

/// Gives every sample of every plane a random value.
void fill_with_noise(Resource& resource);

}  // namespace samplescope
