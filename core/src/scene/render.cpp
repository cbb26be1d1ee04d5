#include "base/check.h"
#include "base/memory_guard.h"
#include "base/steps.h"
#include "base/text.h"
#include "scene/content/scenes.h"
#include "scene/reference.h"
#include "scene/stage.h"

#include <fmt/format.h>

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

Result<FrameMaker> find_scene(std::string_view name) {
    std::string names;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (normal_name(name) == scenes[i].name) {
            return frame_makers[i];
        }
        names += fmt::format("{}{}", i == 0 ? "" : ", ", scenes[i].name);
    }
    return fail(ErrorCode::invalid_argument, fmt::format("There is no scene \"{}\". The scenes are {}.", name, names));
}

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
        SAMPLESCOPE_CHECK(stage);
        const Progress overall = part_of(progress, static_cast<int>(i), static_cast<int>(frames.size()));
        SAMPLESCOPE_CHECK(draw_frame(frames[i], stage->planes(), stage->is_depth(), overall));
        target = std::move(*stage).target();
    }
    return target;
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
    return guard_memory([&] {
        return validate({Format::r32g32b32a32_float, width, height})
            .and_then([&] { return find_scene(name); })
            .and_then([&](FrameMaker make_frames) -> Result<Resource> {
                if (make_frames == nullptr) {
                    return fail(ErrorCode::unsupported, "Noise has no shapes, and so no supersampled reference.");
                }
                return draw_reference(std::move(make_frames(width, height).back()), width, height, tonemap, progress);
            });
    });
}

}  // namespace samplescope
