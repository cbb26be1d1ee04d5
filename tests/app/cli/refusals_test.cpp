// Whatever goes wrong ends in exit code 2, one message that names the cause, and no file.
#include "app/cli/program.h"

#include <samplescope/files.h>

#include <catch2/matchers/catch_matchers_string.hpp>

namespace samplescope::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Words = std::vector<std::string>;

/// Holds the 4x capture as in.dds.
struct Workplace : ScratchFolder {
    Workplace() { std::filesystem::copy(capture("dds/rgba8_ms4.dds"), *this / "in.dds"); }

    void refuses(const Words& arguments, const std::string& cause, const std::string& shell_setup = "true") const {
        CHECK_THAT(run_refused(*this, arguments, shell_setup), ContainsSubstring(cause));
    }

    void refuses_resolve(Words options, const std::string& cause, const std::string& shell_setup = "true") const {
        options.insert(options.begin(), {"resolve", "in.dds", "--samples", "4", "-o", "out.dds"});
        refuses(options, cause, shell_setup);
    }
};

}  // namespace

TEST_CASE("help and the version are answered everywhere", "[cli]") {
    const ScratchFolder folder;
    const std::string overview = run_ok(folder, {"--help"});
    for (const std::string name :
         {"info", "render", "resolve", "decompress", "convert", "compare", "explain", "decode", "driver"}) {
        CHECK_THAT(overview, ContainsSubstring("\n  " + name + " "));
        CHECK_THAT(run_ok(folder, {name, "--help"}), ContainsSubstring("Usage: samplescope " + name));
        CHECK(run_ok(folder, {name, "--version"}).starts_with("samplescope "));
    }
}

TEST_CASE("bad usage is named", "[cli]") {
    const Workplace work;
    work.refuses({"reslove", "in.dds"}, "\"reslove\" is neither a command nor a file");
    work.refuses({"resolve", "in.dds"}, "--output is required");
    work.refuses({"info", "in.dds", "in.dds"}, "not expected");
    work.refuses({"info", "in.dds", "--positions", "sideways"}, "standard or flipped");
    work.refuses({"render", "teapot", "-o", "out.dds"}, "showcase");
    work.refuses({"render", "--samples", "3", "-o", "out.dds"}, "3");
    work.refuses({"decompress", "in.dds", "--samples", "4", "--flags", "most", "-o", "out.dds"}, "--flags");
    work.refuses({"decode", "fmask", "E4"}, "--samples");
    work.refuses({"decode", "htile", "xyz"}, "xyz");
    work.refuses_resolve({"--at"}, "--at needs a value");
    work.refuses_resolve({"--frobnicate"}, "--frobnicate");
    work.refuses_resolve({"--mode", "median"}, "median");
    work.refuses_resolve({"--mode", "min", "--mode", "max"}, "--mode");
    work.refuses_resolve({"--rect", "1,2,3"}, "four whole numbers");
    work.refuses_resolve({"--repeat", "0"}, "--repeat");
    work.refuses_resolve({"--backend", "vulkan"}, "cpu or gl");
}

TEST_CASE("a missing, cut-off or foreign file is named", "[cli]") {
    const Workplace work;
    must(write_file_atomically(work / "cut.dds", must(read_file(work / "in.dds", 1 << 20)).substr(0, 5000)));
    must(write_file_atomically(work / "foreign.dds", "GIF89a, and then some more"));
    must(write_file_atomically(work / "empty.dds", ""));
    std::filesystem::create_directory(work / "folder.dds");
    for (const std::string name : {"missing.dds", "cut.dds", "foreign.dds", "empty.dds", "folder.dds"}) {
        work.refuses({"info", name, "--json"}, name);
        work.refuses({"resolve", name, "--samples", "4", "-o", "out.dds"}, name);
    }
    work.refuses({"cut.dds", "--screenshot", "out.png"}, "cut.dds");
}

TEST_CASE("a command that needs the sample count names the likely one", "[cli]") {
    const Workplace work;
    work.refuses({"resolve", "in.dds", "-o", "out.dds"}, "--samples 4");
    work.refuses({"decompress", "in.dds", "--flags", "all", "-o", "out.dds"}, "--samples 4");
    work.refuses({"convert", "in.dds", "--compress", "-o", "out.surface"}, "--samples 4");
    work.refuses({"resolve", capture("dds/rgba8_resolved.dds"), "-o", "out.dds"}, "RenderDoc");
}

TEST_CASE("an illegal call is refused with its numbers", "[cli]") {
    const Workplace work;
    work.refuses_resolve({"--rect", "0,0,65,48"}, "65");
    work.refuses_resolve({"--at", "-3,0"}, "-3");
    work.refuses_resolve({"--at", "2147483647,0"}, "2147483647");
    work.refuses_resolve({"--at", "40,0", "--into", capture("dds/rgba8_resolved.dds")}, "64");
    work.refuses_resolve({"--src-subresource", "7"}, "7");
    work.refuses_resolve({"--src-subresource", "all", "--dst-subresource", "0"}, "both sides");
    work.refuses_resolve({"--format", "R16G16_FLOAT"}, "R16G16_FLOAT");
    work.refuses({"resolve", capture("dds/r32ui_ms4.dds"), "--samples", "4", "-o", "out.dds"}, "R32_UINT");
}

TEST_CASE("an output never replaces an input, and a failed write leaves nothing", "[cli]") {
    const Workplace work;
    std::filesystem::create_symlink("in.dds", work / "link.dds");
    work.refuses({"resolve", "in.dds", "--samples", "4", "-o", "./in.dds"}, "inputs are never changed");
    work.refuses({"convert", "in.dds", "-o", "link.dds"}, "inputs are never changed");
    work.refuses({"convert", "in.dds", "-o", "nowhere/out.dds"}, "no folder nowhere");
    work.refuses({"convert", "in.dds", "-o", "out.jpg"}, "out.jpg");
    work.refuses_resolve({}, "out.dds", "ulimit -f 2");

    const Words decompress{"decompress", "in.dds", "--samples", "4", "--flags", "all", "-o", "out.dds", "--source-out"};
    std::filesystem::create_directory(work / "taken.dds");
    for (const std::string second : {"./out.dds", "in.dds", "taken.dds"}) {
        Words arguments = decompress;
        arguments.push_back(second);
        work.refuses(arguments, second);
    }
}

TEST_CASE("a missing display or OpenGL driver is named", "[cli]") {
    const Workplace work;
    work.refuses({}, "display");
    work.refuses_resolve({"--backend", "gl"}, "OpenGL", "export __EGL_VENDOR_LIBRARY_FILENAMES=/none.json");
}

TEST_CASE("limits on memory end in a message", "[cli]") {
    const Workplace work;
    work.refuses({"info", "in.dds", "--memory-budget", "1K"}, "budget");
    work.refuses({"render", "--size", "16385x1", "-o", "out.dds"}, "16384");
#ifdef __SANITIZE_ADDRESS__
    SKIP("AddressSanitizer needs more address space than the limit allows.");
#endif
    const std::string two_gigabytes = "ulimit -v 2000000";
    for (const std::string backend : {"cpu", "gl"}) {
        CHECK(run_program(work, {"resolve", "in.dds", "--samples", "4", "--backend", backend, "-o", "fine.dds"},
                          two_gigabytes)
                  .exit_code == 0);
    }
    work.refuses({"render", "noise", "--size", "16384x8192", "-o", "out.dds"}, "memory", "ulimit -v 600000");
}

}  // namespace samplescope::test
