#include <samplescope/decompress.h>

#include "base/text.h"

#include <fmt/format.h>

#include <array>

namespace samplescope {
namespace {

struct NamedFlag {
    std::string_view name;
    DecompressFlags flag;
    bool printed = true;
};

constexpr auto named_flags = std::to_array<NamedFlag>({
    {"clear", DecompressFlags::clear},
    {"fmask", DecompressFlags::fmask},
    {"expand-color", DecompressFlags::expand_color},
    {"depth", DecompressFlags::depth},
    {"stencil", DecompressFlags::stencil},
    {"all", DecompressFlags::all, false},
    {"expand-colour", DecompressFlags::expand_color, false},
    {"propagate-color-clear", DecompressFlags::clear, false},
});

DecompressFlags find_flag(const std::string& name) {
    for (const NamedFlag& named : named_flags) {
        if (name == normal_name(named.name) || name == "d3d11x_decompress_" + normal_name(named.name)) {
            return named.flag;
        }
    }
    return DecompressFlags::none;
}

}  // namespace

std::vector<std::string_view> flag_names(DecompressFlags flags) {
    std::vector<std::string_view> names;
    for (const NamedFlag& named : named_flags) {
        if (named.printed && has(flags, named.flag)) {
            names.push_back(named.name);
        }
    }
    return names;
}

Result<DecompressFlags> parse_decompress_flags(std::string_view text) {
    constexpr std::string_view separators = ", |\t\r\n";
    DecompressFlags flags = DecompressFlags::none;
    std::size_t start = std::min(text.find_first_not_of(separators), text.size());
    do {
        const std::size_t end = text.find_first_of(separators, start);
        const std::string_view word = text.substr(start, end - start);
        const DecompressFlags flag = find_flag(normal_name(word));
        if (flag == DecompressFlags::none) {
            return fail(
                ErrorCode::invalid_argument,
                fmt::format("\"{}\" is not a decompress flag. Use clear, fmask, expand-color, depth, stencil or all.",
                            word));
        }
        flags = flags | flag;
        start = text.find_first_not_of(separators, end);
    } while (start != std::string_view::npos);
    return flags;
}

}  // namespace samplescope
