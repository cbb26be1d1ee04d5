#include "app/cli/program.h"

#include <samplescope/files.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace samplescope::test {
namespace {

constexpr std::uint64_t any_size = std::uint64_t{1} << 30;

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return word + "'";
}

std::map<std::filesystem::path, std::filesystem::file_time_type> listing(const ScratchFolder& folder) {
    std::map<std::filesystem::path, std::filesystem::file_time_type> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        files[entry.path()] = entry.last_write_time();
    }
    return files;
}

}  // namespace

Outcome run_program(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                    const std::string& shell_setup) {
#ifdef _WIN32
    SKIP("These tests need a POSIX shell.");
#endif
    const char* program = std::getenv("SAMPLESCOPE_PROGRAM");
    REQUIRE(program != nullptr);
    std::string command = shell_word(program);
    for (const std::string& argument : arguments) {
        command += " " + shell_word(argument);
    }
    const ScratchFolder logs;
    const std::string script = fmt::format(
        "cd {0} && unset DISPLAY WAYLAND_DISPLAY && ({1} && exec {2}) >{3}/out 2>{3}/err; echo $? >{3}/code",
        shell_word(to_utf8(folder.path())), shell_setup, command, shell_word(to_utf8(logs.path())));
    REQUIRE(std::system(script.c_str()) == 0);  // NOLINT(bugprone-command-processor): users start it from a shell too.
    return {.exit_code = std::stoi(must(read_file(logs / "code", any_size))),
            .out = must(read_file(logs / "out", any_size)),
            .err = must(read_file(logs / "err", any_size))};
}

std::string run_ok(const ScratchFolder& folder, const std::vector<std::string>& arguments) {
    const Outcome outcome = run_program(folder, arguments);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.exit_code == 0);
    return outcome.out;
}

nlohmann::json run_json(const ScratchFolder& folder, std::vector<std::string> arguments, int exit_code) {
    arguments.emplace_back("--json");
    const Outcome outcome = run_program(folder, arguments);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.exit_code == exit_code);
    return nlohmann::json::parse(outcome.out);
}

std::string run_refused(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                        const std::string& shell_setup) {
    const auto before = listing(folder);
    const Outcome outcome = run_program(folder, arguments, shell_setup);
    CAPTURE(arguments, outcome.err);
    CHECK(outcome.exit_code == 2);
    CHECK(outcome.out.empty());
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK((listing(folder) == before));
    return outcome.err;
}

}  // namespace samplescope::test
