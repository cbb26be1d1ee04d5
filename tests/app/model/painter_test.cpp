#include "model/paint/painter.h"

#include "app/captures.h"

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>

namespace samplescope::test {
namespace {

using namespace app;

Image capture_4x(std::string_view name) {
    return {share(load(capture_path(name), 4))};
}

/// The light on the screen for one sample, under Reinhard's curve at +1 stop.
Value shown_light(const Image& image, Point pixel, int sample) {
    const TexelLayout layout = image.info().layout;
    Value value = decode_texel(layout, image.resource->texel(0, pixel, sample));
    if (std::ranges::any_of(value, [](double v) { return !std::isfinite(v); })) {
        const bool nan = std::ranges::any_of(value, [](double v) { return std::isnan(v); });
        value = nan ? Value{0xFF, 0x4F, 0xD8} : Value{0x4D, 0xE8, 0xFF};
        std::ranges::transform(value, value.begin(), [](double code) { return srgb_to_linear(code / 255); });
        return value;
    }
    for (double& v : value) {
        v = 2 * std::max(layout.type == NumberType::unorm ? srgb_to_linear(v) : v, 0.0);
        v = v / (1 + v);
    }
    return value;
}

}  // namespace

TEST_CASE("a reduced picture is the mean light of its blocks, after the tonemapper", "[model]") {
    const Format format = GENERATE(Format::b8g8r8a8_unorm, Format::r8g8b8a8_unorm_srgb, Format::r16g16b16a16_float,
                                   Format::r10g10b10a2_unorm);
    const Image image{share(noise({format, 611, 443, 2}, 1))};
    const PaintRequest request{
        .layer = {.image = image, .sample = 1, .look = {.curve = Curve::reinhard, .exposure = 1}},
        .area = {4, 8, 611, 443},
        .level = 2};
    const std::vector<std::byte> rgba = paint(request);
    REQUIRE(request.size() == Size{152, 109});
    double worst = 0;
    for (int index = 0; index < 152 * 109; index += 19) {
        const Rect block =
            Rect{0, 0, 4, 4}.moved_to({4 + (index % 152 * 4), 8 + (index / 152 * 4)}).intersection(request.area);
        Value sum{};
        for (int i = 0; i < block.width() * block.height(); ++i) {
            const Value light =
                shown_light(image, {block.left + (i % block.width()), block.top + (i / block.width())}, 1);
            std::ranges::transform(sum, light, sum.begin(), std::plus{});
        }
        for (int c = 0; c < 3; ++c) {
            const double code = 255 * linear_to_srgb(sum[c] / (block.width() * block.height()));
            worst = std::max(worst, std::abs(code - std::to_integer<int>(rgba[(4 * index) + c])));
        }
    }
    CHECK(worst < 0.7);
}

TEST_CASE("overlays count what the capture's README counts", "[model]") {
    const SharedOverlay fragments = must(make_overlay(capture_4x("rgba8_ms4.dds"), Overlay::fragments));
    CHECK(fragments->legend[0].count == 2779);
    CHECK(fragments->legend[1].count == 290);
    CHECK(fragments->legend[2].count == 3);
    CHECK(must(make_overlay(capture_4x("rgba8_ms4.dds"), Overlay::edges))->legend[1].count == 293);

    // Only sample 2 of this pixel is covered, by the nearest triangle.
    for (const auto& [overlay, winner] : {std::pair{Overlay::min_winner, "2"}, {Overlay::max_winner, "0"}}) {
        const SharedOverlay map = must(make_overlay(capture_4x("d32f_ms4.dds"), overlay));
        CHECK(map->legend[map->class_at({5, 1})].label == winner);
    }
}

}  // namespace samplescope::test
