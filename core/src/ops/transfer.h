// The plan that the two calls hand to a back end, once they have validated it.
#pragma once

#include "resource/plane.h"

#include <array>
#include <vector>

namespace samplescope {

/// From `average` on they blend samples, and from `karis` on they are filters.
enum class Reduction : std::uint8_t { copy_samples, sample0, min, max, average, karis, lottes, kernel };

/// One sample's share in a kernel, `dx` and `dy` pixels from the output. Shaders read the same bytes.
struct Tap {
    int dx = 0;
    int dy = 0;
    int sample = 0;
    float weight = 0;

    bool operator==(const Tap&) const = default;
};

struct Kernel {
    /// By pixel of the 2x2 quad. Each list runs pixel by pixel, and its weights add up to 1.
    std::array<std::vector<Tap>, 4> taps;
    /// The largest `dx` or `dy`, which is under a strip's height.
    int reach = 0;
    bool same_for_quad = true;

    [[nodiscard]] const std::vector<Tap>& taps_at(Point pixel) const {
        return taps[((pixel.y & 1) * 2) + (pixel.x & 1)];
    }
};

/// Reads the decoded samples of `rect` and overwrites the same extent of `dst` at `at`. The planes are two
/// objects, the source is settled and the rect is not empty. Metadata is the caller's business.
struct Transfer {
    const Plane& src;
    Plane& dst;
    Rect rect;
    Point at;
    Reduction reduction;
    TexelLayout layout;  ///< How the bits are read, which the call's format decides.
    Kernel kernel{};

    [[nodiscard]] Rect area() const { return rect.moved_to(at); }
    [[nodiscard]] bool is_filter() const { return reduction >= Reduction::karis; }
    /// Where a source pixel lands, once `dst` is open for overwriting.
    [[nodiscard]] std::byte* landing(int sample, Point source) const {
        return dst.writable_row(sample, source.y - rect.top + at.y) + dst.shape().bytes_of(source.x - rect.left + at.x);
    }
};

/// Rec. 709.
inline constexpr std::array<float, 3> luma_weights{0.2126F, 0.7152F, 0.0722F};

/// MSAAFilter clamps a kernel's samples and result at zero, which would halve the range of SNORM.
[[nodiscard]] constexpr bool kernel_clamps_at_zero(const TexelLayout& layout) {
    return layout.type != NumberType::snorm;
}

}  // namespace samplescope
