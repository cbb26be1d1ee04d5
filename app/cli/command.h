// What a subcommand declares, is given and returns. Only command_line.cpp parses and prints.
#pragma once

#include "cli/json.h"

#include <samplescope/error.h>

#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope::app::cli {

/// Ends a command with exit code 2 and this one message.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The value of a result; throws its error as a `Refusal`.
template <class T>
T require(Result<T> result) {
    if (!result) {
        throw Refusal(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

struct Parameter {
    /// "SRC" is a positional argument and "--mode" an option. "--output" also gets the short form -o.
    std::string name;
    std::string value_name;  ///< Such as "L,T,R,B". An option without one is a switch.
    std::string help;
    bool required = false;
    bool repeats = false;  ///< A positional argument that takes any number of values.
};

/// What was typed, in UTF-8, by `Parameter::name`. The options that every command takes are here too.
class Arguments {
public:
    void set(const std::string& name, std::vector<std::string> values) { values_[name] = std::move(values); }

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    /// Only for a parameter that is required or known to be there, as are `texts` and `path`.
    [[nodiscard]] const std::string& text(const std::string& name) const { return values_.at(name).front(); }
    [[nodiscard]] const std::vector<std::string>& texts(const std::string& name) const { return values_.at(name); }
    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return paths(name).at(0); }
    /// Empty where the parameter was left out.
    [[nodiscard]] std::vector<std::filesystem::path> paths(const std::string& name) const;

    /// Reads a value with a parser such as `parse_rect`. Nothing where the parameter was left out; throws a
    /// `Refusal` that names it where the parser refuses.
    template <class T>
    [[nodiscard]] std::optional<T> get(const std::string& name, Result<T> (*parse)(std::string_view)) const {
        if (!has(name)) {
            return std::nullopt;
        }
        Result<T> value = parse(text(name));
        if (!value) {
            throw Refusal(name + ": " + value.error().message);
        }
        return *std::move(value);
    }

    /// Which of `names` was typed, in any letter case, as an index; otherwise as `get`.
    [[nodiscard]] std::optional<int> choice(const std::string& name, const std::vector<std::string_view>& names) const;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

struct Report {
    std::string text;      ///< For standard output, ending in a newline.
    Json::Object json;     ///< Printed instead of `text` under --json, with `warnings` added.
    Warnings warnings;     ///< For standard error.
    bool differs = false;  ///< Exit code 1: the images differ, or no rule explains them.
};

/// Adds the items of `more` to a list, such as warnings or JSON members.
template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

struct Command {
    std::string name;
    std::string summary;  ///< One line.
    std::string details;  ///< Ends the command's help; lines are kept as they are.
    std::vector<Parameter> parameters;
    Report (*run)(const Arguments& arguments) = nullptr;
};

// Each is defined in the file of its name under commands/, and listed in command.cpp.
[[nodiscard]] Command window_command();
[[nodiscard]] Command info_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command resolve_command();
[[nodiscard]] Command decompress_command();
[[nodiscard]] Command convert_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command decode_command();
[[nodiscard]] Command driver_command();

/// In the order of the help.
[[nodiscard]] std::vector<Command> subcommands();

}  // namespace samplescope::app::cli
