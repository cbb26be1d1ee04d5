#include "scene/rasteriser.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>

namespace samplescope {
namespace {

constexpr std::uint32_t whole_row = 0xFF;

std::uint32_t row_mask(std::uint64_t mask, int y) {
    return static_cast<std::uint32_t>(mask >> (y * tile_size)) & whole_row;
}

std::uint64_t pixels_of(const SampleMasks& masks) {
    return std::reduce(masks.begin(), masks.end(), std::uint64_t{0}, std::bit_or{});
}

/// Tests and writes the masked samples of one row of a tile, and returns those that passed. It has no
/// branches, so that it compiles to SIMD.
template <int bits>
std::uint32_t test_depth_row(std::byte* row, std::uint32_t mask, const std::array<std::uint32_t, tile_size>& codes,
                             DepthTest test) {
    using Stored = std::conditional_t<bits == 16, std::uint16_t, std::uint32_t>;
    using Compared = std::conditional_t<bits == 32, float, std::int32_t>;
    constexpr auto depth_bits = static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1);
    constexpr std::array<std::uint32_t, tile_size> column_bits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto all_if = [](bool truth) { return 0U - static_cast<std::uint32_t>(truth); };

    std::array<Stored, tile_size> stored;
    std::memcpy(stored.data(), row, sizeof stored);
    std::uint32_t passed = 0;
    for (int x = 0; x < tile_size; ++x) {
        const auto drawn = std::bit_cast<Compared>(codes[x]);
        const auto held = std::bit_cast<Compared>(stored[x] & depth_bits);
        const std::uint32_t passes =
            all_if((mask & column_bits[x]) != 0) &
            (all_if(test == DepthTest::always) | (all_if(test == DepthTest::less) & all_if(drawn < held)) |
             (all_if(test == DepthTest::greater) & all_if(drawn > held)));
        stored[x] = static_cast<Stored>((codes[x] & passes) | (stored[x] & ~passes));
        passed |= passes & column_bits[x];
    }
    std::memcpy(row, stored.data(), sizeof stored);
    return passed;
}

/// Leaves in `masks` the samples that passed.
template <int bits>
void test_depth(const StripPainter& painter, const PlaneShape& shape, int tile, const DepthPlane& plane, DepthTest test,
                SampleMasks& masks) {
    const std::size_t start = shape.bytes_of(tile * tile_size);
    for (int sample = 0; sample < shape.samples; ++sample) {
        const std::uint64_t covered = std::exchange(masks[sample], 0);
        for (int first_row = 0; first_row < 2 && covered != 0; ++first_row) {
            std::array<float, tile_size> xs;
            std::array<float, tile_size> ys;
            for (int x = 0; x < tile_size; ++x) {
                const SampleOffset offset = shape.positions.at({x, first_row}, sample);
                xs[x] = tile_coordinate(x, offset.x);
                ys[x] = tile_coordinate(0, offset.y);
            }
            for (int y = first_row; y < tile_size; y += 2) {
                if (row_mask(covered, y) == 0) {
                    continue;
                }
                std::array<std::uint32_t, tile_size> codes;
                for (int x = 0; x < tile_size; ++x) {
                    codes[x] = depth_code(plane, xs[x], ys[x] + static_cast<float>(y), bits);
                }
                const std::uint64_t passed =
                    test_depth_row<bits>(painter.row(sample, y) + start, row_mask(covered, y), codes, test);
                masks[sample] |= passed << (y * tile_size);
            }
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

auto texel_writer(int bytes) {
    switch (bytes) {
        case 1: return &write_texels<1>;
        case 2: return &write_texels<2>;
        case 4: return &write_texels<4>;
        case 8: return &write_texels<8>;
        case 12: return &write_texels<12>;
        default: return &write_texels<sizeof(Texel)>;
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
        const PlaneShape& shape = canvas.planes.depth->shape();
        const DepthPlane plane{.z0 = primitive.depth.at(corner.x, corner.y),
                               .dzdx = static_cast<float>(primitive.depth.per_x),
                               .dzdy = static_cast<float>(primitive.depth.per_y)};
        canvas.depth->touch(tile);
        depth_tester(shape.layout.bits[0])(*canvas.depth, shape, tile, plane, depth_test_, masks);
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
        texel_writer(layout.bytes)(*canvas.color, samples, tile, texels.data(), masks);
    }
    if (canvas.stencil) {
        std::fill_n(texels.begin(), tile_pixels, std::byte{primitive.stencil});
        canvas.stencil->touch(tile);
        write_texels<1>(*canvas.stencil, samples, tile, texels.data(), masks);
    }
}

Result<void> for_each_strip(int strip_count, const Progress& progress, const std::function<void(int)>& work) {
    std::atomic<int> done = 0;
    std::atomic<bool> cancelled = false;
    tbb::parallel_for(0, strip_count, [&](int strip) {
        if (cancelled) {
            return;
        }
        work(strip);
        if (progress && !progress(static_cast<double>(++done) / strip_count)) {
            cancelled = true;
        }
    });
    if (cancelled) {
        return fail(ErrorCode::cancelled, "Drawing was cancelled.");
    }
    return {};
}

Result<void> draw_frame(const Frame& frame, const Attachments& planes, bool keep_depth, const Progress& progress) {
    const Rasteriser rasteriser(frame, planes.shape().bounds());
    return for_each_strip(planes.shape().strip_count(), progress, [&](int strip) {
        if (!rasteriser.reaches(strip)) {
            return;
        }
        Canvas canvas(planes, strip);
        rasteriser.draw(canvas);
        if (!keep_depth) {
            canvas.depth.reset();
        }
        for (auto* painter : {&canvas.color, &canvas.depth, &canvas.stencil}) {
            if (*painter) {
                std::move(**painter).commit();
            }
        }
    });
}

}  // namespace samplescope
