#pragma once

#include <samplescope/resolve.h>

#include <string_view>
#include <vector>

namespace samplescope::bench {

inline constexpr int frame_width = 3840;
inline constexpr int frame_height = 2160;

/// The same samples in memory of their own, without compression.
[[nodiscard]] Resource plain_copy(const Resource& resource);

/// A built-in scene, compressed as the window would on opening it; "noise" stays plain.
[[nodiscard]] Resource input(std::string_view scene, Format format, int samples, int width = frame_width,
                             int height = frame_height);

/// Several copies of a source and its destination, taken in turn so that no cache holds the next.
class Rotation {
public:
    Rotation(const Resource& src, const ResolveRegion& call);

    [[nodiscard]] int size() const { return static_cast<int>(sources_.size()); }
    void resolve(Backend& backend, int run);
    [[nodiscard]] double median_ms(Backend& backend);

private:
    ResolveRegion call_;
    std::vector<Resource> sources_;
    std::vector<Resource> destinations_;
};

}  // namespace samplescope::bench
