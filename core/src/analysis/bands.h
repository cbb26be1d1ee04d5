// Sharing a rect out among the cores, in bands of rows.
#pragma once

#include "base/steps.h"

#include <samplescope/geometry.h>

#include <tuple>
#include <vector>

namespace samplescope {

/// Two strips: tall enough to pay for a band's buffers, short enough to share out small pictures.
inline constexpr int band_rows = 2 * tile_size;

[[nodiscard]] constexpr int band_count(const Rect& rect) {
    return rect.empty() ? 0 : ((rect.bottom - 1) / band_rows) - (rect.top / band_rows) + 1;
}

/// Calls `work` from several threads with each band's number and its part of the rect. Bands start at
/// multiples of `band_rows`, so no two share a tile.
template <class Work>
void for_each_band(const Rect& rect, Work&& work) {
    std::ignore = for_each_step(band_count(rect), [&](std::size_t step) {
        const auto index = static_cast<int>(step);
        const int top = ((rect.top / band_rows) + index) * band_rows;
        work(index, rect.intersection({rect.left, top, rect.right, top + band_rows}));
        return Result<void>{};
    });
}

/// What `work` returns for each band, from the top, so that merging does not depend on the threads.
template <class Work>
[[nodiscard]] auto map_bands(const Rect& rect, Work&& work) {
    std::vector<decltype(work(rect))> results(band_count(rect));
    for_each_band(rect, [&](int index, const Rect& band) { results[index] = work(band); });
    return results;
}

}  // namespace samplescope
