#include "scene/raster/rasteriser.h"

#include "base/steps.h"
#include "base/texel_size.h"

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace samplescope {
namespace {

constexpr std::uint32_t whole_row = 0xFF;

std::uint32_t row_mask(std::uint64_t mask, int y) {
    return static_cast<std::uint32_t>(mask >> (y * tile_size)) & whole_row;
}

std::uint64_t pixels_of(const SampleMasks& masks) {
    return std::reduce(masks.begin(), masks.end(), std::uint64_t{0}, std::bit_or{});
}

/// A bit for each of half a tile's pixels.
constexpr auto pixel_bits = [] {
    std::array<std::uint32_t, tile_pixels / 2> bits{};
    for (std::size_t i = 0; i < bits.size(); ++i) {
        bits[i] = 1U << i;
    }
    return bits;
}();

/// Tests and writes one sample of the masked pixels among 32, and returns those that passed. It has no
/// branches, so that it compiles to SIMD.
template <int bits, class Stored>
std::uint32_t test_depths(Stored* stored, std::uint32_t mask, DepthPlane plane, const float* x, const float* y,
                          DepthTest test) {
    using Compared = std::conditional_t<bits == 32, float, std::int32_t>;
    constexpr auto depth_bits = static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1);
    const auto all_if = [](bool truth) { return 0U - static_cast<std::uint32_t>(truth); };
    const std::uint32_t always = all_if(test == DepthTest::always);
    const std::uint32_t less = all_if(test == DepthTest::less);
    std::uint32_t passed = 0;
    for (std::size_t i = 0; i < pixel_bits.size(); ++i) {
        const std::uint32_t code = depth_code(plane, x[i], y[i], bits);
        const auto drawn = std::bit_cast<Compared>(code);
        const auto held = std::bit_cast<Compared>(stored[i] & depth_bits);
        const std::uint32_t passes = all_if((mask & pixel_bits[i]) != 0) &
                                     (always | (less & all_if(drawn < held)) | (~less & all_if(drawn > held)));
        stored[i] = static_cast<Stored>((code & passes) | (stored[i] & ~passes));
        passed |= passes & pixel_bits[i];
    }
    return passed;
}

/// Leaves in `masks` the samples that passed.
template <int bits>
void test_depth(const Canvas& canvas, int tile, const DepthPlane& plane, DepthTest test, SampleMasks& masks) {
    constexpr int rows = tile_size / 2;
    std::array<std::conditional_t<bits == 16, std::uint16_t, std::uint32_t>, pixel_bits.size()> stored;
    constexpr std::size_t row_bytes = sizeof stored / rows;
    for (int sample = 0; sample < std::ssize(canvas.grids); ++sample) {
        const TileGrid& grid = canvas.grids[sample];
        const std::uint64_t covered = std::exchange(masks[sample], 0);
        for (const int top : {0, rows}) {
            const int first = top * tile_size;
            const auto mask = static_cast<std::uint32_t>(covered >> first);
            if (mask == 0) {
                continue;
            }
            const auto row = [&](int y) { return canvas.depth->row(sample, top + y) + (tile * row_bytes); };
            for (int y = 0; y < rows; ++y) {
                std::memcpy(&stored[y * tile_size], row(y), row_bytes);
            }
            const std::uint64_t passed =
                test_depths<bits>(stored.data(), mask, plane, &grid.x[first], &grid.y[first], test);
            for (int y = 0; y < rows; ++y) {
                std::memcpy(row(y), &stored[y * tile_size], row_bytes);
            }
            masks[sample] |= passed << first;
        }
    }
}

/// Copies a texel for each pixel of a tile to its masked samples.
template <std::size_t bytes>
void write_texels(const StripPainter& painter, int samples, int tile, const std::byte* texels,
                  const SampleMasks& masks) {
    constexpr std::size_t row_bytes = tile_size * bytes;
    for (int sample = 0; sample < samples; ++sample) {
        for (int y = 0; y < tile_size; ++y) {
            std::uint32_t mask = row_mask(masks[sample], y);
            if (mask == 0) {
                continue;
            }
            std::byte* to = painter.row(sample, y) + (tile * row_bytes);
            const std::byte* from = texels + (y * row_bytes);
            if (mask == whole_row) {
                std::memcpy(to, from, row_bytes);
                continue;
            }
            for (; mask != 0; mask &= mask - 1) {
                const std::size_t at = std::countr_zero(mask) * bytes;
                std::memcpy(to + at, from + at, bytes);
            }
        }
    }
}

auto depth_tester(int bits) {
    switch (bits) {
        case 16: return &test_depth<16>;
        case 24: return &test_depth<24>;
        default: return &test_depth<32>;
    }
}

std::array<Color, tile_pixels> shade(const std::array<Gradient, 4>& gradients, const Shader& shader, Point corner,
                                     std::uint64_t pixels) {
    Color first;
    Color per_x;
    Color per_y;
    for (int c = 0; c < 4; ++c) {
        first[c] = gradients[c].at(corner.x + 0.5, corner.y + 0.5);
        per_x[c] = static_cast<float>(gradients[c].per_x);
        per_y[c] = static_cast<float>(gradients[c].per_y);
    }
    std::array<Color, tile_pixels> colors;
    for (int y = 0; y < tile_size; ++y) {
        for (int x = 0; x < tile_size; ++x) {
            for (int c = 0; c < 4; ++c) {
                colors[(y * tile_size) + x][c] =
                    first[c] + (per_y[c] * static_cast<float>(y)) + (per_x[c] * static_cast<float>(x));
            }
        }
    }
    for (; shader && pixels != 0; pixels &= pixels - 1) {
        Color& color = colors[std::countr_zero(pixels)];
        color = shader(color);
    }
    return colors;
}

}  // namespace

Canvas::Canvas(const Attachments& attachments, int strip_index) : planes(attachments), strip(strip_index) {
    for (auto [plane, painter] :
         {std::pair{planes.color, &color}, {planes.depth, &depth}, {planes.stencil, &stencil}}) {
        if (plane != nullptr) {
            painter->emplace(*plane, strip);
        }
    }
    for (int sample = 0; depth && sample < planes.shape().samples; ++sample) {
        grids.emplace_back(planes.shape().positions, sample);
    }
}

Rasteriser::Rasteriser(const Frame& frame, const Rect& target)
    : depth_test_(frame.depth_test), bins_(tiles_over(target.bottom)) {
    for (const Batch& batch : frame.batches) {
        for (const Triangle& triangle : batch.triangles) {
            const auto outline = Outline::of(triangle, target);
            if (!outline) {
                continue;
            }
            for (int strip = outline->bounds().top / tile_size; strip < tiles_over(outline->bounds().bottom); ++strip) {
                bins_[strip].push_back(static_cast<std::uint32_t>(primitives_.size()));
            }
            const auto& [a, b, c] = triangle.vertices;
            const auto channel = [&](int i) { return outline->gradient({a.color[i], b.color[i], c.color[i]}); };
            primitives_.push_back({.outline = *outline,
                                   .depth = outline->gradient({a.z, b.z, c.z}),
                                   .color = {channel(0), channel(1), channel(2), channel(3)},
                                   .stencil = triangle.stencil,
                                   .shader = &batch.shader});
        }
    }
}

void Rasteriser::draw(Canvas& canvas) const {
    for (const std::uint32_t index : bins_[canvas.strip]) {
        const Primitive& primitive = primitives_[index];
        const StripCoverage coverage(primitive.outline, canvas.planes.shape(), canvas.strip);
        for (int tile = coverage.first_tile(); tile < coverage.end_tile(); ++tile) {
            draw_tile(canvas, primitive, tile, coverage.masks(tile));
        }
    }
}

void Rasteriser::draw_tile(Canvas& canvas, const Primitive& primitive, int tile, SampleMasks masks) const {
    const Point corner{tile * tile_size, canvas.strip * tile_size};
    if (canvas.depth && pixels_of(masks) != 0) {
        const DepthPlane plane{.z0 = primitive.depth.at(corner.x, corner.y),
                               .dzdx = static_cast<float>(primitive.depth.per_x),
                               .dzdy = static_cast<float>(primitive.depth.per_y)};
        canvas.depth->touch(tile);
        depth_tester(canvas.planes.depth->shape().layout.bits[0])(canvas, tile, plane, depth_test_, masks);
        if (pixels_of(masks) != 0) {
            canvas.depth->offer(tile, plane);
        }
    }
    const std::uint64_t pixels = pixels_of(masks);
    if (pixels == 0) {
        return;
    }

    const int samples = canvas.planes.shape().samples;
    std::array<std::byte, tile_pixels * sizeof(Texel)> texels;
    if (canvas.color) {
        const TexelLayout& layout = canvas.planes.color->shape().layout;
        encode_row(layout, shade(primitive.color, *primitive.shader, corner, pixels), texels.data());
        canvas.color->touch(tile);
        with_texel_type(layout.bytes, [&](auto texel) {
            write_texels<sizeof texel>(*canvas.color, samples, tile, texels.data(), masks);
        });
    }
    if (canvas.stencil) {
        std::fill_n(texels.begin(), tile_pixels, std::byte{primitive.stencil});
        canvas.stencil->touch(tile);
        write_texels<1>(*canvas.stencil, samples, tile, texels.data(), masks);
    }
}

Result<void> draw_frame(const Frame& frame, const Attachments& planes, bool keep_depth, const Progress& progress) {
    const Rasteriser rasteriser(frame, planes.shape().bounds());
    const auto draw_strip = [&](std::size_t strip) -> Result<void> {
        if (!rasteriser.reaches(static_cast<int>(strip))) {
            return {};
        }
        Canvas canvas(planes, static_cast<int>(strip));
        rasteriser.draw(canvas);
        if (!keep_depth) {
            canvas.depth.reset();
        }
        for (auto* painter : {&canvas.color, &canvas.depth, &canvas.stencil}) {
            if (*painter) {
                std::move(**painter).commit();
            }
        }
        return {};
    };
    return for_each_step(planes.shape().strip_count(), draw_strip, progress);
}

}  // namespace samplescope
