#include "cli/invocation.h"

#include <samplescope/files.h>

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app::cli {
namespace {

/// The option of any command that `word` names, if it takes the next word as its value.
std::optional<Parameter> valued_option(const std::string& word, const std::vector<Command>& commands) {
    std::vector<Parameter> parameters = common_parameters();
    for (const Command& command : commands) {
        append(parameters, command.parameters);
    }
    const auto found = std::ranges::find(parameters, word == "-o" ? "--output" : word, &Parameter::name);
    return found == parameters.end() || found->value_name.empty() ? std::nullopt : std::optional(*found);
}

bool continues_list(const Parameter& option, const std::string& value, const std::string& next) {
    const bool is_list = option.value_name.find_first_of(",x") != std::string::npos;
    const bool is_numeric = next != "--" && next.find_first_not_of("0123456789,;+-xX") == std::string::npos;
    return is_list && (is_numeric || (value.ends_with(',') && !next.starts_with('-')));
}

/// A mistyped command would otherwise open a window, only to say that no such file exists.
void refuse_unknown_command(const std::string& word, const std::vector<Command>& commands) {
    std::error_code ignored;
    if (word.find_first_of("./\\") != std::string::npos || std::filesystem::exists(path_from_utf8(word), ignored)) {
        return;
    }
    std::string names;
    for (const Command& command : commands) {
        names += (names.empty() ? "" : ", ") + command.name;
    }
    throw Refusal(fmt::format("\"{}\" is neither a command nor a file. The commands are {}.", word, names));
}

}  // namespace

std::vector<Parameter> common_parameters() {
    return {
        {"--samples", "N", "Samples per pixel: 1, 2, 4, 8 or 16. For a file, how its array slices are grouped"},
        {"--positions", "standard|flipped", "The sample pattern; flipped is that of an OpenGL export"},
        {"--memory-budget", "SIZE", "The largest surface to accept, uncompressed (default 8G)"},
        {"--json", "", "Print one JSON object"},
    };
}

Invocation find_invocation(const std::vector<std::string>& words) {
    const std::vector<Command> commands = subcommands();
    std::vector<Command> with_window = commands;
    Invocation invocation{with_window.emplace_back(window_command())};
    bool named = false;
    auto word = words.begin();
    for (; word != words.end() && *word != "--"; ++word) {
        if (const auto option = valued_option(*word, with_window); option) {
            if (word + 1 == words.end() || word[1].empty()) {
                throw Refusal(fmt::format("{} needs a value: {}.", *word, option->value_name));
            }
            std::string value = *++word;
            while (word + 1 != words.end() && continues_list(*option, value, word[1])) {
                value += " " + *++word;
            }
            invocation.words.insert(invocation.words.end(), {option->name, value});
        } else if (named || word->starts_with('-')) {
            invocation.words.push_back(*word);
        } else if (*word == "help") {
            invocation.words.emplace_back("--help");
        } else if (const auto command = std::ranges::find(commands, *word, &Command::name); command != commands.end()) {
            invocation.command = *command;
            named = true;
        } else {
            refuse_unknown_command(*word, commands);
            invocation.words.push_back(*word);
            named = true;
        }
    }
    invocation.words.insert(invocation.words.end(), word, words.end());
    return invocation;
}

}  // namespace samplescope::app::cli
