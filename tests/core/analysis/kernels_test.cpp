// The SIMD measures against plain loops over texels, on every instruction set and both kinds of storage.
#include "support/kernels.h"

#include <samplescope/compare.h>
#include <samplescope/compression.h>
#include <samplescope/statistics.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <algorithm>
#include <cmath>
#include <set>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

const auto kinds_of_format = {
    Format::r8_unorm,          Format::b5g6r5_unorm,     Format::b8g8r8x8_unorm,  Format::r8g8b8a8_unorm_srgb,
    Format::r8g8b8a8_snorm,    Format::r10g10b10a2_uint, Format::r16g16_sint,     Format::r16g16b16a16_unorm,
    Format::r32g32b32_uint,    Format::r32_sint,         Format::r11g11b10_float, Format::r16g16b16a16_float,
    Format::r32g32b32a32_float};

/// It spans two blocks of a row and two bands, and starts and ends inside a vector.
constexpr Rect area{3, 13, 278, 19};

Resource samples_of(Format format, std::uint32_t seed) {
    return patchy({.format = format, .width = 283, .height = 20, .samples = 4}, seed);
}

void for_each_pixel(const std::function<void(Point)>& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            visit({x, y});
        }
    }
}

Value value_at(const Resource& resource, Point pixel, int sample) {
    return decode_texel(resource.info(0).layout, resource.texel(0, pixel, sample));
}

std::vector<double> finite_values(const Resource& resource, int sample, int channel) {
    std::vector<double> values;
    for_each_pixel([&](Point p) { values.push_back(value_at(resource, p, sample)[channel]); });
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    return values;
}

void check_channel(const ChannelStatistics& found, const std::vector<double>& values) {
    const auto [min, max] = std::ranges::minmax(values);
    const double mean = std::ranges::fold_left(values, 0.0, std::plus{}) / static_cast<double>(values.size());
    CHECK(found.count == values.size());
    CHECK_THAT(found.min, WithinRel(min, 1e-7));
    CHECK_THAT(found.max, WithinRel(max, 1e-7));
    CHECK_THAT(found.mean, WithinAbs(mean, 1e-7 * std::max(max, -min)));
}

/// A channel's place among the values of its format.
double rank_of(const TexelLayout& layout, const Texel& texel, int channel) {
    const double value = decode_texel(layout, texel)[layout.rgba_index(channel)];
    const double code = channel_code(layout, texel, channel);
    const double codes = std::ldexp(1, layout.bits[channel]);
    switch (layout.type) {
        case NumberType::floating: return std::isnan(value) ? value : std::signbit(value) ? (codes / 2) - code : code;
        case NumberType::snorm: return std::round(value * ((codes / 2) - 1));
        case NumberType::sint: return value;
        default: return layout.is_padding(channel) ? 0 : code;
    }
}

double codes_apart(const TexelLayout& layout, const Texel& a, const Texel& b) {
    double largest = 0;
    for (int channel = 0; channel < layout.channel_count(); ++channel) {
        const double p = rank_of(layout, a, channel);
        const double q = rank_of(layout, b, channel);
        largest = std::isnan(p) != std::isnan(q) ? HUGE_VAL : std::fmax(largest, std::abs(p - q));
    }
    return largest;
}

double brightness(const Resource& resource, Point pixel, int sample) {
    const Value value = value_at(resource, pixel, sample);
    return std::ranges::fold_left(std::span(value).first(3), 0.0,
                                  [](double peak, double v) { return std::isfinite(v) ? std::max(peak, v) : peak; });
}

Anomaly anomalies_of(const Resource& resource, Point pixel, int sample) {
    double around = 0;
    for (int other = 0; other < 9 * 4; ++other) {
        const Point neighbour{pixel.x - 1 + (other % 3), pixel.y - 1 + (other / 3 % 3)};
        around = neighbour == pixel ? around : std::max(around, brightness(resource, neighbour, other / 9));
    }
    Anomaly kinds = brightness(resource, pixel, sample) > std::max(1.0, 8 * around) ? Anomaly::firefly : Anomaly::none;
    for (const double v : value_at(resource, pixel, sample)) {
        kinds = kinds | (std::isnan(v)   ? Anomaly::nan
                         : std::isinf(v) ? Anomaly::infinite
                         : v < 0         ? Anomaly::negative
                                         : Anomaly::none);
    }
    return kinds;
}

void count(AnomalyCounts& counts, Anomaly kinds) {
    counts.nan += has(kinds, Anomaly::nan) ? 1 : 0;
    counts.infinite += has(kinds, Anomaly::infinite) ? 1 : 0;
    counts.negative += has(kinds, Anomaly::negative) ? 1 : 0;
    counts.firefly += has(kinds, Anomaly::firefly) ? 1 : 0;
}

}  // namespace

TEST_CASE("statistics and histograms match a plain count, to the same bits everywhere", "[statistics]") {
    const Format format = GENERATE(values(kinds_of_format));
    CAPTURE(format_name(format));
    const Resource plain = samples_of(format, 1);
    const Resource packed = must(compress(plain));
    // Powers of two are exact in either scale.
    const HistogramOptions linear{.range = {-1, 1}, .bins = 2};
    const HistogramOptions stops{.range = {0x1p-8, 0x1p8}, .bins = 16, .logarithmic = true};
    std::uint64_t edges = 0;
    for_each_pixel([&](Point p) {
        const auto differs = [&](int sample) { return plain.texel(0, p, sample) != plain.texel(0, p, 0); };
        edges += differs(1) || differs(2) || differs(3) ? 1 : 0;
    });
    std::array<std::vector<double>, 4> reds;
    std::vector<std::uint64_t> by_sign(2);
    std::vector<std::uint64_t> by_stop(16);
    for (int sample = 0; sample < 4; ++sample) {
        reds[sample] = finite_values(plain, sample, 0);
        for (const double red : reds[sample]) {
            ++by_sign[static_cast<float>(red) + 1 < 1 ? 0 : 1];
            ++by_stop[static_cast<int>(
                std::clamp(static_cast<float>(std::log2(std::max(red, 1e-9))) + 8, 0.0F, 15.0F))];
        }
    }
    std::set<double> means;
    on_every_target([&](Backend&) {
        for (const Resource* resource : {&plain, &packed}) {
            const Statistics found = statistics(*resource, 0, area);
            CHECK(found.edge_pixels == edges);
            for (int sample = 0; sample < 4; ++sample) {
                check_channel(found.samples[sample][0], reds[sample]);
            }
            means.insert(found.all[0].mean);
            CHECK(histogram(*resource, 0, area, linear)[0] == by_sign);
            CHECK(histogram(*resource, 0, area, stops)[0] == by_stop);
        }
    });
    CHECK(means.size() == 1);
    for (int channel = 1; channel < 4 && plain.info(0).layout.channels == "RGBA"; ++channel) {
        check_channel(statistics(packed, 0, area).samples[2][channel], finite_values(plain, 2, channel));
    }
}

TEST_CASE("comparisons match a plain count, to the same bits everywhere", "[compare]") {
    const Format format = GENERATE(values(kinds_of_format));
    CAPTURE(format_name(format));
    const Resource a = samples_of(format, 1);
    const Resource b = must(compress(samples_of(format, 2)));
    constexpr double tolerance = 20;
    Comparison expected;
    std::vector<float> largest;
    for_each_pixel([&](Point p) {
        double worst = 0;
        for (int sample = 0; sample < 4; ++sample) {
            const double error = codes_apart(a.info(0).layout, a.texel(0, p, sample), b.texel(0, p, sample));
            expected.different_samples += error > tolerance ? 1 : 0;
            expected.worst = error > expected.max_codes ? WorstError{0, p, sample} : expected.worst;
            expected.max_codes = std::max(expected.max_codes, error);
            worst = std::max(worst, error);
        }
        expected.different_pixels += worst > tolerance ? 1 : 0;
        largest.push_back(static_cast<float>(worst));
    });
    std::set<std::pair<double, double>> figures;
    on_every_target([&](Backend&) {
        const Comparison found = must(compare(a, b, {.rect = area, .tolerance = tolerance}));
        CHECK(found.different_pixels == expected.different_pixels);
        CHECK(found.different_samples == expected.different_samples);
        CHECK(found.max_codes == expected.max_codes);
        CHECK((found.worst->pixel == expected.worst->pixel && found.worst->sample == expected.worst->sample));
        CHECK(std::ranges::equal(bytes_of(must(difference(a, b, {.rect = area}))), std::as_bytes(std::span(largest))));
        figures.emplace(found.psnr, must(score(a, b, area)).rms_error);
    });
    CHECK(figures.size() == 1);
}

TEST_CASE("anomalies match a plain search on every instruction set", "[statistics]") {
    const Resource plain =
        samples_of(GENERATE(Format::r11g11b10_float, Format::r16_float, Format::r32g32b32a32_float), 3);
    const Resource packed = must(compress(plain));
    Anomalies expected;
    for_each_pixel([&](Point p) {
        Anomaly& mark = expected.marks.emplace_back();
        for (int sample = 0; sample < 4; ++sample) {
            const Anomaly kinds = anomalies_of(plain, p, sample);
            count(expected.samples, kinds);
            mark = mark | kinds;
        }
        count(expected.pixels, mark);
    });
    on_every_target([&](Backend&) {
        for (const Resource* resource : {&plain, &packed}) {
            const Anomalies found = find_anomalies(*resource, 0, area);
            CHECK(found.samples == expected.samples);
            CHECK(found.pixels == expected.pixels);
            CHECK(std::ranges::equal(found.marks, expected.marks));
        }
    });
}
