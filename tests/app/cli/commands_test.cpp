// Each command's job, done by the real program on real captures.
#include "app/cli/program.h"

#include <samplescope/files.h>
#include <samplescope/io.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace samplescope::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using nlohmann::json;
using Words = std::vector<std::string>;

/// For 8-bit channels, the largest difference in codes.
int worst_byte(const Resource& a, const Resource& b, int subresource = 0) {
    const auto ours = bytes_of(a, subresource);
    const auto theirs = bytes_of(b, subresource);
    REQUIRE(ours.size() == theirs.size());
    int worst = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        worst = std::max(worst, std::abs(static_cast<int>(ours[i]) - static_cast<int>(theirs[i])));
    }
    return worst;
}

std::string contents(const std::filesystem::path& path) {
    return must(read_file(path, 1 << 30));
}

}  // namespace

TEST_CASE("info takes slices as layers until it is told the sample count", "[cli]") {
    const ScratchFolder folder;
    const std::string file = capture("dds/rgba8_array2_ms4.dds");
    const json array = run_json(folder, {"info", file});
    CHECK(array["samples"] == 1);
    CHECK(array["layers"] == 8);

    const json info = run_json(folder, {"--samples", "4", "info", file, "--positions", "flipped"});
    const json expected{{"width", 64}, {"height", 48}, {"format", "R8G8B8A8_UNORM"}, {"samples", 4},
                        {"layers", 2}, {"mips", 1},    {"positions", "flipped"},     {"compression", json::array()}};
    for (const auto& [name, value] : expected.items()) {
        CHECK(info[name] == value);
    }
}

TEST_CASE("resolve gives the driver's result on both back ends, without a display", "[cli]") {
    const ScratchFolder folder;
    for (const std::string backend : {"cpu", "gl"}) {
        const json report = run_json(folder, {"resolve", capture("dds/srgb8_a8_ms4.dds"), "--samples", "4", "--backend",
                                              backend, "--repeat", "3", "-o", backend + ".dds"});
        CHECK(report["backend"] == backend);
        CHECK(report["median_ms"] > 0);
    }
    CHECK(worst_byte(load(folder / "cpu.dds"), load(capture("dds/srgb8_a8_resolved.dds"))) <= 1);
    CHECK((contents(folder / "cpu.dds") == contents(folder / "gl.dds")));
}

TEST_CASE("a region lands at its point in a copy of the destination", "[cli]") {
    const Words rect = GENERATE(Words{"--rect", "13,10,42,31"}, Words{"--rect", "13, 10, 42, 31"},
                                Words{"--rect", "13,", "10,", "42,", "31"}, Words{"--rect", "13", "10", "42", "31"},
                                Words{"--rect=[13,10,42,31]"});
    const ScratchFolder folder;
    Resource magenta = must(Resource::create({Format::r8g8b8a8_unorm, 64, 48}));
    magenta.fill(0, [](int, int, std::span<std::byte> row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i] = static_cast<std::byte>(i % 4 == 1 ? 0 : 255);
        }
    });
    must(save_file(folder / "dst.dds", magenta));
    const std::string before = contents(folder / "dst.dds");

    Words arguments = rect;
    arguments.insert(arguments.end(), {"resolve", capture("dds/rgba8_ms4.dds"), "--samples", "4", "--at", "30,5",
                                       "--into", "dst.dds", "-o", "out.dds"});
    run_ok(folder, arguments);
    CHECK(worst_byte(load(folder / "out.dds"), load(capture("dds/rgba8_resolved_region.dds"))) <= 1);
    CHECK((contents(folder / "dst.dds") == before));
}

TEST_CASE("without a destination, the output is just large enough and zero elsewhere", "[cli]") {
    const ScratchFolder folder;
    Words arguments{
        "resolve", capture("dds/r32ui_ms4.dds"), "--samples", "4", "--mode", "sample0", "--rect", "13,10,42,31", "-o",
        "out.dds"};
    const json region = run_json(folder, arguments);
    CHECK(region["width"] == 29);
    CHECK(region["height"] == 21);

    arguments.insert(arguments.end(), {"--at", "30,5"});
    run_ok(folder, arguments);
    const Resource out = load(folder / "out.dds");
    CHECK(out.info(0).bounds() == Rect{0, 0, 59, 26});
    CHECK(out.texel(0, {29, 15}) == Texel{});
    CHECK(out.texel(0, {47, 20}) == load(capture("dds/r32ui_resolved.dds")).texel(0, {30, 25}));
}

TEST_CASE("subresources are chosen by index or all at once", "[cli]") {
    const ScratchFolder folder;
    run_ok(folder, {"resolve", capture("dds/rgba8_array2_ms4.dds"), "--samples", "4", "--src-subresource", "all", "-o",
                    "layers.dds"});
    CHECK(worst_byte(load(folder / "layers.dds"), load(capture("dds/rgba8_array2_resolved.dds")), 1) <= 1);

    const Resource driver = load(capture("dds/d24s8_resolved.dds"));
    const Words depth{"resolve", capture("dds/d24s8_ms4.dds"), "--samples", "4", "--mode", "sample0", "-o", "out.dds"};
    CHECK_THAT(run_program(folder, depth).err, ContainsSubstring("Only subresource 0 of 2"));
    CHECK(worst_byte(load(folder / "out.dds"), driver, 0) == 0);

    Words stencil = depth;
    stencil.insert(stencil.end(), {"--src-subresource", "1"});
    run_ok(folder, stencil);
    CHECK(worst_byte(load(folder / "out.dds"), driver, 1) == 0);
}

TEST_CASE("a format names how the bits are read", "[cli]") {
    const ScratchFolder folder;
    const json report = run_json(folder, {"resolve", capture("dds/srgb8_a8_ms4.dds"), "--samples", "4", "--format",
                                          "dxgi_format_r8g8b8a8_unorm", "-o", "out.dds"});
    CHECK(report["format"] == "R8G8B8A8_UNORM");
    CHECK(worst_byte(load(folder / "out.dds"), load(capture("dds/srgb8_a8_resolved_srgb_off.dds"))) <= 1);
}

TEST_CASE("the decompress mode copies every sample, and --samples holds for its destination", "[cli]") {
    const ScratchFolder folder;
    run_ok(folder, {"resolve", capture("dds/rgba8_ms4.dds"), "--samples", "4", "--mode", "decompress", "--into",
                    capture("dds/srgb8_a8_ms4.dds"), "-o", "out.dds"});
    CHECK(same_samples(load(folder / "out.dds"), load(capture("dds/rgba8_ms4.dds"), 4)));
}

TEST_CASE("decompress works in place, flag by flag, and changes no sample", "[cli]") {
    const ScratchFolder folder;
    const std::string backend = GENERATE("cpu", "gl");
    run_ok(folder, {"render", "showcase", "--size", "320x180", "-o", "a.surface"});
    const auto left_in = [&](const std::string& name) {
        return run_json(folder, {"info", name})["compression"].get<Words>();
    };
    CHECK(left_in("a.surface") == Words{"clear", "fmask", "expand-color"});

    run_ok(folder, {"decompress", "a.surface", "--flags", "clear", "--backend", backend, "-o", "b.surface"});
    CHECK(left_in("b.surface") == Words{"fmask", "expand-color"});
    run_ok(folder,
           {"decompress", "b.surface", "--flags", "fmask,", "expand-color", "--backend", backend, "-o", "c.surface"});
    CHECK(left_in("c.surface").empty());
    CHECK(same_samples(load(folder / "a.surface"), load(folder / "c.surface")));
}

TEST_CASE("a clear across two resources updates the source alone, and says so", "[cli]") {
    const ScratchFolder folder;
    run_ok(folder, {"render", "showcase", "--size", "320x180", "-o", "src.surface"});
    run_ok(folder, {"render", "noise", "--size", "320x180", "-o", "dst.surface"});
    const std::string before = contents(folder / "src.surface");
    const json report = run_json(folder, {"decompress", "src.surface", "--flags", "clear", "--into", "dst.surface",
                                          "-o", "out.surface", "--source-out", "after.surface"});
    CHECK(report["wrote_destination"] == false);
    CHECK_FALSE(report["warnings"].empty());
    CHECK(same_samples(load(folder / "out.surface"), load(folder / "dst.surface")));
    CHECK(run_json(folder, {"info", "after.surface"})["compression"] == Words{"fmask", "expand-color"});
    CHECK((contents(folder / "src.surface") == before));
}

TEST_CASE("render takes a size, a format, a sample count and positions", "[cli]") {
    const ScratchFolder folder;
    run_ok(folder, {"render", "showcase", "--size", "70", "x", "33", "--samples", "2", "--format", "d32_float",
                    "--offsets", "-8,-8,7,7", "-o", "depth.surface"});
    const Resource depth = load(folder / "depth.surface");
    CHECK(depth.desc() == ResourceDesc{Format::d32_float, 70, 33, 2, 1, 1, Bind::depth_stencil});
    CHECK(depth.positions().at({}, 1) == SampleOffset{7, 7});

    run_ok(folder, {"render", "busy", "--size", "16x16", "--samples", "16", "-o", "sixteen.surface"});
    CHECK_THAT(run_ok(folder, {"info", "sixteen.surface"}), ContainsSubstring("no FMask"));
    CHECK_THAT(run_ok(folder, {"render", "--help"}), ContainsSubstring("showcase") && ContainsSubstring("triangles"));
}

TEST_CASE("convert assembles sample files and grids, and compresses without loss", "[cli]") {
    const ScratchFolder folder;
    const Resource expected = load(capture("dds/rgba8_ms4.dds"), 4);
    Words files{"convert", "-o", "files.dds"};
    for (const char sample : {'0', '1', '2', '3'}) {
        files.push_back(capture(std::string("per-sample/rgba8_s") + sample + ".png"));
    }
    run_ok(folder, files);
    CHECK(same_samples(load(folder / "files.dds"), expected));

    run_ok(folder, {"convert", capture("grid/rgba8_grid2x2.png"), "--grid", "2x2", "--compress", "-o", "grid.surface"});
    CHECK(same_samples(load(folder / "grid.surface"), expected));
    CHECK(run_json(folder, {"info", "grid.surface"})["modelled"] == true);

    run_ok(folder, {"convert", "grid.surface", "--sample", "2", "-o", "two.png"});
    CHECK(same_samples(load(folder / "two.png"), load(capture("per-sample/rgba8_s2.png"))));
}

TEST_CASE("plain convert keeps an array an array, whose count can still be given", "[cli]") {
    const ScratchFolder folder;
    CHECK(run_json(folder, {"convert", capture("dds/rgba8_ms4.dds"), "-o", "copy.dds"})["layers"] == 4);
    CHECK(run_json(folder, {"info", "copy.dds", "--samples", "4"})["samples"] == 4);
}

TEST_CASE("decode tells a clear from anything else, with or without 0x", "[cli]") {
    const ScratchFolder folder;
    CHECK(run_json(folder, {"decode", "htile", "0xFFFFFFF0"})["cleared"] == true);
    const json expanded = run_json(folder, {"decode", "htile", "fffc", "000f"});
    CHECK(expanded["cleared"] == false);
    CHECK(expanded["word"] == "0xFFFC000F");
    CHECK_FALSE(run_json(folder, {"decode", "fmask", "E4", "--samples", "4"})["fields"].empty());
}

TEST_CASE("file names stay as they are typed", "[cli]") {
    const ScratchFolder folder;
    const std::string name = GENERATE("Bild \u00fc \u65e5\u672c %s {} ##1.DDS", "-dash.dds");
    std::filesystem::copy(capture("dds/rgba8_ms4.dds"), folder / path_from_utf8(name));
    CHECK(json::parse(run_ok(folder, {"info", "--json", "--", name}))["file"] == name);
    run_ok(folder, {"resolve", "--samples", "4", "-o", "./" + name + ".PNG", "--", name});
    CHECK(load(folder / path_from_utf8(name + ".PNG")).desc().width == 64);
}

TEST_CASE("a name that is not UTF-8 still opens, and gives valid JSON", "[cli]") {
    const ScratchFolder folder;
    std::filesystem::copy(capture("dds/rgba8_ms4.dds"), folder / "caf\xE9.dds");
    CHECK(run_json(folder, {"info", "caf\xE9.dds"})["file"] == "caf\uFFFD.dds");
}

TEST_CASE("a command that leaves something out says what", "[cli]") {
    const ScratchFolder folder;
    const auto warnings = [&](const Words& arguments) {
        const Outcome outcome = run_program(folder, arguments);
        CHECK(outcome.exit_code == 0);
        return outcome.err;
    };
    const std::string array = capture("dds/rgba8_array2_ms4.dds");
    CHECK_THAT(warnings({"convert", capture("dds/rgba8_ms4.dds"), "-o", "layers.surface"}),
               ContainsSubstring("--samples 4"));
    CHECK(warnings({"convert", array, "--samples", "4", "--compress", "-o", "array.surface"}).empty());
    CHECK_THAT(warnings({"convert", "array.surface", "--rect", "0,0,8,8", "-o", "part.surface"}),
               ContainsSubstring("first layer only") && ContainsSubstring("without its compression state"));
    CHECK_THAT(warnings({"decompress", "array.surface", "--flags", "all", "-o", "one.surface"}),
               ContainsSubstring("Only subresource 0 of 2"));
    CHECK_THAT(warnings({"resolve", capture("dds/d24s8_ms4.dds"), "--samples", "4", "-o", "depth.dds"}),
               ContainsSubstring("no stencil was written"));
}

}  // namespace samplescope::test
