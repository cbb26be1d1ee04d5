#pragma once

#include "resource/strip.h"

#include <functional>

namespace samplescope {

/// Calls `work(strip)` for each strip under `area`. Small areas stay on the calling thread, where waking
/// others would cost more than the work.
void for_each_strip(const PlaneShape& shape, const Rect& area, const std::function<void(int)>& work);

/// Calls `work(tile, part)` for each tile of a strip under `area`, with the part of the area inside it.
template <class Work>
void for_each_tile(const PlaneShape& shape, int strip, const Rect& area, Work work) {
    for (int tile = area.left / tile_size; tile < tiles_over(area.right); ++tile) {
        work(tile, area.intersection(shape.tile_rect(strip, tile)));
    }
}

}  // namespace samplescope
