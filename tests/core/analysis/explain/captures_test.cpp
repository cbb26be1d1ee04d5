// Real pairs, whose verdicts were measured apart from this code; see the READMEs under tests/data.
#include "core/analysis/pictures.h"

#include <samplescope/compare.h>
#include <samplescope/convert.h>
#include <samplescope/explain.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Explanation explain_capture(const std::string& source, const std::string& result) {
    return must(explain(data_file("renderdoc/dds/" + source + "_ms4.dds", 4), data_file("renderdoc/" + result)));
}

void check_plain(const Verdict& verdict, RuleChoice rule) {
    CAPTURE(verdict.sentence);
    CHECK(verdict.rule == rule);
    CHECK(verdict.ties.empty());
    CHECK(verdict.at == Point{});
    CHECK_FALSE(verdict.flipped);
    CHECK(verdict.color == ColorChanges{});
    CHECK(verdict.stale_tiles.empty());
    CHECK(verdict.misfit_pixels == 0);
}

}  // namespace

TEST_CASE("llvmpipe's colour resolves are averages", "[explain]") {
    const auto [source, result, rounding] = GENERATE(table<std::string, std::string, Rounding>({
        {"rgba8", "dds/rgba8_resolved.dds", Rounding::nearest},
        {"rgba8", "resolved-images/rgba8_resolved.png", Rounding::nearest},
        {"srgb8_a8", "dds/srgb8_a8_resolved.dds", Rounding::approximate},
        {"srgb8_a8", "resolved-images/srgb8_a8_resolved.png", Rounding::approximate},
        {"rgba16f", "dds/rgba16f_resolved.dds", Rounding::truncation},
        {"rgba16f", "resolved-images/rgba16f_resolved.exr", Rounding::truncation},
        {"rgba16f_nonfinite", "dds/rgba16f_nonfinite_resolved.dds", Rounding::truncation},
    }));
    CAPTURE(result);
    const Verdict verdict = explain_capture(source, result).main();
    check_plain(verdict, {Rule::average});
    CHECK(verdict.rect == Rect{0, 0, 64, 48});
    CHECK(verdict.rounding == rounding);
}

TEST_CASE("RenderDoc's own sRGB resolve is an average although its file lost the tag", "[explain]") {
    check_plain(explain_capture("srgb8_a8", "traps/srgb8_a8_resolve_on_save.dds").main(), {Rule::average});
}

TEST_CASE("a resolve with sRGB switched off averaged the codes", "[explain]") {
    const Resource source = data_file("renderdoc/dds/srgb8_a8_ms4.dds", 4);
    const Resource result = data_file("renderdoc/dds/srgb8_a8_resolved_srgb_off.dds");
    const Verdict verdict = must(explain(source, result)).main();
    check_plain(verdict, {Rule::average_of_codes});
    CHECK(verdict.sentence ==
          "Averaged the stored sRGB codes instead of light: 293 edge pixels are up to 73 codes too dark.");

    const Comparison gap = must(compare(result, reference_picture(source, result, verdict)));
    CHECK(gap.different_pixels == 293);
    CHECK(gap.max_codes == 73);
    const Point proof = verdict.proof.value();
    CHECK(must(compare(result, data_file("renderdoc/dds/srgb8_a8_resolved.dds"),
                       {.rect = Rect{proof.x, proof.y, proof.x + 1, proof.y + 1}}))
              .max_codes >= 72);
}

TEST_CASE("depth, stencil and integers were blitted as sample 0, each judged apart", "[explain]") {
    const auto [name, planes] =
        GENERATE(table<std::string, std::size_t>({{"r32ui", 1}, {"d32f", 1}, {"d24s8", 2}, {"d32fs8", 2}}));
    CAPTURE(name);
    const Explanation explanation = explain_capture(name, "dds/" + name + "_resolved.dds");
    REQUIRE(explanation.verdicts.size() == planes);
    CHECK((planes == 1 || explanation.verdicts[1].aspect == Aspect::stencil));
    for (const Verdict& verdict : explanation.verdicts) {
        check_plain(verdict, {Rule::sample, 0});
        CHECK(verdict.rounding == Rounding::exact);
    }
}

TEST_CASE("one exported sample is named", "[explain]") {
    const auto [source, extension] = GENERATE(table<std::string, std::string>(
        {{"rgba8", ".png"}, {"srgb8_a8", ".png"}, {"rgba16f", ".exr"}, {"d32f", ".exr"}}));
    const int sample = GENERATE(0, 1, 2, 3);
    check_plain(explain_capture(source, "per-sample/" + source + "_s" + std::to_string(sample) + extension).main(),
                {Rule::sample, sample});
}

TEST_CASE("each layer of an array gets its verdict, and a lone result finds its layer", "[explain]") {
    const Resource source = data_file("renderdoc/dds/rgba8_array2_ms4.dds", 4);
    const Resource result = data_file("renderdoc/dds/rgba8_array2_resolved.dds");
    const Explanation explanation = must(explain(source, result));
    REQUIRE(explanation.verdicts.size() == 2);
    check_plain(explanation.verdicts[0], {Rule::average});
    check_plain(explanation.verdicts[1], {Rule::average});

    const Resource second = must(crop(result, 1));
    CHECK(must(explain(source, second)).main().src_subresource == 1);
    // The triangles of layer 1 are moved by 2.6 pixels, which is no resolve of layer 0.
    CHECK_FALSE(must(explain(data_file("renderdoc/dds/rgba8_ms4.dds", 4), second)).main().explained());
}

TEST_CASE("a region is found at its offset", "[explain]") {
    const Verdict verdict = explain_capture("rgba8", "dds/rgba8_resolved_region.dds").main();
    CHECK(verdict.rule == RuleChoice{Rule::average});
    CHECK(verdict.rect == Rect{13, 10, 42, 31});
    CHECK(verdict.at == Point{30, 5});
    CHECK_THAT(verdict.sentence, ContainsSubstring("13,10,42,31") && ContainsSubstring("30,5"));
}

TEST_CASE("RenderDoc's blank depth resolve has no rule", "[explain]") {
    const Verdict verdict = explain_capture("d32f", "traps/d32f_resolve_on_save.dds").main();
    CHECK_FALSE(verdict.explained());
    CHECK_THAT(verdict.sentence, ContainsSubstring("no rule: the result is all zeros"));
}

TEST_CASE("an H100 averages, with the rounding that was measured", "[explain]") {
    const auto [name, rounding] = GENERATE(table<std::string, Rounding>({
        {"rgba8", Rounding::ties_down},
        {"rgb10a2", Rounding::ties_down},
        {"rgba16", Rounding::ties_up},
        {"srgb8", Rounding::approximate},
        {"r11g11b10f", Rounding::truncation},
        {"rgba16f", Rounding::nearest},
        {"rgba32f", Rounding::nearest},
    }));
    CAPTURE(name);
    const Verdict verdict = must(explain(data_file("nvidia-h100/" + name + "-4x.dds", 4),
                                         data_file("nvidia-h100/" + name + "-4x.resolved.dds")))
                                .main();
    check_plain(verdict, {Rule::average});
    CHECK(verdict.rounding == rounding);
}
