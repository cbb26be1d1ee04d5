// Which samples a triangle covers, in Direct3D's fixed-point arithmetic.
#pragma once

#include "resource/strip.h"

#include <samplescope/scene.h>

#include <array>
#include <cstdint>
#include <optional>

namespace samplescope {

/// For each sample, a bit for each pixel of a tile, in row order.
using SampleMasks = std::array<std::uint64_t, max_samples>;

/// A value that changes linearly over the screen.
struct Gradient {
    double origin = 0;
    double per_x = 0;
    double per_y = 0;

    [[nodiscard]] float at(double x, double y) const { return static_cast<float>(origin + (per_x * x) + (per_y * y)); }
};

/// A triangle with its vertices snapped to the subpixel grid.
class Outline {
public:
    /// Pixels `left` to `right` of a row.
    struct Span {
        int left = 0;
        int right = 0;
    };

    /// Nothing where the triangle can cover no sample of `target`.
    [[nodiscard]] static std::optional<Outline> of(const Triangle& triangle, const Rect& target);

    /// Every pixel of the target that may be covered.
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// The pixels of row `y` whose sample at `offset` is covered.
    [[nodiscard]] Span span(int y, SampleOffset offset) const;
    /// Interpolates values given at the vertices.
    [[nodiscard]] Gradient gradient(const std::array<float, 3>& values) const;

private:
    /// A point is inside where `a * x + b * y + c` is not negative.
    struct Edge {
        std::int64_t a = 0;
        std::int64_t b = 0;
        std::int64_t c = 0;
    };

    std::array<std::int64_t, 3> x_{};
    std::array<std::int64_t, 3> y_{};
    std::int64_t twice_area_ = 0;
    std::array<Edge, 3> edges_{};
    Rect bounds_;
};

/// The samples that one triangle covers in one strip.
class StripCoverage {
public:
    StripCoverage(const Outline& outline, const PlaneShape& shape, int strip);

    [[nodiscard]] int first_tile() const { return outer_.left / tile_size; }
    [[nodiscard]] int end_tile() const { return tiles_over(outer_.right); }
    [[nodiscard]] SampleMasks masks(int tile) const;

private:
    /// Programmable positions can differ between even and odd columns.
    struct Row {
        Outline::Span even;
        Outline::Span odd;
    };

    int samples_;
    std::array<std::array<Row, tile_size>, max_samples> rows_{};
    Outline::Span outer_;  ///< Holds every span.
    Outline::Span inner_;  ///< Lies in every span.
};

}  // namespace samplescope
