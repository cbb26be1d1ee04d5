#include "resource/for_each.h"

#include <oneapi/tbb/parallel_for.h>

namespace samplescope {

void for_each_strip(const PlaneShape& shape, const Rect& area, const std::function<void(int)>& work) {
    constexpr std::size_t bytes_worth_threads = std::size_t{512} << 10;
    if (area.empty()) {
        return;
    }
    const int first = area.top / tile_size;
    const int end = tiles_over(area.bottom);
    if (shape.bytes_of(area.width()) * area.height() * shape.samples >= bytes_worth_threads) {
        tbb::parallel_for(first, end, work);
        return;
    }
    for (int strip = first; strip < end; ++strip) {
        work(strip);
    }
}

}  // namespace samplescope
