#include "resource/memory_guard.h"
#include "scene/rasteriser.h"
#include "scene/scenes.h"

#include <samplescope/compression.h>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>

namespace samplescope {
namespace {

constexpr std::array scenes{
    SceneInfo{default_scene,
              "A bridge at sunset: thin cables, an HDR sun and solids that cross, over an earlier frame"},
    SceneInfo{"triangles", "2,000 shaded triangles; about 4% of pixels lie on edges at 3840x2160"},
    SceneInfo{"busy", "Small triangles; about a fifth of pixels lie on edges"},
    SceneInfo{"noise", "Every sample differs, so nothing compresses"},
};

using FrameMaker = std::vector<Frame> (*)(int width, int height);

/// In the order of `scenes`. Noise is not made of triangles.
constexpr std::array<FrameMaker, scenes.size()> frame_makers{showcase_frames, triangles_frames, busy_frames, nullptr};

/// For targets whose strips are drawn and thrown away, and so take no memory.
constexpr std::uint64_t no_budget = std::numeric_limits<std::uint64_t>::max();

Result<FrameMaker> find_scene(std::string_view name) {
    std::string names;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        const auto lower = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
        if (std::ranges::equal(name, scenes[i].name, {}, lower)) {
            return frame_makers[i];
        }
        names += fmt::format("{}{}", i == 0 ? "" : ", ", scenes[i].name);
    }
    return fail(ErrorCode::invalid_argument, fmt::format("There is no scene \"{}\". The scenes are {}.", name, names));
}

Result<Resource> make_target(const SceneOptions& options) {
    const bool is_color = format_info(options.format).kind == FormatKind::color;
    auto target = Resource::create({.format = options.format,
                                    .width = options.width,
                                    .height = options.height,
                                    .samples = options.samples,
                                    .bind = is_color ? Bind::render_target : Bind::depth_stencil,
                                    .no_compression = options.no_compression},
                                   options.memory_budget);
    if (target && options.positions) {
        target->set_positions(*options.positions);
    }
    return target;
}

/// Clears colour to the frame's own, depth to 1 and stencil to 0.
Result<void> clear_for(const Frame& frame, Resource& target) {
    for (int subresource = 0; subresource < target.subresource_count(); ++subresource) {
        const SubresourceInfo info = target.info(subresource);
        Value value{info.aspect == Aspect::depth ? 1.0 : 0.0};
        if (info.aspect == Aspect::color) {
            std::ranges::copy(frame.clear_color, value.begin());
        }
        if (auto cleared = clear(target, subresource, encode_texel(info.layout, value)); !cleared) {
            return cleared;
        }
    }
    return {};
}

/// A cleared target, with the depth buffer that its frame needs if it is a colour target.
class Stage {
public:
    [[nodiscard]] static Result<Stage> prepare(const Frame& frame, Resource target) {
        Stage stage(std::move(target));
        if (auto cleared = clear_for(frame, stage.target_); !cleared) {
            return std::unexpected(cleared.error());
        }
        if (stage.is_depth() || frame.depth_test == DepthTest::always) {
            return stage;
        }
        const ResourceDesc& desc = stage.target_.desc();
        return make_target({.width = desc.width,
                            .height = desc.height,
                            .samples = desc.samples,
                            .format = Format::d32_float,
                            .positions = stage.target_.positions(),
                            .memory_budget = no_budget})
            .and_then([&](Resource depth) { return clear_for(frame, stage.depth_.emplace(std::move(depth))); })
            .transform([&] { return std::move(stage); });
    }

    [[nodiscard]] bool is_depth() const { return target_.info(0).aspect == Aspect::depth; }

    [[nodiscard]] Attachments planes() {
        if (is_depth()) {
            return {.depth = &target_.plane(0),
                    .stencil = target_.subresource_count() > 1 ? &target_.plane(1) : nullptr};
        }
        return {.color = &target_.plane(0), .depth = depth_ ? &depth_->plane(0) : nullptr};
    }

    [[nodiscard]] Resource target() && { return std::move(target_); }

private:
    explicit Stage(Resource target) : target_(std::move(target)) {}

    Resource target_;
    std::optional<Resource> depth_;
};

void color_by_object(Frame& frame) {
    frame.clear_color = {0, 0, 0, 1};
    for (Batch& batch : frame.batches) {
        batch.shader = {};
        for (Triangle& triangle : batch.triangles) {
            const float number = triangle.stencil;
            for (Vertex& vertex : triangle.vertices) {
                vertex.color = {number, number, number, 1};
            }
        }
    }
}

Result<Resource> draw_scene(FrameMaker make_frames, Resource target, const Progress& progress) {
    if (make_frames == nullptr) {
        fill_with_noise(target);
        return target;
    }
    std::vector<Frame> frames = make_frames(target.desc().width, target.desc().height);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (target.info(0).layout.is_integer()) {
            color_by_object(frames[i]);
        }
        auto stage = Stage::prepare(frames[i], std::move(target));
        if (!stage) {
            return std::unexpected(stage.error());
        }
        const auto overall = [&](double done) {
            return !progress || progress((static_cast<double>(i) + done) / static_cast<double>(frames.size()));
        };
        if (auto drawn = draw_frame(frames[i], stage->planes(), stage->is_depth(), overall); !drawn) {
            return std::unexpected(drawn.error());
        }
        target = std::move(*stage).target();
    }
    return target;
}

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
    options.memory_budget = no_budget;
    std::vector<Stage> passes;
    for (int row = 0; row < reference_samples / max_samples; ++row) {
        for (auto& pixel : options.positions.emplace().quad) {
            for (int column = 0; column < max_samples; ++column) {
                pixel[column] = {static_cast<std::int8_t>(column - 8), static_cast<std::int8_t>(row - 8)};
            }
        }
        auto pass =
            make_target(options).and_then([&](Resource target) { return Stage::prepare(frame, std::move(target)); });
        if (!pass) {
            return std::unexpected(pass.error());
        }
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

Result<Resource> draw_reference(Frame frame, const SceneOptions& options, const Tonemap& tonemap,
                                const Progress& progress) {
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
    auto passes = reference_passes(frame, options);
    if (!passes) {
        return std::unexpected(passes.error());
    }
    const Rasteriser rasteriser(frame, {0, 0, options.width, options.height});
    const auto means = std::make_shared<std::vector<Color>>(static_cast<std::size_t>(options.width) * options.height);
    const auto draw_strip = [&](int strip) {
        for (Stage& pass : *passes) {
            Canvas canvas(pass.planes(), strip);
            rasteriser.draw(canvas);
            add_samples(canvas, std::span(*means).subspan(static_cast<std::size_t>(strip) * tile_size * options.width));
        }
    };
    return for_each_strip(tiles_over(options.height), progress, draw_strip)
        .and_then([&] { return Resource::create({options.format, options.width, options.height}); })
        .transform([&](Resource reference) {
            reference.borrow(0, std::as_bytes(std::span(*means)), means);
            return reference;
        });
}

}  // namespace

std::span<const SceneInfo> all_scenes() {
    return scenes;
}

Result<Resource> render_scene(std::string_view name, const SceneOptions& options, const Progress& progress) {
    return guard_memory([&] {
        return find_scene(name).and_then([&](FrameMaker make_frames) {
            return make_target(options).and_then(
                [&](Resource target) { return draw_scene(make_frames, std::move(target), progress); });
        });
    });
}

Result<Resource> render_reference(std::string_view name, int width, int height, const Tonemap& tonemap,
                                  const Progress& progress) {
    const SceneOptions options{.width = width, .height = height, .format = Format::r32g32b32a32_float};
    return guard_memory([&] {
        return validate({options.format, width, height})
            .and_then([&] { return find_scene(name); })
            .and_then([&](FrameMaker make_frames) -> Result<Resource> {
                if (make_frames == nullptr) {
                    return fail(ErrorCode::unsupported, "Noise has no shapes, and so no supersampled reference.");
                }
                return draw_reference(std::move(make_frames(width, height).back()), options, tonemap, progress);
            });
    });
}

}  // namespace samplescope
