#include "ui/window/window.h"
#include "cli/surfaces.h"
#include "model/text/typed_values.h"

#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app::cli {
namespace {

WindowOptions window_options(const Arguments& arguments) {
    constexpr int largest_side = 8192;
    const LoadOptions common = load_options(arguments);
    WindowOptions options{.files = arguments.paths("FILE"),
                          .samples = common.samples,
                          .pattern = chosen_pattern(arguments),
                          .memory_budget = common.memory_budget};
    if (const auto size = arguments.get("--window-size", parse_size)) {
        if (size->width < smallest_window.width || size->height < smallest_window.height ||
            std::max(size->width, size->height) > largest_side) {
            throw Refusal(fmt::format("--window-size: {}x{} is not between {}x{} and {} a side.", size->width,
                                      size->height, smallest_window.width, smallest_window.height, largest_side));
        }
        options.width = size->width;
        options.height = size->height;
    }
    if (const auto scale = arguments.get("--scale", parse_number)) {
        if (*scale < 0.5 || *scale > 4) {
            throw Refusal(fmt::format("--scale: {} is not between 0.5 and 4, where 2 is 200%.", *scale));
        }
        options.scale = static_cast<float>(*scale);
    }
    return options;
}

Report run(const Arguments& arguments) {
    const WindowOptions options = window_options(arguments);
    if (!arguments.has("--screenshot")) {
        require(run_window(options));
        return {};
    }
    const auto output = arguments.path("--screenshot");
    if (file_type_for(output) != FileType::png) {
        throw Refusal(fmt::format("--screenshot: {} must end in .png.", to_utf8(output)));
    }
    check_output(output, options.files);
    return {.text = fmt::format("Wrote {}\n", to_utf8(output)),
            .json = {{"output", to_utf8(output)}},
            .warnings = require(save_screenshot(options, output))};
}

std::string details() {
    std::string text = "COMMANDS (each has its own --help):\n";
    for (const Command& command : subcommands()) {
        text += fmt::format("  {:<12} {}\n", command.name, command.summary);
    }
    return text +
           "\nEXIT CODES:\n"
           "  0  Done, or equal\n"
           "  1  The images differ, or no rule explains them\n"
           "  2  Bad usage, bad input or a refused call; nothing is written";
}

}  // namespace

Command window_command() {
    return {
        .summary = "An inspector for multisampled and compressed GPU surfaces. Without a command, it opens its window.",
        .details = details(),
        .parameters = {{.name = "FILE", .help = "Surfaces or a workspace (default: a built-in scene)", .repeats = true},
                       {"--screenshot", "OUT.png", "Save a picture of the window instead; needs no display"},
                       {"--window-size", "WxH", "The window's size before scaling"},
                       {"--scale", "S", "2 draws the window at 200% (default: the monitor's)"}},
        .run = run};
}

}  // namespace samplescope::app::cli
