// Every format, mode and flag at three sizes. Each row is set beside a plain RGBA8 average of as many
// bytes, so that a slow path stands out.
#include "harness.h"
#include "platform/headless_context.h"
#include "rotation.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>

#include <fmt/format.h>
#include <hwy/targets.h>

#include <set>

namespace samplescope::bench {
namespace {

constexpr auto sizes = std::to_array<Point>({{256, 256}, {1920, 1080}, {7680, 4320}});

class Sweep {
public:
    Sweep(Backend& backend, Point size) : backend_(backend), size_(size) {
        const Resource src = make("noise", Format::r8g8b8a8_unorm);
        ms_per_byte_ = resolve_ms(src, {}) / static_cast<double>(plain_bytes(src.desc()));
    }

    /// Formats that differ only in how their channels are named, or in their number, share a kernel.
    void formats() {
        std::set<std::tuple<NumberType, int, int>> seen;
        for (const FormatInfo& info : all_formats()) {
            if (info.is_typeless() || info.kind > FormatKind::depth_stencil ||
                !seen.emplace(info.layout.type, info.layout.bits[0], info.layout.bytes).second) {
                continue;
            }
            for (const std::string_view scene : {"noise", "triangles"}) {
                const Resource src = make(scene, info.format);
                for (const ResolveMode mode : {ResolveMode::average, ResolveMode::min, ResolveMode::max}) {
                    if (mode != ResolveMode::average || !info.layout.is_integer()) {
                        row(fmt::format("{} {} {}", scene, info.name, find_mode(mode)->name), src,
                            resolve_ms(src, {.mode = mode}));
                    }
                }
            }
        }
    }

    void modes() {
        for (const Format format : {Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_float}) {
            const Resource src = make("triangles", format);
            for (const ModeInfo& mode : all_modes()) {
                row(fmt::format("{} {}", format_name(format), mode.name), src, resolve_ms(src, {.mode = mode.mode}));
            }
        }
    }

    void compression() {
        using enum DecompressFlags;
        for (const Format format : {Format::r8g8b8a8_unorm, Format::r16g16b16a16_float, Format::d32_float_s8x24_uint}) {
            const Resource src = make("triangles", format);
            const Resource plain = plain_copy(src);
            row(format_name(format) + " compress", src, median_ms([&](int) { must(compress(plain)); }, runs));
            row(format_name(format) + " as in memory", src, median_ms([&](int) { must(as_in_memory(src)); }, runs));
            for (const DecompressFlags flag : {DecompressFlags::clear, fmask, expand_color, depth, stencil}) {
                if (has(get_resource_compression(src), flag)) {
                    row(fmt::format("{} decompress {}", format_name(format), flag_names(flag)[0]), src,
                        median_ms(
                            [&](int) {
                                Resource copy = src;
                                must(decompress_resource(backend_, copy, copy, {.flags = flag}));
                            },
                            runs));
                }
            }
        }
    }

private:
    static constexpr int runs = 5;

    [[nodiscard]] Resource make(std::string_view scene, Format format) const {
        return input(scene, format, 4, size_.x, size_.y);
    }

    double resolve_ms(const Resource& src, const ResolveRegion& call) {
        Resource dst = must(make_destination(src, call));
        return median_ms(
            [&](int) {
                must(resolve_subresource_region(backend_, dst, src, call));
                backend_.finish();
            },
            runs);
    }

    void row(std::string_view work, const Resource& src, double ms) const {
        report_within(fmt::format("{}x{} {}", size_.x, size_.y, work), ms,
                      {"RGBA8", ms_per_byte_ * static_cast<double>(plain_bytes(src.desc()))}, 0);
    }

    Backend& backend_;
    Point size_;
    double ms_per_byte_ = 0;
};

void sweep(Backend& backend, std::span<const Point> chosen) {
    fmt::println("| **{}** | | | | |", backend.device());
    for (const Point size : chosen) {
        Sweep at_size(backend, size);
        at_size.formats();
        at_size.modes();
        at_size.compression();
    }
}

const Group cpu_sweep("wide-cpu", [] { sweep(*make_cpu_backend(), sizes); }, false);

const Group avx2_sweep(
    "wide-avx2",
    [] {
        hwy::DisableTargets(HWY_AVX2 - 1);
        sweep(*make_cpu_backend(), sizes);
        hwy::DisableTargets(0);
    },
    false);

const Group gl_sweep(
    "wide-gl",
    [] {
        const auto context = must(app::HeadlessContext::create());
        sweep(*must(make_gl_backend(app::HeadlessContext::load_function, {.keep_results_resident = true})), sizes);
    },
    false);

}  // namespace
}  // namespace samplescope::bench
