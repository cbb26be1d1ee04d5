// Evaluates depth planes in vectors, with the bits of `depth_code`.
#pragma once

#include "resource/depth/tiles.h"

namespace samplescope {

struct DepthSelection {
    Rect tiles;  ///< Left and right count tiles; top and bottom count rows of the strip.
    int first_sample = 0;
    int samples = 1;
    const TileStates* skip = nullptr;  ///< Where given, its cleared tiles are left unwritten.
};

/// Where the first selected texel goes, and how far apart rows and samples are.
struct SampleImages {
    std::byte* first = nullptr;
    std::size_t pitch = 0;
    std::size_t sample_stride = 0;
};

/// Writes the stored depth of whole tiles' width.
void expand_depth_tiles(const PlaneShape& shape, const DepthStrip& strip, const DepthSelection& selection,
                        const SampleImages& out);

/// A bit for each pixel of a tile whose code, among one sample's `codes`, is the one that the plane gives.
[[nodiscard]] std::uint64_t pixels_on_plane(const DepthPlane& plane, int bits, const TileGrid& grid,
                                            const std::uint32_t* codes);

}  // namespace samplescope
