#include "cli/command.h"

#include "model/text/typed_values.h"

#include <samplescope/files.h>

#include <fmt/ranges.h>

#include <algorithm>

namespace samplescope::app::cli {

std::vector<std::filesystem::path> Arguments::paths(const std::string& name) const {
    std::vector<std::filesystem::path> paths;
    if (has(name)) {
        std::ranges::transform(texts(name), std::back_inserter(paths), path_from_utf8);
    }
    return paths;
}

std::optional<int> Arguments::choice(const std::string& name, const std::vector<std::string_view>& names) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, plain_name(text(name)));
    if (found == names.end()) {
        throw Refusal(fmt::format("{}: \"{}\" is not known. Give {}.", name, text(name), fmt::join(names, " or ")));
    }
    return static_cast<int>(found - names.begin());
}

std::vector<Command> subcommands() {
    return {info_command(),    render_command(),  resolve_command(), decompress_command(), convert_command(),
            compare_command(), explain_command(), decode_command(),  driver_command()};
}

}  // namespace samplescope::app::cli
