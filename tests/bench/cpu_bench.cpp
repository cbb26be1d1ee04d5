// The CPU back end beside the software drivers: a 3840x2160 4x average.
#include "harness.h"
#include "peers.h"
#include "platform/headless_context.h"
#include "rotation.h"

#include <samplescope/compression.h>

#include <fmt/format.h>
#include <glad/glad.h>

namespace samplescope::bench {
namespace {

struct Subject {
    std::string_view name;
    Format format;
    double floor_factor;
    double llvmpipe_factor;  ///< On noise.
};

constexpr Subject rgba8{"RGBA8", Format::r8g8b8a8_unorm, 1.3, 5};
constexpr auto other_colors = std::to_array<Subject>({
    {"sRGB8", Format::r8g8b8a8_unorm_srgb, 3, 1},
    {"RGB10A2", Format::r10g10b10a2_unorm, 1.3, 1},
    {"R11G11B10F", Format::r11g11b10_float, 3, 1},
    {"RGBA16F", Format::r16g16b16a16_float, 1.3, 3},
});
constexpr Subject depth{"D32F", Format::d32_float, 1.3, 1};

double our_ms(const Resource& src) {
    return Rotation(src, {}).median_ms(*make_cpu_backend());
}

std::optional<double> llvmpipe_ms(const Resource& src) {
    if (!gl_renderer().contains("llvmpipe")) {
        return std::nullopt;
    }
    const DriverSurface surface(src);
    return median_ms(
        [&](int) {
            surface.blit();
            glFinish();
        },
        7);
}

void report(const std::string& work, double ms, std::string_view peer, std::optional<double> peer_ms, double factor) {
    if (peer_ms) {
        report_faster(work, ms, {peer, *peer_ms}, factor);
    } else {
        report_skipped(work, fmt::format("{} is not there", peer));
    }
}

void measure(const Subject& subject) {
    const auto title = [&](std::string_view data) { return fmt::format("CPU, {}, {}", subject.name, data); };
    const Resource noise = input("noise", subject.format, 4);
    const std::optional<double> llvmpipe = llvmpipe_ms(noise);
    const bool is_color = subject.format != depth.format;
    const auto vulkan_ms = [&](std::string_view device) {
        return is_color ? vulkan_resolve_ms(device, subject.format, frame_width, frame_height) : std::nullopt;
    };
    // Mesa's Vulkan driver also calls its device llvmpipe. SwiftShader is fast for RGBA8 alone.
    const bool is_rgba8 = subject.format == rgba8.format;
    std::optional<double> best = vulkan_ms(is_rgba8 ? "SwiftShader" : "llvmpipe");
    std::string_view peer = is_rgba8 ? "SwiftShader" : "lavapipe";
    if (!is_rgba8 && llvmpipe && (!best || *llvmpipe < *best)) {
        best = llvmpipe;
        peer = "llvmpipe";
    }
    const double scene_ms = our_ms(input("triangles", subject.format, 4));
    report(title("scene"), scene_ms, peer, best, is_rgba8 ? 3 : is_color ? 15 : 1);
    report(title("busy frame"), our_ms(input("busy", subject.format, 4)), peer, best, 0);
    const double floor = memory_floor_ms(noise.info(0).row_bytes() * frame_height, 4);
    const double ours = our_ms(noise);
    if (peer != "llvmpipe") {
        report(title("noise"), ours, peer, best, 1);
    }
    report(title("noise"), ours, "llvmpipe", llvmpipe, subject.llvmpipe_factor);
    report_within(title("noise"), ours, {"read and write", floor}, subject.floor_factor);
    if (!is_color) {
        report_within(title("noise, min"), Rotation(noise, {.mode = ResolveMode::min}).median_ms(*make_cpu_backend()),
                      {"read and write", floor}, subject.floor_factor);
        report_within(title("scene"), scene_ms, {"read and write", floor}, subject.floor_factor);
    }
}

void small_rect_and_packing() {
    const Resource scene = input("triangles", rgba8.format, 4);
    const auto backend = make_cpu_backend();
    Resource dst = must(make_destination(scene, {}));
    must(resolve_subresource_region(*backend, dst, scene, {}));
    const double ms = median_ms(
        [&](int run) {
            const Point at{run * 397 % (frame_width - 64), run * 211 % (frame_height - 64)};
            must(resolve_subresource_region(*backend, dst, scene,
                                            {.dst_point = at, .src_rect = Rect{0, 0, 64, 64}.moved_to(at)}));
        },
        2001);
    report_under("CPU, RGBA8, a 64x64 rect of the scene", ms, 0.02);
    const Resource plain = plain_copy(scene);
    report_under("CPU, RGBA8, packing the scene (once)", median_ms([&](int) { must(compress(plain)); }), 0);
}

// `./run bench` names this group itself, in a process that has the software drivers.
const Group cpu_group(
    "cpu",
    [] {
        const auto context = must(app::HeadlessContext::create());
        measure(rgba8);
        small_rect_and_packing();
        for (const Subject& subject : other_colors) {
            measure(subject);
        }
        measure(depth);
    },
    false);

}  // namespace
}  // namespace samplescope::bench
