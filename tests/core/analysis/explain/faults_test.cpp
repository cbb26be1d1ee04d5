// Made-up faults that could tempt a wrong verdict.
#include "core/analysis/explain/faults.h"
#include "core/analysis/explain/scenes.h"

#include <samplescope/convert.h>
#include <samplescope/resolve.h>
#include <samplescope/statistics.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr ResourceDesc small_rgba8{.format = Format::r8g8b8a8_unorm, .width = 64, .height = 48, .samples = 4};

}  // namespace

TEST_CASE("the range of a region's rect is no wider than the pictures leave it", "[explain]") {
    // Only 20,10,40,30 is lit, and a lone pixel at 3,20 shows that the region stops short of it.
    const Resource lit = scene("noise", small_rgba8);
    const Resource source = painted(small_rgba8, [&](Point p, int sample) {
        const bool is_lit = Rect{20, 10, 40, 30}.contains(p) || p == Point{3, 20};
        return is_lit ? decode_texel(lit.info(0).layout, lit.texel(0, p, sample)) : Value{};
    });
    const Verdict verdict = verdict_on(source, resolve_with({.rect = Rect{15, 8, 42, 33}, .at = {17, 9}}, source));
    CHECK(verdict.smallest_rect == Rect{20, 10, 40, 30});
    CHECK(verdict.largest_rect == Rect{4, 0, 62, 47});
    CHECK_THAT(verdict.sentence, ContainsSubstring("20,10,40,30 of the source, which lies at 22,11"));
}

TEST_CASE("a smooth crop of an average is not blamed on a rule that loosely fits elsewhere", "[explain]") {
    const auto [size, rect] =
        GENERATE(std::pair{Point{86, 88}, Rect{8, 75, 31, 87}}, std::pair{Point{70, 148}, Rect{1, 32, 17, 57}},
                 std::pair{Point{197, 168}, Rect{32, 136, 50, 145}});
    const Resource source = scene("showcase", {Format::b8g8r8x8_unorm, size.x, size.y, GENERATE(4, 8)});
    const Resource blank = must(Resource::create({Format::b8g8r8x8_unorm, 4 + rect.width(), 8 + rect.height()}));
    const Verdict verdict = verdict_on(source, resolve_with({.rect = rect, .at = {4, 8}}, source, blank));
    CAPTURE(verdict.sentence);
    CHECK(verdict.rule.rule == Rule::average);
}

TEST_CASE("gamma 2.2 is told from the sRGB curve", "[explain]") {
    const Format format = GENERATE(Format::r8g8b8a8_unorm, Format::r16g16b16a16_float);
    const auto darkest = GENERATE(0.0, 0.15);  // Above this the curves stay within a driver's rounding.
    const Resource drawn = scene(GENERATE("showcase", "flat", "noise"), small_rgba8);
    const Resource source = painted({format, 64, 48, 4}, [&](Point p, int sample) {
        Value value = decode_texel(drawn.info(0).layout, drawn.texel(0, p, sample));
        std::ranges::for_each(value, [&](double& channel) { channel = darkest + (channel * (1 - darkest)); });
        return value;
    });
    const Resource png = must(Resource::create({Format::r8g8b8a8_unorm, 64, 48}));
    for (const Rounding rounding : {Rounding::nearest, Rounding::truncation}) {
        for (ColorChanges color : {ColorChanges{.extra_srgb_encode = true},
                                   {.extra_srgb_decode = true},
                                   {.gamma_encode = true},
                                   {.gamma_decode = true}}) {
            const Verdict verdict =
                verdict_on(source, resolve_with({.color = color, .rounding = rounding}, source, png));
            CAPTURE(format_name(format), darkest, rounding, color.gamma_encode, color.gamma_decode, verdict.sentence);
            color.eight_bit = format != Format::r8g8b8a8_unorm;
            CHECK(verdict.rule == RuleChoice{Rule::average});
            CHECK(verdict.color == color);
        }
    }
}

TEST_CASE("where the two curves give the same picture, the verdict says so", "[explain]") {
    // 0.1 encodes to 89.0 and 89.5, and the mean of that and 0.14 to 97.2 and 97.3.
    const Resource source =
        painted({Format::r32_float, 8, 8, 2}, [](Point p, int sample) { return Value{p.x + sample > 4 ? 0.14 : 0.1}; });
    const Resource png = must(Resource::create({Format::r8_unorm, 8, 8}));
    const Verdict verdict = verdict_on(source, resolve_with({.color = {.gamma_encode = true}}, source, png));
    CHECK(std::ranges::contains(verdict.details, "These pictures cannot tell the sRGB curve from gamma 2.2."));
}

TEST_CASE("a band of stale tiles across the picture does not make a region of the rest", "[explain]") {
    const Resource source = scene(GENERATE("flat", "showcase", "noise"), small_rgba8);
    Fault fault;
    for (int tile = 8; tile < 40; ++tile) {
        fault.stale_tiles.push_back({tile % 8, tile / 8});
    }
    const Verdict verdict = verdict_on(source, resolve_with(fault, source));
    CAPTURE(verdict.sentence);
    CHECK(names(verdict, {Rule::average}));
    CHECK(verdict.rect == source.info(0).bounds());
    CHECK(verdict.stale_tiles.size() == 32);
}

TEST_CASE("a dropped alpha is 0 or 1 throughout", "[explain]") {
    const Resource source = scene("flat", small_rgba8);
    const Resource exact = resolve_with({}, source);
    const auto with_alpha = [&](auto alpha_at) {
        return verdict_on(source, painted(exact.desc(), [&](Point p, int) {
                              Value value = decode_texel(exact.info(0).layout, exact.texel(0, p));
                              value[3] = alpha_at(p);
                              return value;
                          }));
    };
    const Verdict zero = with_alpha([](Point) { return 0; });
    CHECK(zero.rule == RuleChoice{Rule::average});
    CHECK(zero.color == ColorChanges{.alpha_dropped = true});
    CHECK_FALSE(with_alpha([](Point p) { return (p.x + p.y) % 2; }).explained());

    const Verdict damaged = with_alpha([](Point p) { return p == Point{30, 20} ? 0.5 : 0; });
    CHECK(damaged.misfit_pixels == 1);
    CHECK(damaged.proof == Point{30, 20});
}

TEST_CASE("unrelated pictures have no rule", "[explain]") {
    const Format format = GENERATE(Format::r8g8b8a8_unorm, Format::r16g16b16a16_float, Format::d16_unorm);
    const ResourceDesc desc{.format = format, .width = 56, .height = 40, .samples = 4};
    const ResourceDesc single{.format = format, .width = 56, .height = 40};
    for (const std::string_view name : {"flat", "showcase", "noise"}) {
        const Resource source = scene(name, desc);
        for (const Resource& other :
             {resolve_with({}, scene("flat", desc, 2)), resolve_with({{Rule::min}}, scene("triangles", desc)),
              noise(single, 5), filled(single, {})}) {
            const Verdict verdict = verdict_on(source, other);
            CAPTURE(name, format_name(format), verdict.sentence);
            CHECK_FALSE(verdict.explained());
        }
    }
}

TEST_CASE("two pictures of flat triangles share no region, although short edges look alike", "[explain]") {
    for (int seed = 1; seed <= 30; ++seed) {
        const ResourceDesc desc{
            .format = seed % 2 == 0 ? Format::r8_unorm : Format::b5g6r5_unorm, .width = 64, .height = 48, .samples = 4};
        const Verdict verdict =
            verdict_on(scene("flat", desc, seed), resolve_with({{Rule::min}}, scene("flat", desc, seed + 100)));
        CAPTURE(seed, verdict.sentence);
        CHECK_FALSE(verdict.explained());
    }
}

TEST_CASE("a clean patch in a wrong picture is no region", "[explain]") {
    const Resource source = scene(GENERATE("flat", "showcase", "noise"), small_rgba8);
    Resource result = resolve_with({}, source);
    SECTION("a few pixels are wrong") {
        set_value(result, {50, 40}, {1, 0, 1, 0.5});
        set_value(result, {2, 45}, {1, 0, 1, 0.5});
        const Verdict verdict = verdict_on(source, result);
        CHECK_FALSE(verdict.explained());
        CHECK(verdict.nearest == RuleChoice{Rule::average});
        CHECK(verdict.misfit_pixels == 2);
        CHECK((verdict.proof == Point{50, 40} || verdict.proof == Point{2, 45}));
    }
    SECTION("a wide filter was used") {
        must(resolve_subresource_region(cpu(), result, source,
                                        {.mode = GENERATE(ResolveMode::b_spline, ResolveMode::box)}));
        CHECK_FALSE(verdict_on(source, result).explained());
    }
    SECTION("one sample was left out of the average") {
        paint(result, 0, [&](Point p, int) {
            Value sum{};
            for (int sample = 0; sample < 3; ++sample) {
                const Value value = decode_texel(source.info(0).layout, source.texel(0, p, sample));
                std::ranges::transform(sum, value, sum.begin(), [](double a, double b) { return a + (b / 3); });
            }
            return sum;
        });
        CHECK_FALSE(verdict_on(source, result).explained());
    }
}

TEST_CASE("the library's own modes are recognised", "[explain]") {
    const auto [mode, rule] = GENERATE(table<ResolveMode, Rule>({{ResolveMode::average, Rule::average},
                                                                 {ResolveMode::min, Rule::min},
                                                                 {ResolveMode::karis, Rule::karis},
                                                                 {ResolveMode::lottes, Rule::lottes}}));
    // Random bits hold NaN, infinities, denormals and both signs.
    for (const Format format :
         {Format::r16g16b16a16_float, Format::r32g32b32a32_float, Format::r11g11b10_float, Format::r9g9b9e5_sharedexp,
          Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_snorm, Format::b5g5r5a1_unorm}) {
        const ResourceDesc desc{.format = format, .width = 48, .height = 30, .samples = 4};
        for (const Resource& source : {scene("showcase", desc), noise(desc, 3)}) {
            Resource result = must(make_destination(source, {.mode = mode}));
            must(resolve_subresource_region(cpu(), result, source, {.mode = mode}));
            const Verdict verdict = verdict_on(source, result);
            CAPTURE(format_name(format), rule_name(rule), verdict.sentence, verdict.details);
            CHECK(names(verdict, {rule}));
        }
    }
}

TEST_CASE("each kind of rounding is told from the others", "[explain]") {
    const Resource source = scene("noise", {.format = GENERATE(Format::r8g8b8a8_unorm, Format::r16g16b16a16_float),
                                            .width = 20,
                                            .height = 20,
                                            .samples = 4});
    for (const Rounding rounding : {Rounding::ties_up, Rounding::ties_down, Rounding::truncation}) {
        CHECK(verdict_on(source, resolve_with({.rounding = rounding}, source)).rounding == rounding);
    }
    CHECK(verdict_on(source, resolve_with({{Rule::max}}, source)).rounding == Rounding::exact);
}

TEST_CASE("two codes off is rounding, and three is not", "[explain]") {
    const Resource source = scene("flat", small_rgba8);
    const Resource exact = resolve_with({}, source);
    const auto off_by = [&](int codes) {
        return painted(exact.desc(), [&](Point p, int) {
            Value value = decode_texel(exact.info(0).layout, exact.texel(0, p));
            value[1] += ((p.x + p.y) % 2 == 0 ? codes : -codes) / 255.0;
            return value;
        });
    };
    const Verdict loose = verdict_on(source, off_by(2));
    CHECK(loose.rule == RuleChoice{Rule::average});
    CHECK(loose.rounding == Rounding::approximate);
    CHECK_THAT(loose.details.back(), ContainsSubstring("up to 2.5 count as rounding"));
    CHECK_FALSE(verdict_on(source, off_by(3)).explained());
}

TEST_CASE("rules that tie are all named, in order", "[explain]") {
    const ResourceDesc desc{.format = Format::r16_float, .width = 9, .height = 9, .samples = 2};
    const Resource rising =
        painted(desc, [](Point p, int sample) { return Value{p.x + (p.y * 0.125) + (sample * 4.0)}; });
    const Verdict verdict = verdict_on(rising, resolve_with({{Rule::sample, 1}}, rising));
    CHECK(verdict.rule == RuleChoice{Rule::max});
    CHECK(verdict.ties == std::vector<RuleChoice>{{Rule::sample, 1}});

    const Resource level = filled(desc, {0.5});
    const Verdict any = verdict_on(level, resolve_with({}, level));
    CHECK(any.rule == RuleChoice{Rule::average});
    CHECK(any.ties.size() == 6);
    CHECK_THAT(any.sentence, ContainsSubstring("Every rule fits"));
}

TEST_CASE("a single edge pixel decides the rule", "[explain]") {
    Resource source = filled({.format = Format::r8_unorm, .width = 300, .height = 200, .samples = 4}, {0.5});
    set_value(source, {211, 133}, {1}, 2);
    set_value(source, {211, 133}, {0}, 0);
    const Verdict verdict = verdict_on(source, resolve_with({{Rule::max}}, source));
    CHECK(verdict.rule == RuleChoice{Rule::max});
    CHECK(verdict.proof == Point{211, 133});
}

TEST_CASE("samples that were clamped before the resolve are told from a clamped result", "[explain]") {
    const Resource source =
        scene("flat", {.format = Format::r16g16b16a16_float, .width = 40, .height = 30, .samples = 4});
    for (const ColorChanges color : {ColorChanges{.clamped = true}, ColorChanges{.clamped_samples = true}}) {
        const Verdict verdict = verdict_on(source, resolve_with({.color = color}, source));
        CHECK(verdict.rule == RuleChoice{Rule::average});
        CHECK(verdict.color == color);
    }
}

TEST_CASE("a picture that went through 8 bits is recognised in a finer format", "[explain]") {
    const Resource source =
        scene("showcase", {.format = Format::r16g16b16a16_unorm, .width = 64, .height = 36, .samples = 4});
    const Resource narrow =
        resolve_with({}, source, must(Resource::create({.format = Format::r8g8b8a8_unorm, .width = 64, .height = 36})));
    const Verdict verdict = verdict_on(source, must(convert_format(narrow, Format::r16g16b16a16_unorm)).resource);
    CHECK(verdict.rule == RuleChoice{Rule::average});
    CHECK(verdict.color == ColorChanges{.eight_bit = true});
}

TEST_CASE("an earlier frame that shows through cleared tiles marks a missed decompress", "[explain]") {
    const Resource source = scene("flat", {.format = Format::r8g8b8a8_unorm, .width = 128, .height = 96, .samples = 4});
    const Resource earlier = resolve_with({}, scene("showcase", source.desc()));
    Resource result = resolve_with({}, source);
    std::vector<Rect> cleared;
    for (int y = 0; y < 96; y += tile_size) {
        for (int x = 0; x < 128; x += tile_size) {
            const Rect tile{x, y, x + tile_size, y + tile_size};
            if (statistics(source, 0, tile).fit() == Range{}) {
                std::array<std::byte, 256> texels{};
                earlier.read(0, 0, tile, texels);
                result.write(0, 0, tile, texels);
                cleared.push_back(tile);
            }
        }
    }
    REQUIRE(cleared.size() > 20);
    const Verdict verdict = verdict_on(source, result);
    CHECK(verdict.rule == RuleChoice{Rule::average});
    CHECK(verdict.stale_tiles == cleared);
    CHECK(cleared[0].contains(verdict.proof.value()));
    CHECK_THAT(verdict.sentence, ContainsSubstring("missed clear decompress"));
}

TEST_CASE("a region is found over another frame", "[explain]") {
    const ResourceDesc desc{.format = Format::r8g8b8a8_unorm_srgb, .width = 160, .height = 90, .samples = 4};
    const auto [name, under] = GENERATE(table<std::string_view, std::string_view>(
        {{"showcase", "flat"}, {"flat", "triangles"}, {"showcase", "showcase"}}));
    const Resource source = scene(name, desc);
    const Fault fault{.rule = {Rule::average_of_codes}, .rect = Rect{50, 30, 110, 75}, .at = {7, 3}};
    const Verdict verdict = verdict_on(source, resolve_with(fault, source, resolve_with({}, scene(under, desc, 7))));
    CAPTURE(name, under, verdict.sentence);
    CHECK(verdict.rule == fault.rule);
    CHECK(verdict.rect == fault.rect);
    CHECK(verdict.at == fault.at);
}

TEST_CASE("depth can follow a rule while stencil follows none", "[explain]") {
    const Resource source =
        scene("showcase", {.format = Format::d24_unorm_s8_uint, .width = 64, .height = 36, .samples = 4});
    const Explanation explanation = must(explain(source, resolve_with({{Rule::min}}, source)));
    CHECK(explanation.verdicts.at(0).rule == RuleChoice{Rule::min});
    CHECK(explanation.main().aspect == Aspect::stencil);
    CHECK_THAT(explanation.main().sentence, ContainsSubstring("all zeros"));
}

TEST_CASE("pictures of any size are taken", "[explain]") {
    const auto [width, height] = GENERATE(table<int, int>({{1, 1}, {1, 70}, {70, 1}, {3, 5}}));
    const Resource source =
        noise({.format = Format::r8g8b8a8_unorm, .width = width, .height = height, .samples = 8}, 1);
    CHECK(verdict_on(source, resolve_with({{Rule::sample, 5}}, source)).rule == RuleChoice{Rule::sample, 5});
    CHECK_FALSE(verdict_on(source, noise({.format = Format::r8g8b8a8_unorm, .width = 9, .height = 9}, 2)).explained());
}

TEST_CASE("explain refuses what is no resolve, and can be cancelled", "[explain]") {
    const Resource source = scene("flat", small_rgba8);
    const Resource result = resolve_with({}, source);
    CHECK_THAT(refusal(explain(result, source)).message, ContainsSubstring("source has 1 sample"));
    CHECK_THAT(refusal(explain(source, source)).message, ContainsSubstring("result has 4 samples"));
    CHECK(refusal(explain(source, result, [](double) { return false; })).code == ErrorCode::cancelled);
}
