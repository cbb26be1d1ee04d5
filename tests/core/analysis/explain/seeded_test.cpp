// Hundreds of made-up faults, whose truth is known from their seed.
#include "core/analysis/explain/faults.h"
#include "core/analysis/explain/scenes.h"

#include <samplescope/compare.h>

using namespace samplescope;
using namespace samplescope::test;

namespace {

struct Case {
    std::string_view scene_name;
    Resource source;
    Resource destination;
    Fault fault;

    [[nodiscard]] Resource result() const { return resolve_with(fault, source, destination); }
};

RuleChoice random_rule(Dice& dice, const Resource& source) {
    const SubresourceInfo info = source.info(0);
    std::vector<Rule> rules{Rule::min, Rule::max, Rule::sample};
    if (!info.layout.is_integer()) {
        rules.insert(rules.end(), {Rule::average, Rule::average});
    }
    if (!info.layout.is_integer() && info.aspect == Aspect::color) {
        rules.insert(rules.end(), {Rule::karis, Rule::lottes});
    }
    if (info.aspect == Aspect::color &&
        (info.layout.type == NumberType::srgb || info.layout.type == NumberType::unorm)) {
        rules.push_back(info.layout.type == NumberType::srgb ? Rule::average_of_codes : Rule::average_as_srgb);
    }
    const Rule rule = dice.pick(rules);
    return {rule, rule == Rule::sample ? dice.between(0, source.desc().samples - 1) : 0};
}

ColorChanges random_color_changes(Dice& dice, const SubresourceInfo& info) {
    if (info.aspect != Aspect::color || info.layout.is_integer()) {
        return {};
    }
    const int curve = dice.between(1, 10);
    return {.extra_srgb_encode = curve == 1,
            .extra_srgb_decode = curve == 2,
            .swapped_red_blue = info.layout.channel_count() >= 3 && dice.one_in(5),
            .alpha_dropped = dice.one_in(5),
            .clamped = info.layout.type == NumberType::floating && dice.one_in(5),
            .eight_bit = info.layout.type == NumberType::floating && dice.one_in(5)};
}

/// A region in a destination of another size: alone, or over magenta or noise.
void add_region(Dice& dice, Case& c) {
    ResourceDesc desc = c.destination.desc();
    const int width = dice.between(24, desc.width - 4);
    const int height = dice.between(20, desc.height - 4);
    c.fault.rect = Rect{0, 0, width, height}.moved_to(
        {dice.between(0, desc.width - width), dice.between(0, desc.height - height)});
    const int background = dice.between(0, 2);
    desc.width = width + (background == 0 ? 0 : dice.between(2, 30));
    desc.height = height + (background == 0 ? 0 : dice.between(2, 30));
    c.fault.at = {dice.between(0, desc.width - width), dice.between(0, desc.height - height)};
    const double red = plane_layout(desc.format, 0).is_integer() ? 251 : 0.87;
    c.destination = background == 2 ? noise(desc, dice.between(0, 999)) : filled(desc, {red, 0, red, 1});
}

Case random_case(std::uint32_t seed) {
    constexpr std::array formats{Format::r8g8b8a8_unorm,     Format::r8g8b8a8_unorm_srgb,
                                 Format::b8g8r8a8_unorm,     Format::b8g8r8x8_unorm_srgb,
                                 Format::r10g10b10a2_unorm,  Format::r11g11b10_float,
                                 Format::r16g16b16a16_float, Format::r16g16b16a16_unorm,
                                 Format::r32g32b32a32_float, Format::r8g8b8a8_snorm,
                                 Format::r16g16_float,       Format::b5g6r5_unorm,
                                 Format::r32_uint,           Format::d16_unorm,
                                 Format::d32_float};
    Dice dice(seed);
    ResourceDesc desc{.format = dice.pick(formats),
                      .width = dice.between(40, 64),
                      .height = dice.between(30, 44),
                      .samples = dice.pick(std::array{2, 4, 4, 4, 8, 16})};
    const std::string_view name = dice.pick(std::array{"flat", "flat", "showcase", "triangles", "noise"});
    const Resource source = scene(name, desc, seed);

    const Fault fault{.rule = random_rule(dice, source),
                      .flipped = dice.one_in(4),
                      .color = random_color_changes(dice, source.info(0)),
                      .rounding = dice.pick(
                          std::array{Rounding::nearest, Rounding::ties_up, Rounding::ties_down, Rounding::truncation})};
    desc.samples = 1;
    desc.format = fault.color.eight_bit ? Format::r8g8b8a8_unorm_srgb : desc.format;
    Case c{name, source, must(Resource::create(desc)), fault};
    if (dice.one_in(3)) {
        add_region(dice, c);
    }
    if (dice.one_in(6)) {
        const Rect rect = c.fault.rect.value_or(source.info(0).bounds());
        c.fault.stale_tiles = {{(rect.left + rect.right) / 2 / tile_size, (rect.top + rect.bottom) / 2 / tile_size}};
    }
    return c;
}

/// A change must be reported if the picture would be another without it, and never if it did not happen.
bool has_right_colors(const Case& c, const Resource& result, const Verdict& verdict) {
    constexpr std::array changes{&ColorChanges::extra_srgb_encode,
                                 &ColorChanges::extra_srgb_decode,
                                 &ColorChanges::gamma_encode,
                                 &ColorChanges::gamma_decode,
                                 &ColorChanges::swapped_red_blue,
                                 &ColorChanges::alpha_dropped,
                                 &ColorChanges::clamped};
    return verdict.color.eight_bit == c.fault.color.eight_bit && std::ranges::all_of(changes, [&](auto change) {
               if (verdict.color.*change) {
                   return c.fault.color.*change || (change == &ColorChanges::clamped && c.fault.color.eight_bit);
               }
               Case without = c;
               without.fault.color.*change = false;
               return !(c.fault.color.*change) || must(compare(result, without.result(), {.tolerance = 3})).equal();
           });
}

}  // namespace

TEST_CASE("seeded combinations of scene, format and fault get their verdict", "[explain]") {
    constexpr int cases = 520;
    int right = 0;
    for (int seed = 1; seed <= cases; ++seed) {
        const Case c = random_case(seed);
        const Resource result = c.result();
        const Verdict verdict = verdict_on(c.source, result);
        const bool placed = verdict.flipped == c.fault.flipped && verdict.at == c.fault.at &&
                            verdict.rect == c.fault.rect.value_or(c.source.info(0).bounds());
        const bool is_right = names(verdict, c.fault.rule) && placed &&
                              verdict.stale_tiles.size() == c.fault.stale_tiles.size() &&
                              has_right_colors(c, result, verdict);
        right += is_right ? 1 : 0;
        if (!is_right) {
            UNSCOPED_INFO("seed " << seed << ": " << rule_label(c.fault.rule) << " of " << c.scene_name << " in "
                                  << format_name(c.source.desc().format) << " got: " << verdict.sentence);
        }
        if (verdict.explained() && !names(verdict, c.fault.rule)) {
            FAIL_CHECK("a wrong rule for seed " << seed);
        }
    }
    CHECK(right >= cases * 99 / 100);
}

TEST_CASE("seeded regions keep their rect where it cuts through stale tiles", "[explain]") {
    constexpr int cases = 150;
    int right = 0;
    for (int seed = 1001; seed <= 1000 + cases; ++seed) {
        Case c = random_case(seed);
        Dice dice(seed + 5000);
        c.destination = must(Resource::create(
            {.format = c.destination.desc().format, .width = c.source.desc().width, .height = c.source.desc().height}));
        add_region(dice, c);
        const Rect rect = c.fault.rect.value();
        const Point on_side{dice.one_in(2) ? rect.left : rect.right - 1, dice.between(rect.top, rect.bottom - 1)};
        const Point on_end{dice.between(rect.left, rect.right - 1), dice.one_in(2) ? rect.top : rect.bottom - 1};
        const Point pixel = dice.one_in(2) ? on_side : on_end;
        c.fault.stale_tiles = {{pixel.x / tile_size, pixel.y / tile_size}};

        const Verdict verdict = verdict_on(c.source, c.result());
        const bool is_right = names(verdict, c.fault.rule) && verdict.rect == rect && verdict.at == c.fault.at &&
                              verdict.stale_tiles.size() == 1;
        right += is_right ? 1 : 0;
        CAPTURE(seed, c.scene_name, format_name(c.source.desc().format), rect, c.fault.at, pixel, verdict.sentence);
        CHECK((is_right || !verdict.explained()));
    }
    CHECK(right >= cases * 95 / 100);
}

TEST_CASE("a region over its own clear colour is given the range of rects that fit", "[explain]") {
    constexpr int cases = 72;
    int explained = 0;
    int in_doubt = 0;
    for (int seed = 1; seed <= cases; ++seed) {
        Dice dice(seed);
        const ResourceDesc desc{.format = seed % 2 == 0 ? Format::r8g8b8a8_unorm : Format::r16g16b16a16_float,
                                .width = 96,
                                .height = 64,
                                .samples = 4};
        const Resource source = scene("flat", desc, seed);
        const Rect rect{dice.between(0, 25), dice.between(0, 15), dice.between(70, 96), dice.between(48, 64)};
        const Point moved{dice.between(0, 96 - rect.width()), dice.between(0, 64 - rect.height())};
        const Fault fault{.flipped = dice.one_in(4), .rect = rect, .at = dice.one_in(2) ? rect.corner() : moved};
        // Blank, or another frame with the same clear colour.
        const Resource result = seed % 3 != 0
                                    ? resolve_with(fault, source)
                                    : resolve_with(fault, source, resolve_with({}, scene("flat", desc, seed + cases)));
        const Verdict verdict = verdict_on(source, result);
        if (verdict.explained()) {
            CAPTURE(seed, to_string(rect), verdict.sentence);
            const bool doubt = verdict.smallest_rect != verdict.largest_rect;
            CHECK((rect.contains(verdict.smallest_rect) && verdict.largest_rect.contains(rect)));
            CHECK((verdict.rect.contains(verdict.smallest_rect) && verdict.largest_rect.contains(verdict.rect)));
            CHECK_FALSE(verdict.sentence.contains(doubt ? "The region " : "cannot be seen"));
            ++explained;
            in_doubt += doubt ? 1 : 0;
        }
    }
    CHECK(explained >= cases * 9 / 10);
    CHECK((in_doubt > 0 && in_doubt < explained));
}
