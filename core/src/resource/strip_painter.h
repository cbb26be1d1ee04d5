#pragma once

#include "resource/compression/repack.h"
#include "resource/depth/tiles.h"
#include "resource/plane.h"

#include <vector>

namespace samplescope {

/// Draws into one strip as a GPU would: touched tiles are compressed again, and the others keep their state
/// and their stale bytes. Painters of different strips may run at once, after `Plane::settle`.
class StripPainter {
public:
    StripPainter(Plane& plane, int strip);

    /// Must come before a tile's samples are read or written. Fills a cleared tile with the clear value.
    void touch(int tile);
    /// Names a plane whose `depth_code` values were written to a touched tile.
    void offer(int tile, const DepthPlane& plane);

    /// A whole row of one sample; `y` counts from the top of the strip. Rows are padded to whole tiles.
    [[nodiscard]] std::byte* row(int sample, int y) const { return samples_.writable_row(sample, y); }

    [[nodiscard]] const DenseStrip& samples() const { return samples_; }

    /// Stores the strip. The painter is spent afterwards.
    void commit() &&;

private:
    Plane& plane_;
    int strip_;
    DenseStrip samples_;
    std::vector<TileChange> changes_;
};

}  // namespace samplescope
