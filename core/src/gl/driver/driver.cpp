#include <samplescope/driver.h>

#include "base/check.h"
#include "base/memory_guard.h"
#include "base/steps.h"
#include "gl/driver/blitter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <random>

namespace samplescope {
namespace {

constexpr std::array probed_formats{
    Format::r8g8b8a8_unorm,  Format::r8g8b8a8_unorm_srgb, Format::r10g10b10a2_unorm,  Format::r16g16b16a16_unorm,
    Format::r11g11b10_float, Format::r16g16b16a16_float,  Format::r32g32b32a32_float, Format::r32_uint,
    Format::d16_unorm,       Format::d24_unorm_s8_uint,   Format::d32_float,          Format::d32_float_s8x24_uint};
constexpr std::array probed_counts{2, 4, 8, 16};

double random_value(const SubresourceInfo& info, double uniform) {
    if (info.layout.is_integer()) {
        return uniform * 255;
    }
    if (info.aspect == Aspect::depth) {
        return uniform / 4;  // Here a float holds 24-bit depth with room to spare, so loading it loses nothing.
    }
    return info.layout.type == NumberType::floating ? 40 * uniform * uniform * uniform : uniform;
}

void fill_with_noise(Resource& resource, int subresource) {
    const SubresourceInfo info = resource.info(subresource);
    resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
        std::mt19937 random((y * max_samples) + sample);
        for (int x = 0; x < info.width; ++x) {
            Value value;
            std::ranges::generate(value, [&] { return random_value(info, static_cast<double>(random()) * 0x1p-32); });
            const Texel texel = encode_texel(info.layout, value);
            std::memcpy(&row[x * info.layout.bytes], texel.data(), info.layout.bytes);
        }
    });
}

Result<Explanation> probe(gl::Blitter& blitter, Format format, int samples) {
    auto source = Resource::create({.format = format, .width = 64, .height = 32, .samples = samples});
    auto result = Resource::create({.format = format, .width = 64, .height = 32});
    if (!source || !result) {
        return std::unexpected(source ? result.error() : source.error());
    }
    for (int plane = 0; plane < source->subresource_count(); ++plane) {
        fill_with_noise(*source, plane);
        const SubresourceInfo info = source->info(plane);
        const auto texels = blitter.resolve(*source, plane, info.view, info.bounds());
        SAMPLESCOPE_CHECK(texels);
        result->write(plane, 0, info.bounds(), *texels);
    }
    return explain(*source, *result);
}

std::string context_text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

Result<DriverReport> probe_all(const Progress& progress) {
    DriverReport table{context_text(GL_VENDOR), context_text(GL_RENDERER), context_text(GL_VERSION)};
    gl::Blitter blitter;
    for (const int samples : probed_counts) {
        if (auto offsets = gl::Blitter::pattern(samples)) {
            table.patterns.push_back({samples, std::move(*offsets)});
        } else {
            table.missing.push_back(fmt::format("{}x", samples));
        }
    }
    for (std::size_t i = 0; i < probed_formats.size(); ++i) {
        const Format format = probed_formats[i];
        SAMPLESCOPE_CHECK(report(progress, i, probed_formats.size()));
        for (const DriverPattern& pattern : table.patterns) {
            const Result<Explanation> found = probe(blitter, format, pattern.samples);
            if (found) {
                for (const Verdict& verdict : found->verdicts) {
                    table.rows.push_back({format, pattern.samples, verdict});
                }
            } else if (found.error().code == ErrorCode::unsupported) {
                table.missing.push_back(fmt::format("{}x {}", pattern.samples, format_name(format)));
            } else {
                return std::unexpected(found.error());
            }
        }
    }
    return table;
}

}  // namespace

Result<Warnings> resolve_with_driver(GlLoader loader, Resource& dst, const Resource& src, const ResolveRegion& call) {
    ResolveRegion blit = call;
    blit.mode = ResolveMode::sample0;  // Like a blit, it takes every format.
    Result<Warnings> warnings = check_resolve(dst, src, blit);
    if (!warnings) {
        return warnings;
    }
    const SubresourceInfo info = src.info(call.src_subresource);
    const Rect rect = call.src_rect.value_or(info.bounds());
    if (rect.empty()) {
        return warnings;
    }
    return guard_memory([&] {
        return gl::load_functions(loader)
            .and_then(
                [&] { return gl::Blitter().resolve(src, call.src_subresource, call.format.value_or(info.view), rect); })
            .transform([&](const std::vector<std::byte>& texels) {
                dst.write(call.dst_subresource, 0, rect.moved_to(call.dst_point), texels);
                return *warnings;
            });
    });
}

Result<DriverReport> probe_driver(GlLoader loader, const Progress& progress) {
    return guard_memory([&] { return gl::load_functions(loader).and_then([&] { return probe_all(progress); }); });
}

}  // namespace samplescope
