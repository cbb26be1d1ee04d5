#include "scene/raster/coverage.h"

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

constexpr std::int64_t subpixels = 256;
constexpr std::int64_t offset_step = subpixels / 16;
/// Keeps every product of two coordinates within 64 bits.
constexpr float max_coordinate = 1 << 20;

/// `divisor` is positive.
std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
    return (value / divisor) - static_cast<int>(value % divisor < 0);
}

std::uint64_t row_bits(Outline::Span span, int tile_left) {
    const auto below = [&](int x) { return (1U << std::clamp(x - tile_left, 0, tile_size)) - 1; };
    return below(span.right) & ~below(span.left);
}

}  // namespace

std::optional<Outline> Outline::of(const Triangle& triangle, const Rect& target) {
    Outline outline;
    auto& x = outline.x_;
    auto& y = outline.y_;
    for (int i = 0; i < 3; ++i) {
        const Vertex& vertex = triangle.vertices[i];
        const bool in_range = std::abs(vertex.x) <= max_coordinate && std::abs(vertex.y) <= max_coordinate;
        if (!in_range) {
            return std::nullopt;
        }
        x[i] = std::llrint(vertex.x * subpixels);
        y[i] = std::llrint(vertex.y * subpixels);
    }
    outline.twice_area_ = ((x[1] - x[0]) * (y[2] - y[0])) - ((x[2] - x[0]) * (y[1] - y[0]));

    // A sample can lie on any border of its pixel.
    const auto first = [](const auto& v) { return static_cast<int>(floor_divide(std::ranges::min(v) - 1, subpixels)); };
    const auto end = [](const auto& v) { return static_cast<int>(floor_divide(std::ranges::max(v), subpixels)) + 1; };
    outline.bounds_ = target.intersection({first(x), first(y), end(x), end(y)});
    if (outline.twice_area_ == 0 || outline.bounds_.empty()) {
        return std::nullopt;
    }

    const int winding = outline.twice_area_ > 0 ? 1 : -1;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const std::int64_t a = winding * (y[from] - y[to]);
        const std::int64_t b = winding * (x[to] - x[from]);
        const bool top_or_left = a > 0 || (a == 0 && b > 0);
        outline.edges_[from] = {a, b, -(a * x[from]) - (b * y[from]) - (top_or_left ? 0 : 1)};
    }
    return outline;
}

Outline::Span Outline::span(int y, SampleOffset offset) const {
    const std::int64_t sample_x = (subpixels / 2) + (offset.x * offset_step);
    const std::int64_t sample_y = (y * subpixels) + (subpixels / 2) + (offset.y * offset_step);
    std::int64_t left = bounds_.left;
    std::int64_t right = bounds_.right;
    for (const Edge& edge : edges_) {
        const std::int64_t at_column_0 = (edge.a * sample_x) + (edge.b * sample_y) + edge.c;
        if (edge.a > 0) {
            left = std::max(left, -floor_divide(at_column_0, edge.a * subpixels));
        } else if (edge.a < 0) {
            right = std::min(right, floor_divide(at_column_0, -edge.a * subpixels) + 1);
        } else if (at_column_0 < 0) {
            return {};
        }
    }
    return left < right ? Span{static_cast<int>(left), static_cast<int>(right)} : Span{};
}

Gradient Outline::gradient(const std::array<float, 3>& values) const {
    if (values[0] == values[1] && values[0] == values[2]) {
        return {.origin = values[0]};  // An infinity stays one.
    }
    const double rise_1 = static_cast<double>(values[1]) - values[0];
    const double rise_2 = static_cast<double>(values[2]) - values[0];
    const auto run = [](const auto& v, int i) { return static_cast<double>(v[i] - v[0]); };
    const auto area = static_cast<double>(twice_area_);
    const double per_x = ((rise_1 * run(y_, 2)) - (rise_2 * run(y_, 1))) / area;
    const double per_y = ((rise_2 * run(x_, 1)) - (rise_1 * run(x_, 2))) / area;
    return {.origin = values[0] - (per_x * static_cast<double>(x_[0])) - (per_y * static_cast<double>(y_[0])),
            .per_x = per_x * subpixels,
            .per_y = per_y * subpixels};
}

StripCoverage::StripCoverage(const Outline& outline, const PlaneShape& shape, int strip)
    : samples_(shape.samples), outer_{shape.width, 0}, inner_{0, shape.width} {
    const Rect area = outline.bounds().intersection(shape.strip_rect(strip));
    if (area.height() < tile_size) {
        inner_ = {};
    }
    for (int sample = 0; sample < samples_; ++sample) {
        for (int y = area.top; y < area.bottom; ++y) {
            const SampleOffset even = shape.positions.at({0, y}, sample);
            const SampleOffset odd = shape.positions.at({1, y}, sample);
            Row& row = rows_[sample][y % tile_size];
            row.even = outline.span(y, even);
            row.odd = odd == even ? row.even : outline.span(y, odd);
            for (const Outline::Span span : {row.even, row.odd}) {
                inner_ = {std::max(inner_.left, span.left), std::min(inner_.right, span.right)};
                if (span.left < span.right) {
                    outer_ = {std::min(outer_.left, span.left), std::max(outer_.right, span.right)};
                }
            }
        }
    }
}

SampleMasks StripCoverage::masks(int tile) const {
    constexpr std::uint64_t even_columns = 0x55;
    const int left = tile * tile_size;
    SampleMasks masks{};
    if (left >= inner_.left && left + tile_size <= inner_.right) {
        std::fill_n(masks.begin(), samples_, ~std::uint64_t{0});
        return masks;
    }
    for (int sample = 0; sample < samples_; ++sample) {
        for (int y = 0; y < tile_size; ++y) {
            const Row& row = rows_[sample][y];
            const auto bits = (row_bits(row.even, left) & even_columns) | (row_bits(row.odd, left) & ~even_columns);
            masks[sample] |= bits << (y * tile_size);
        }
    }
    return masks;
}

}  // namespace samplescope
