// Explain against its time limit, and the other analyses across sizes.
#include "harness.h"

#include <samplescope/compare.h>
#include <samplescope/explain.h>
#include <samplescope/resolve.h>
#include <samplescope/scene.h>
#include <samplescope/statistics.h>

#include <fmt/format.h>

#include <tuple>

namespace samplescope::bench {
namespace {

constexpr double explain_limit_ms = 2000;

/// A whole-frame destination of the source's size, by default blank, with one call applied.
Resource resolved(const Resource& source, const ResolveRegion& call, std::optional<Resource> under = std::nullopt) {
    Resource result = under ? *std::move(under) : must(make_destination(source, {}));
    must(resolve_subresource_region(*make_cpu_backend(), result, source, call));
    return result;
}

/// Fails rather than time a wrong answer.
double explain_ms(const Resource& source, const Resource& result, Rule expected) {
    return median_ms(
        [&](int) {
            const Verdict verdict = must(explain(source, result)).main();
            if (verdict.rule.rule != expected) {
                throw std::runtime_error(
                    fmt::format("Expected {}, but got: {}", rule_name(expected), verdict.sentence));
            }
        },
        3);
}

void explain_pairs() {
    for (const Format format : {Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_float}) {
        const SceneOptions options{.width = 3840, .height = 2160, .format = format};
        const Resource other = resolved(must(render_scene("busy", options)), {});
        for (const std::string_view name : {"triangles", "noise"}) {
            const Resource source = must(render_scene(name, options));
            const auto report = [&](std::string_view what, const Resource& result, Rule expected) {
                report_under(fmt::format("explain 4K 4x {} {}, {}", format_name(format), name, what),
                             explain_ms(source, result, expected), explain_limit_ms);
            };
            const ResolveRegion region{
                .dst_point = {1500, 77}, .src_rect = Rect{301, 900, 1501, 1700}, .mode = ResolveMode::karis};
            report("average", resolved(source, {}), Rule::average);
            report("region over a frame", resolved(source, region, other), Rule::karis);
            report("unrelated", other, Rule::none);
        }
    }
}

/// Each row is set beside a plain RGBA8 average that reads as many bytes.
void time_analyses(std::string_view scene, const SceneOptions& options, double ms_per_byte) {
    const Resource source = must(render_scene(scene, options));
    const Resource average = resolved(source, {});
    const Resource first = resolved(source, {.mode = ResolveMode::sample0});
    const Rect all = source.info(0).bounds();
    const auto report = [&](std::string_view what, std::uint64_t bytes, const std::function<void(int)>& work) {
        report_within(
            fmt::format("{}x{} {} {} {}", options.width, options.height, scene, format_name(options.format), what),
            median_ms(work, options.width < 1000 ? 21 : 3), {"RGBA8 average", ms_per_byte * static_cast<double>(bytes)},
            0);
    };
    const std::uint64_t samples = plain_bytes(source.desc());
    const std::uint64_t picture = plain_bytes(average.desc());
    report("compare", 2 * picture, [&](int) { must(compare(average, first)); });
    report("difference", 2 * picture, [&](int) { must(difference(average, first)); });
    report("score", 2 * picture, [&](int) { must(score(average, first)); });
    report("statistics", samples, [&](int) { std::ignore = statistics(source, 0, all); });
    report("histogram", samples, [&](int) { std::ignore = histogram(source, 0, all); });
    if (source.info(0).layout.type == NumberType::floating) {
        report("anomalies", samples, [&](int) { std::ignore = find_anomalies(source, 0, all); });
    }
    if (scene != "noise") {
        report("explain", samples + picture, [&](int) { must(explain(source, average)); });
    }
}

double resolve_ms_per_byte(int width, int height) {
    const Resource source = must(render_scene("noise", {width, height, 4, Format::r8g8b8a8_unorm}));
    Resource result = must(make_destination(source, {}));
    const auto backend = make_cpu_backend();
    return median_ms([&](int) { must(resolve_subresource_region(*backend, result, source, {})); }) /
           static_cast<double>(plain_bytes(source.desc()));
}

void sweep() {
    for (const auto& [width, height] : {std::pair{256, 256}, {1920, 1080}, {7680, 4320}}) {
        const double ms_per_byte = resolve_ms_per_byte(width, height);
        for (const Format format : {Format::r8g8b8a8_unorm, Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_float}) {
            for (const std::string_view scene : {"triangles", "noise"}) {
                time_analyses(scene, {width, height, 4, format}, ms_per_byte);
            }
        }
    }
}

const Group explain_group("explain", explain_pairs);
const Group sweep_group("wide-analysis", sweep, false);

}  // namespace
}  // namespace samplescope::bench
