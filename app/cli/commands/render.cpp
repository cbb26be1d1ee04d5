#include "cli/surfaces.h"
#include "model/text/typed_values.h"

#include <samplescope/scene.h>

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app::cli {
namespace {

SamplePositions chosen_positions(const Arguments& arguments, int samples) {
    const std::optional<Pattern> pattern = chosen_pattern(arguments);
    if (!arguments.has("--offsets")) {
        return positions_of(pattern.value_or(Pattern::standard), samples);
    }
    if (pattern) {
        throw Refusal("--offsets and --positions both place the samples. Give one of them.");
    }
    if (const std::string name = plain_name(arguments.text("--offsets")); name == "centre" || name == "center") {
        return positions_of(Pattern::centre, samples);
    }
    const std::vector<Point> points = *arguments.get("--offsets", parse_points);
    std::vector<SampleOffset> offsets;
    for (const auto [x, y] : points) {
        if (std::min(x, y) < -8 || std::max(x, y) > 7) {
            throw Refusal(fmt::format("--offsets: {},{} lies outside the pixel. Give sixteenths from -8 to 7.", x, y));
        }
        offsets.push_back({static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)});
    }
    return require(SamplePositions::programmable(samples, offsets));
}

Report run(const Arguments& arguments) {
    const LoadOptions common = load_options(arguments);
    SceneOptions options{.memory_budget = common.memory_budget};
    const Size size = arguments.get("--size", parse_size).value_or(Size{options.width, options.height});
    options.width = size.width;
    options.height = size.height;
    options.samples = common.samples.value_or(options.samples);
    options.format = arguments.get("--format", parse_format).value_or(options.format);
    require(validate({options.format, options.width, options.height, options.samples}, options.memory_budget));
    options.positions = chosen_positions(arguments, options.samples);
    const auto output = arguments.path("--output");
    check_output(output, {});

    const std::string scene = arguments.has("SCENE") ? plain_name(arguments.text("SCENE")) : std::string(default_scene);
    const Resource resource = require(render_scene(scene, options));
    Report report;
    save_surface(resource, output, report.warnings);
    report_output(report, output, resource);
    report.json.emplace_back("scene", scene);
    return report;
}

std::string details() {
    std::string text =
        "The default is 4 samples. A depth format gives the scene's depth; stencil and integer formats hold\n"
        "the number of each object. Only .surface files keep the compression state.\n\nSCENES:";
    for (const SceneInfo& scene : all_scenes()) {
        text += fmt::format("\n  {:<11} {}", scene.name, scene.summary);
    }
    return text;
}

}  // namespace

Command render_command() {
    return {
        .name = "render",
        .summary = "Draw a built-in scene into a compressed surface",
        .details = details(),
        .parameters = {{.name = "SCENE", .help = "One of the scenes below (default showcase)"},
                       output_parameter(),
                       {"--size", "WxH", "In pixels (default 1280x720)"},
                       {"--format", "NAME", "A DXGI format (default R16G16B16A16_FLOAT)"},
                       {"--offsets", "X,Y,...|centre", "Sample positions in sixteenths, for one pixel or a 2x2 quad"}},
        .run = run};
}

}  // namespace samplescope::app::cli
