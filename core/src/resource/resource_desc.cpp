#include <samplescope/resource.h>

#include <fmt/format.h>

#include <array>
#include <bit>

namespace samplescope {
namespace {

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return bytes >= (1U << 30)   ? fmt::format("{:.4g} GiB", size / 0x1p30)
           : bytes >= (1U << 20) ? fmt::format("{:.4g} MiB", size / 0x1p20)
                                 : fmt::format("{} bytes", bytes);
}

Result<void> validate_format(const ResourceDesc& desc) {
    const FormatInfo& info = format_info(desc.format);
    if (info.format == Format::unknown) {
        return fail(ErrorCode::unsupported,
                    fmt::format("A surface cannot have the format {}.", format_name(desc.format)));
    }
    if (info.kind == FormatKind::block_compressed) {
        return fail(ErrorCode::unsupported,
                    fmt::format("{} is block-compressed, so it cannot be rendered to or multisampled. Use {}.",
                                info.name, format_name(info.decoded)));
    }
    const bool may_be_depth =
        info.kind != FormatKind::color || info.family == Format::r32_typeless || info.family == Format::r16_typeless;
    const bool depth_typed = info.kind != FormatKind::color || info.is_typeless();
    if (desc.bind == Bind::depth_stencil && !(may_be_depth && depth_typed)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} cannot be a depth buffer. Use a D format or its typeless parent.", info.name));
    }
    if (desc.bind == Bind::render_target && info.kind != FormatKind::color) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} cannot be a render target. Bind it as a depth buffer.", info.name));
    }
    return {};
}

Result<void> validate_shape(const ResourceDesc& desc) {
    if (desc.width < 1 || desc.height < 1 || desc.width > max_extent || desc.height > max_extent) {
        return fail(std::min(desc.width, desc.height) < 1 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
                    fmt::format("The size {}x{} is outside the limit of 1 to {} pixels a side.", desc.width,
                                desc.height, max_extent));
    }
    if (!is_sample_count(desc.samples)) {
        return fail(desc.samples > max_samples ? ErrorCode::over_limit : ErrorCode::invalid_argument,
                    fmt::format("A surface cannot have {} samples. Use 1, 2, 4, 8 or 16.", desc.samples));
    }
    if (desc.layers < 1 || desc.layers > max_layers) {
        return fail(desc.layers < 1 ? ErrorCode::invalid_argument : ErrorCode::over_limit,
                    fmt::format("{} layers are outside the limit of 1 to {}.", desc.layers, max_layers));
    }
    if (desc.samples > 1 && desc.mips != 1) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("A multisampled surface has one mip level, not {}.", desc.mips));
    }
    const int full_chain = std::bit_width(static_cast<unsigned>(std::max(desc.width, desc.height)));
    if (desc.mips < 1 || desc.mips > full_chain) {
        return fail(ErrorCode::invalid_argument, fmt::format("A {}x{} surface has 1 to {} mip levels, not {}.",
                                                             desc.width, desc.height, full_chain, desc.mips));
    }
    return {};
}

}  // namespace

std::string_view aspect_name(Aspect aspect) {
    constexpr std::array names{"color", "depth", "stencil"};
    return names[std::to_underlying(aspect)];
}

std::uint64_t plain_bytes(const ResourceDesc& desc) {
    std::uint64_t texel_bytes = 0;
    for (int plane = 0; plane < format_info(desc.format).planes(); ++plane) {
        texel_bytes += plane_layout(desc.format, plane).bytes;
    }
    std::uint64_t pixels = 0;
    for (int mip = 0; mip < desc.mips; ++mip) {
        pixels += static_cast<std::uint64_t>(std::max(1, desc.width >> mip)) * std::max(1, desc.height >> mip);
    }
    return pixels * texel_bytes * desc.samples * desc.layers;
}

Result<void> validate(const ResourceDesc& desc, std::uint64_t memory_budget) {
    return validate_format(desc).and_then([&] { return validate_shape(desc); }).and_then([&]() -> Result<void> {
        if (plain_bytes(desc) > memory_budget) {
            return fail(ErrorCode::over_limit,
                        fmt::format("The surface needs {}, over the memory budget of {}. Raise the budget to use it.",
                                    size_text(plain_bytes(desc)), size_text(memory_budget)));
        }
        return {};
    });
}

}  // namespace samplescope
