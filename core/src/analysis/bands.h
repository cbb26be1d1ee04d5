// Reading a rect on every core: bands of rows, and the rows of a band.
#pragma once

#include <samplescope/resource.h>

#include <cstddef>
#include <functional>
#include <vector>

namespace samplescope {

/// Two strips: tall enough to pay for a band's buffers, short enough to share out small pictures.
inline constexpr int band_rows = 2 * tile_size;

[[nodiscard]] int band_count(const Rect& rect);

/// Calls `work` from several threads with each band's number and its part of the rect. Bands start at
/// multiples of `band_rows`, so no two share a tile.
void for_each_band(const Rect& rect, const std::function<void(int, const Rect&)>& work);

/// What `work` returns for each band, from the top, so that merging does not depend on the threads.
template <class Work>
[[nodiscard]] auto map_bands(const Rect& rect, Work&& work) {
    std::vector<decltype(work(rect))> results(band_count(rect));
    for_each_band(rect, [&](int index, const Rect& band) { results[index] = work(band); });
    return results;
}

/// One subresource, ready to be read from any thread.
class Picture {
public:
    /// Fetches a result that is still resident, which only the calling thread may do.
    Picture(const Resource& resource, int subresource);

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

/// Sets the flag of each of `flags.size()` texels that differs between the two rows.
void flag_differing_texels(const std::byte* a, const std::byte* b, int texel_bytes, std::span<std::uint8_t> flags);

}  // namespace samplescope
