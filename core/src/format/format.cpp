#include <samplescope/format.h>

#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace samplescope {
namespace {

bool reads_plane(const FormatInfo& info, int plane) {
    if (info.planes() == 2) {
        return info.kind == (plane == 0 ? FormatKind::depth_view : FormatKind::stencil_view);
    }
    return plane == 0 && !info.is_typeless();
}

}  // namespace

const FormatInfo& format_info(Format format) {
    static constexpr FormatInfo unknown;
    const auto formats = all_formats();
    const auto found = std::ranges::lower_bound(formats, format, {}, &FormatInfo::format);
    return found != formats.end() && found->format == format ? *found : unknown;
}

std::string format_name(Format format) {
    const FormatInfo& info = format_info(format);
    return info.format == format ? std::string(info.name) : fmt::format("format {}", std::to_underlying(format));
}

Result<Format> parse_format(std::string_view text) {
    std::string name = normal_name(text);
    if (constexpr std::string_view prefix = "dxgi_format_"; name.starts_with(prefix)) {
        name.erase(0, prefix.size());
    }
    std::vector<std::string_view> near;
    for (const FormatInfo& info : all_formats()) {
        const std::string known = normal_name(info.name);
        if (name == known || name == std::to_string(std::to_underlying(info.format))) {
            return info.format;
        }
        if (known.starts_with(name.substr(0, name.find('_')) + "_")) {
            near.push_back(info.name);
        }
    }
    if (near.empty()) {
        near = {"R8G8B8A8_UNORM_SRGB", "R16G16B16A16_FLOAT", "D32_FLOAT"};
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("\"{}\" is not a DXGI format that Samplescope reads. Use a name such as {}.", text,
                            fmt::join(near, ", ")));
}

std::vector<Format> view_formats(Format format, int plane) {
    const Format family = format_info(format).family;
    std::vector<Format> views;
    for (const FormatInfo& info : all_formats()) {
        if (info.family == family && reads_plane(info, plane)) {
            views.push_back(info.format);
        }
    }
    return views;
}

Format default_view(Format format, int plane) {
    if (reads_plane(format_info(format), plane)) {
        return format;
    }
    const std::vector<Format> views = view_formats(format, plane);
    for (const NumberType type : {NumberType::unorm, NumberType::floating, NumberType::uint}) {
        for (const Format view : views) {
            if (format_info(view).layout.type == type && format_info(view).kind != FormatKind::depth) {
                return view;
            }
        }
    }
    return format;
}

const TexelLayout& plane_layout(Format format, int plane) {
    return format_info(default_view(format, plane)).layout;
}

}  // namespace samplescope
