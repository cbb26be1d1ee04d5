// compare, explain and driver, run by the real program on real captures.
#include "app/cli/program.h"

#include <samplescope/io.h>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

namespace samplescope::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using nlohmann::json;

TEST_CASE("compare finds one picture equal across file types", "[cli][compare]") {
    const ScratchFolder folder;
    CHECK_THAT(
        run_ok(folder, {"compare", capture("dds/rgba8_resolved.dds"), capture("resolved-images/rgba8_resolved.png")}),
        StartsWith("Equal in all 3072 pixels"));
    run_ok(folder, {"compare", capture("resolved-images/rgba16f_resolved.exr"), capture("dds/rgba16f_resolved.dds")});
    run_ok(folder, {"compare", capture("dds/d32f_resolved.dds"), capture("per-sample/d32f_s0.exr")});
    run_ok(folder,
           {"compare", capture("dds/d24s8_resolved.dds"), capture("per-sample/d24s8_s0.exr"), "--tolerance", "1"});
    run_ok(folder, {"compare", capture("dds/rgba8_resolved.dds"), capture("dds/rgba8_resolved_region.dds"), "--rect",
                    "13,10,42,31", "--at", "30,5"});
}

TEST_CASE("compare holds our resolve to a driver's whose file lost its sRGB tag", "[cli][compare]") {
    const ScratchFolder folder;
    run_ok(folder, {"resolve", capture("dds/srgb8_a8_ms4.dds"), "--samples", "4", "-o", "ours.dds"});
    const json report =
        run_json(folder, {"compare", "ours.dds", capture("dds/srgb8_a8_resolved.dds"), "--tolerance", "1"}, 0);
    CHECK(report["equal"] == true);
    CHECK_THAT(report["warnings"].dump(), ContainsSubstring("sRGB"));
}

TEST_CASE("compare takes slices against samples, with or without the count", "[cli][compare]") {
    const ScratchFolder folder;
    const std::string slices = capture("dds/rgba8_ms4.dds");
    run_ok(folder, {"convert", slices, "--samples", "4", "--compress", "-o", "packed.surface"});
    CHECK(run_json(folder, {"compare", slices, "packed.surface"}, 0)["pixels"] == 3072);
    run_ok(folder, {"compare", "packed.surface", slices, "--samples", "4"});
}

TEST_CASE("compare measures a difference and saves it", "[cli][compare]") {
    const ScratchFolder folder;
    const std::string on = capture("dds/srgb8_a8_resolved.dds");
    const std::string off = capture("dds/srgb8_a8_resolved_srgb_off.dds");
    const json report = run_json(folder, {"compare", on, off, "-o", "errors.dds"}, 1);
    CHECK(report["different_pixels"] == 293);
    CHECK(report["max_codes"] == 73);
    const Resource errors = load(folder / "errors.dds");
    CHECK(decode_texel(errors.info(0).layout, errors.texel(0, {5, 1}))[0] == 73);

    CHECK(run_json(folder, {"compare", on, off, "--tolerance", "73", "-o", "heat.png"}, 0)["different_pixels"] == 0);
    const Resource heat = load(folder / "heat.png");
    CHECK(decode_texel(heat.info(0).layout, heat.texel(0, {5, 1}))[0] > 0.8);
    CHECK(decode_texel(heat.info(0).layout, heat.texel(0, {60, 1}))[0] == 0);
}

TEST_CASE("compare and explain refuse pairs that make no sense", "[cli][compare][explain]") {
    const ScratchFolder folder;
    const std::string source = capture("dds/rgba8_ms4.dds");
    const std::string result = capture("dds/rgba8_resolved.dds");
    CHECK_THAT(run_refused(folder, {"compare", result, capture("grid/rgba8_grid2x2.png"), "-o", "diff.png"}),
               ContainsSubstring("64x48 against 128x96"));
    CHECK_THAT(run_refused(folder, {"compare", result, result, "--tolerance=-1"}), ContainsSubstring("tolerance"));
    CHECK_THAT(run_refused(folder, {"compare", result, "missing.dds"}), ContainsSubstring("missing.dds"));
    CHECK_THAT(run_refused(folder, {"explain", source, result}), ContainsSubstring("--samples 4"));
    CHECK_THAT(run_refused(folder, {"explain", result, source}), ContainsSubstring("1 sample"));
}

TEST_CASE("explain answers in a sentence", "[cli][explain]") {
    const ScratchFolder folder;
    CHECK_THAT(
        run_ok(folder, {"explain", capture("dds/srgb8_a8_ms4.dds"), capture("dds/srgb8_a8_resolved_srgb_off.dds"),
                        "--samples", "4"}),
        StartsWith("Averaged the stored sRGB codes instead of light: 293 edge pixels are up to 73 codes too dark.\n"));
    CHECK_THAT(
        run_ok(folder, {"explain", capture("dds/d24s8_ms4.dds"), capture("dds/d24s8_resolved.dds"), "--samples", "4"}),
        ContainsSubstring("[depth] Took sample 0") && ContainsSubstring("[stencil] Took sample 0"));
}

TEST_CASE("explain's JSON gives the rule and the place", "[cli][explain]") {
    const ScratchFolder folder;
    const std::string source = capture("dds/rgba8_ms4.dds");
    const json region =
        run_json(folder, {"explain", source, capture("dds/rgba8_resolved_region.dds"), "--samples", "4"}, 0);
    CHECK(region["rule"] == "average");
    CHECK(region["sample"].is_null());
    CHECK(region["flipped"] == false);
    CHECK(region["rect"] == json{13, 10, 42, 31});
    CHECK(region["at"] == json{30, 5});
    CHECK(region["ties"].empty());

    const json sample = run_json(folder, {"explain", source, capture("per-sample/rgba8_s2.png"), "--samples", "4"}, 0);
    CHECK((sample["rule"] == "sample" && sample["sample"] == 2));
    const json blank = run_json(
        folder, {"explain", capture("dds/d32f_ms4.dds"), capture("traps/d32f_resolve_on_save.dds"), "--samples", "4"},
        1);
    CHECK(blank["rule"] == "none");
}

TEST_CASE("explain sees through the program's own PNG export of an HDR resolve", "[cli][explain]") {
    const ScratchFolder folder;
    const std::string source = capture("dds/rgba16f_ms4.dds");
    run_ok(folder, {"resolve", source, "--samples", "4", "--mode", "karis", "-o", "karis.png"});
    const json report = run_json(folder, {"explain", source, "karis.png", "--samples", "4"}, 0);
    CHECK((report["rule"] == "karis" && report["eight_bit"] == true && report["clamped"] == true));
    CHECK(report["extra_srgb_encode"] == false);
}

TEST_CASE("explain tries a PNG as stencil where depth does not fit", "[cli][explain]") {
    const ScratchFolder folder;
    const std::string source = capture("dds/d24s8_ms4.dds");
    run_ok(folder, {"resolve", source, "--samples", "4", "--src-subresource", "1", "--mode", "max", "-o", "max.png"});
    const json report = run_json(folder, {"explain", source, "max.png", "--samples", "4"}, 0);
    CHECK((report["rule"] == "max" && report["plane"] == "stencil"));
}

TEST_CASE("explain says where the result holds the samples themselves", "[cli][explain]") {
    const ScratchFolder folder;
    const std::string source = capture("dds/rgba8_ms4.dds");
    CHECK_THAT(run_ok(folder, {"explain", source, source, "--samples", "4"}),
               StartsWith("The result looks like the source's samples") &&
                   ContainsSubstring("[result layer 2] Took sample 2"));
}

TEST_CASE("driver prints a table", "[cli][driver][gl]") {
    const ScratchFolder folder;
    CHECK_THAT(run_ok(folder, {"driver"}),
               ContainsSubstring("| R8G8B8A8_UNORM               | 4x      | average ") && ContainsSubstring("- 4x, "));
}

}  // namespace
}  // namespace samplescope::test
