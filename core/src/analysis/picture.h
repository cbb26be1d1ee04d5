#pragma once

#include <samplescope/resource.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace samplescope {

[[nodiscard]] constexpr std::int64_t pixel_count(const Rect& rect) {
    return rect.empty() ? 0 : std::int64_t{rect.width()} * rect.height();
}

/// A pixel's place among those of a rect, in row order.
[[nodiscard]] constexpr std::size_t index_in(const Rect& rect, Point pixel) {
    return (static_cast<std::size_t>(pixel.y - rect.top) * rect.width()) + (pixel.x - rect.left);
}

[[nodiscard]] constexpr Rect inflated(const Rect& rect, int by) {
    return {rect.left - by, rect.top - by, rect.right + by, rect.bottom + by};
}

/// One subresource, ready to be read from any thread.
class Picture {
public:
    /// Fetches a result that is still resident, which only the calling thread may do.
    Picture(const Resource& resource, int subresource);

    [[nodiscard]] const Plane& plane() const { return *plane_; }
    [[nodiscard]] const SubresourceInfo& info() const { return info_; }
    [[nodiscard]] const TexelLayout& layout() const { return info_.layout; }
    [[nodiscard]] Rect bounds() const { return info_.bounds(); }
    [[nodiscard]] int samples() const { return samples_; }

    /// The texels of one sample from `start` rightward: in place where storage allows, else in `scratch`.
    [[nodiscard]] const std::byte* row(int sample, Point start, int count, std::vector<std::byte>& scratch) const;
    [[nodiscard]] Texel texel(Point pixel, int sample = 0) const;

private:
    const Plane* plane_;
    SubresourceInfo info_;
    int samples_;
};

/// The texels at some `columns` of a run of `count`: in place where those are all of them, else in `room`.
[[nodiscard]] const std::byte* gather(std::span<const std::uint16_t> columns, const std::byte* texels, int count,
                                      int texel_bytes, std::vector<std::byte>& room);

/// The one value that a sample has throughout a rect, if it has just one.
[[nodiscard]] std::optional<Texel> uniform_texel(const Picture& picture, const Rect& rect, int sample = 0);

}  // namespace samplescope
