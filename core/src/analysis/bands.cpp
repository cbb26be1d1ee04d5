#include "analysis/bands.h"

#include "resource/plane.h"

#include <oneapi/tbb/parallel_for.h>

#include <cstring>

namespace samplescope {
namespace {

template <int Bytes>
void flag_differing(const std::byte* a, const std::byte* b, std::span<std::uint8_t> flags) {
    for (std::size_t x = 0; x < flags.size(); ++x) {
        flags[x] |= static_cast<std::uint8_t>(std::memcmp(a + (x * Bytes), b + (x * Bytes), Bytes) != 0);
    }
}

}  // namespace

int band_count(const Rect& rect) {
    return rect.empty() ? 0 : ((rect.bottom - 1) / band_rows) - (rect.top / band_rows) + 1;
}

void for_each_band(const Rect& rect, const std::function<void(int, const Rect&)>& work) {
    tbb::parallel_for(0, band_count(rect), [&](int index) {
        const int top = ((rect.top / band_rows) + index) * band_rows;
        work(index, rect.intersection({rect.left, top, rect.right, top + band_rows}));
    });
}

Picture::Picture(const Resource& resource, int subresource)
    : plane_(&resource.plane(subresource)), info_(resource.info(subresource)), samples_(resource.desc().samples) {
    plane_->settle();
}

const std::byte* Picture::row(int sample, Point start, int count, std::vector<std::byte>& scratch) const {
    scratch.resize(static_cast<std::size_t>(count) * layout().bytes);
    return plane_->view_row(sample, start.y, start.x, start.x + count, scratch.data());
}

Texel Picture::texel(Point pixel, int sample) const {
    Texel texel{};
    plane_->read_row(sample, pixel.y, pixel.x, pixel.x + 1, reinterpret_cast<std::byte*>(texel.data()));
    return texel;
}

void flag_differing_texels(const std::byte* a, const std::byte* b, int texel_bytes, std::span<std::uint8_t> flags) {
    switch (texel_bytes) {
        case 1: return flag_differing<1>(a, b, flags);
        case 2: return flag_differing<2>(a, b, flags);
        case 4: return flag_differing<4>(a, b, flags);
        case 8: return flag_differing<8>(a, b, flags);
        case 12: return flag_differing<12>(a, b, flags);
        default: return flag_differing<16>(a, b, flags);
    }
}

}  // namespace samplescope
