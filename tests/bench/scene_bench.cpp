#include "harness.h"

#include <samplescope/scene.h>

#include <fmt/format.h>

namespace samplescope::bench {
namespace {

void time_scene(std::string_view scene, const SceneOptions& options) {
    report_under(fmt::format("Draw {}, {}x{} {}x {}", scene, options.width, options.height, options.samples,
                             format_name(options.format)),
                 median_ms([&](int) { must(render_scene(scene, options)); }, 5), 0);
}

void scenes() {
    time_scene("showcase", {});
    time_scene("showcase", {3840, 2160, 8, Format::r16g16b16a16_float});
    time_scene("showcase", {3840, 2160, 8, Format::d32_float});
    report_under("Supersampled reference of showcase, 1280x720",
                 median_ms([](int) { must(render_reference("showcase", 1280, 720)); }, 3), 0);
}

void wide_scenes() {
    for (const SceneInfo& scene : all_scenes()) {
        for (const auto& [width, height] : {std::pair{256, 256}, {1920, 1080}, {7680, 4320}}) {
            for (const Format format : {Format::r8g8b8a8_unorm, Format::d24_unorm_s8_uint}) {
                time_scene(scene.name, {width, height, 4, format});
            }
        }
    }
}

const Group scenes_group("scenes", scenes);
const Group wide_scenes_group("wide-scenes", wide_scenes, false);

}  // namespace
}  // namespace samplescope::bench
