// Asking for the rows of a packed source before they are needed.
#pragma once

#include "ops/transfer.h"

namespace samplescope {

/// Null where row `y` lies below the rect, or in another kind of strip.
[[nodiscard]] inline const PackedStrip* packed_strip_at(const Transfer& transfer, int y) {
    return y < transfer.rect.bottom ? std::get_if<PackedStrip>(transfer.src.strip(y / tile_size).samples.get())
                                    : nullptr;
}

/// Each row of a narrow rect lies in other pages, so its resolve is bound by the latency of memory. Called before
/// row `y` is resolved, this asks for what rows a little further down will need. It does nothing for a wide rect.
void prefetch_below(const Transfer& transfer, int y);

}  // namespace samplescope
