#include "scene/reference.h"

#include "base/check.h"
#include "base/steps.h"
#include "resource/limits.h"
#include "scene/stage.h"

namespace samplescope {
namespace {

/// Tonemapping each shaded pixel is the same as tonemapping each sample, and far less work.
void apply(const Tonemap& tonemap, Frame& frame) {
    frame.clear_color = tonemap(frame.clear_color);
    for (Batch& batch : frame.batches) {
        batch.shader = [&tonemap, shader = batch.shader](const Color& color) {
            return tonemap(shader ? shader(color) : color);
        };
    }
}

/// Sixteen passes of sixteen samples visit every position of a pixel's 16x16 grid.
Result<std::vector<Stage>> reference_passes(const Frame& frame, SceneOptions options) {
    options.samples = max_samples;
    options.memory_budget = no_budget;  // Its strips are drawn and thrown away.
    std::vector<Stage> passes;
    for (int row = 0; row < reference_samples / max_samples; ++row) {
        for (auto& pixel : options.positions.emplace().quad) {
            for (int column = 0; column < max_samples; ++column) {
                pixel[column] = {static_cast<std::int8_t>(column - 8), static_cast<std::int8_t>(row - 8)};
            }
        }
        auto pass =
            make_target(options).and_then([&](Resource target) { return Stage::prepare(frame, std::move(target)); });
        SAMPLESCOPE_CHECK(pass);
        passes.push_back(*std::move(pass));
    }
    return passes;
}

void add_samples(Canvas& canvas, std::span<Color> sums) {
    const PlaneShape& shape = canvas.planes.shape();
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        canvas.color->touch(tile);
    }
    for (int y = 0; y < shape.strip_rect(canvas.strip).height(); ++y) {
        const std::span<Color> row = sums.subspan(static_cast<std::size_t>(y) * shape.width, shape.width);
        for (int sample = 0; sample < shape.samples; ++sample) {
            const auto* colors = reinterpret_cast<const Color*>(canvas.color->row(sample, y));
            for (int x = 0; x < shape.width; ++x) {
                for (int c = 0; c < 4; ++c) {
                    row[x][c] += colors[x][c] / reference_samples;
                }
            }
        }
    }
}

}  // namespace

Result<Resource> draw_reference(Frame frame, int width, int height, const Tonemap& tonemap, const Progress& progress) {
    // The grid's positions average half a step above and left of the pixel's centre, so the picture follows.
    for (Batch& batch : frame.batches) {
        for (Triangle& triangle : batch.triangles) {
            for (Vertex& vertex : triangle.vertices) {
                vertex.x -= 1.0F / 32;
                vertex.y -= 1.0F / 32;
            }
        }
    }
    if (tonemap) {
        apply(tonemap, frame);
    }
    const SceneOptions options{.width = width, .height = height, .format = Format::r32g32b32a32_float};
    auto passes = reference_passes(frame, options);
    SAMPLESCOPE_CHECK(passes);
    const Rasteriser rasteriser(frame, {0, 0, width, height});
    const auto means = std::make_shared<std::vector<Color>>(static_cast<std::size_t>(width) * height);
    const auto draw_strip = [&](std::size_t strip) -> Result<void> {
        for (Stage& pass : *passes) {
            Canvas canvas(pass.planes(), static_cast<int>(strip));
            rasteriser.draw(canvas);
            add_samples(canvas, std::span(*means).subspan(strip * tile_size * width));
        }
        return {};
    };
    return for_each_step(tiles_over(height), draw_strip, progress)
        .and_then([&] { return Resource::create({options.format, width, height}); })
        .transform([&](Resource reference) {
            reference.borrow(0, std::as_bytes(std::span(*means)), means);
            return reference;
        });
}

}  // namespace samplescope
