#include "analysis/picture.h"

#include "base/texel_size.h"
#include "resource/plane.h"
#include "texels/columns.h"

#include <cstring>

namespace samplescope {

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

const std::byte* gather(std::span<const std::uint16_t> columns, const std::byte* texels, int count, int texel_bytes,
                        std::vector<std::byte>& room) {
    if (std::ssize(columns) == count) {
        return texels;
    }
    room.resize(std::max(room.size(), columns.size() * texel_bytes));
    gather(columns, texels, texel_bytes, room.data());
    return room.data();
}

std::optional<Texel> uniform_texel(const Picture& picture, const Rect& rect, int sample) {
    const Texel first = picture.texel(rect.corner(), sample);
    const std::size_t bytes = picture.layout().bytes;
    std::vector<std::byte> scratch;
    for (int y = rect.top; y < rect.bottom; ++y) {
        const std::byte* row = picture.row(sample, {rect.left, y}, rect.width(), scratch);
        if (std::memcmp(row, first.data(), bytes) != 0 ||
            std::memcmp(row, row + bytes, (rect.width() - 1) * bytes) != 0) {
            return std::nullopt;
        }
    }
    return first;
}

}  // namespace samplescope
