// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include "cli/command.h"
#include "cli/invocation.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <map>

namespace samplescope::app::cli {
namespace {

constexpr int exit_done = 0;
constexpr int exit_differs = 1;
constexpr int exit_refused = 2;

std::string program_name(const Command& command) {
    return command.name.empty() ? "samplescope" : "samplescope " + command.name;
}

CLI::Option* declare(CLI::App& parser, const Parameter& parameter) {
    const bool is_option = parameter.name.starts_with('-');
    if (is_option && parameter.value_name.empty()) {
        return parser.add_flag(parameter.name, parameter.help)->disable_flag_override();
    }
    const std::string names = parameter.name == "--output" ? "-o,--output" : parameter.name;
    CLI::Option* option = parser.add_option(names, CLI::callback_t{}, parameter.help);
    option->option_text(is_option ? parameter.value_name : " ")->required(parameter.required);
    return parameter.repeats ? option->expected(1, -1)->allow_extra_args() : option;
}

std::string usage(const Command& command) {
    std::string text = "Usage: " + program_name(command);
    for (const Parameter& parameter : command.parameters) {
        if (!parameter.name.starts_with('-')) {
            const std::string name = parameter.name + (parameter.repeats ? "..." : "");
            text += parameter.required ? " " + name : " [" + name + "]";
        } else if (parameter.required) {
            text += fmt::format(" {} {}", parameter.name == "--output" ? "-o" : parameter.name, parameter.value_name);
        }
    }
    return text + " [OPTIONS]";
}

/// Nothing where help or the version was asked for, and has been printed.
std::optional<Arguments> parse(const Invocation& invocation) {
    const Command& command = invocation.command;
    CLI::App parser(command.summary, program_name(command));
    parser.usage(usage(command));
    parser.footer(command.details);
    parser.allow_windows_style_options(false);
    parser.get_formatter()->column_width(36);
    parser.get_formatter()->enable_footer_formatting(false);
    parser.set_help_flag();

    std::map<std::string, const CLI::Option*> options;
    for (const Parameter& parameter : command.parameters) {
        options[parameter.name] = declare(parser, parameter);
    }
    parser.option_defaults()->group("EVERYWHERE");
    for (const Parameter& parameter : common_parameters()) {
        options[parameter.name] = declare(parser, parameter);
    }
    parser.set_help_flag("-h,--help", "Print this help");
    parser.set_version_flag("--version", "samplescope " SAMPLESCOPE_VERSION, "Print the version");

    try {
        parser.parse(std::vector(invocation.words.rbegin(), invocation.words.rend()));
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Refusal(fmt::format("{}. See \"{} --help\".", error.what(), program_name(command)));
    }

    Arguments arguments;
    for (const auto& [name, option] : options) {
        if (option->count() > 0) {
            arguments.set(name, option->results());
        }
    }
    return arguments;
}

void print(Report report, bool as_json) {
    for (const std::string& warning : report.warnings) {
        fmt::println(stderr, "samplescope: warning: {}", warning);
    }
    if (as_json) {
        report.json.emplace_back("warnings", report.warnings);
        report.text = json_text(std::move(report.json)) + "\n";
    }
    if (std::fwrite(report.text.data(), 1, report.text.size(), stdout) != report.text.size() ||
        std::fflush(stdout) != 0) {
        throw Refusal("The report could not be written to standard output.");
    }
}

int run(const std::vector<std::string>& words) {
    const Invocation invocation = find_invocation(words);
    const std::optional<Arguments> arguments = parse(invocation);
    if (!arguments) {
        return exit_done;
    }
    Report report = invocation.command.run(*arguments);
    const int exit_code = report.differs ? exit_differs : exit_done;
    print(std::move(report), arguments->has("--json"));
    return exit_code;
}

}  // namespace

int run_command_line(int argc, char** argv) {
    try {
        CLI::App decoder;
        argv = decoder.ensure_utf8(argv);
        return run({argv + std::min(argc, 1), argv + argc});
    } catch (const std::bad_alloc&) {
        std::fputs("samplescope: Out of memory. Close other programs, or raise this one's memory limit.\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "samplescope: %s\n", error.what());
    }
    return exit_refused;
}

}  // namespace samplescope::app::cli
