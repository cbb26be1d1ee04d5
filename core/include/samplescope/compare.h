// How far two pictures lie apart.
//
// Errors count codes: steps from one value that the format can hold to the next. NaN equals NaN and -0 equals
// +0, NaN against a number is an infinite error, and padding is ignored. Of two formats, the finer is rounded
// to the coarser. sRGB against UNORM compares what is stored, since files lose that tag.
#pragma once

#include <samplescope/resource.h>
#include <samplescope/scene.h>

#include <cstdint>
#include <limits>
#include <optional>

namespace samplescope {

struct CompareRegion {
    int a_subresource = 0;
    int b_subresource = 0;
    std::optional<Rect> rect{};      ///< In `a`. By default the whole subresource, and then the sizes must agree.
    std::optional<Point> b_point{};  ///< Where the rect lies in `b`; at its own corner by default.
    double tolerance = 0;            ///< Errors of up to this many codes do not count as different.

    bool operator==(const CompareRegion&) const = default;
};

/// The first place, in row order, with the largest error.
struct WorstError {
    int subresource = 0;  ///< In `a`, like `pixel`.
    Point pixel;
    int sample = 0;
    int channel = 0;  ///< In RGBA order.
};

struct Comparison {
    std::uint64_t pixels = 0;
    std::uint64_t different_pixels = 0;  ///< Those with any sample beyond the tolerance.
    std::uint64_t different_samples = 0;
    double max_codes = 0;  ///< The largest error, within the tolerance or not.
    /// In dB over the finite values: of stored codes for fixed-point formats, and with a peak of 1 for floats.
    /// Infinite where they are all equal.
    double psnr = std::numeric_limits<double>::infinity();
    std::optional<WorstError> worst;  ///< Nothing where `max_codes` is 0.
    Warnings notes;                   ///< How differing formats were brought together.

    [[nodiscard]] bool equal() const { return different_pixels == 0; }
};

/// Compares every sample of a rect. The sample counts must agree.
[[nodiscard]] Result<Comparison> compare(const Resource& a, const Resource& b, const CompareRegion& region = {});

/// Compares every subresource of two resources of one shape. Where only one has stencil, depth is compared.
[[nodiscard]] Result<Comparison> compare_all(const Resource& a, const Resource& b, double tolerance = 0);

/// An R32_FLOAT picture of the rect's size with each pixel's largest error in codes, whatever the tolerance.
[[nodiscard]] Result<Resource> difference(const Resource& a, const Resource& b, const CompareRegion& region = {});

/// The same for what `compare_all` compares, with the layers and mips of `a`. Depth and stencil share a picture.
[[nodiscard]] Result<Resource> difference_all(const Resource& a, const Resource& b);

/// How close a resolve looks to a reference, on a display's scale of 0 to 1.
struct Score {
    double rms_error = 0;
    double psnr = 0;  ///< In dB; higher is better.
};

/// How scores turn the light of a format into that of a display: c / (1 + c) for floats, else a clamp.
[[nodiscard]] Tonemap score_tonemap(Format format);

/// Tonemaps the colour of a single-sampled picture and measures it, on the sRGB curve, against a reference of
/// its size whose samples were tonemapped before they were averaged:
/// `render_reference(scene, width, height, score_tonemap(format))`. Both use subresource 0.
[[nodiscard]] Result<Score> score(const Resource& picture, const Resource& reference,
                                  std::optional<Rect> rect = std::nullopt);

}  // namespace samplescope
