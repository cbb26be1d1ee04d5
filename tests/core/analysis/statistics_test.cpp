#include "core/analysis/pictures.h"

#include <samplescope/statistics.h>

#include <cmath>

using namespace samplescope;
using namespace samplescope::test;

namespace {

constexpr Rect everything{0, 0, max_extent, max_extent};

Resource dim_picture() {
    return painted({.format = Format::r16g16b16a16_float, .width = 20, .height = 40, .samples = 4},
                   [](Point, int) { return Value{0.5, 0.25, 0.125, 1}; });
}

}  // namespace

TEST_CASE("statistics cover each sample of the rect and leave out what is not finite", "[statistics]") {
    Resource resource = painted({.format = Format::r32g32_float, .width = 30, .height = 40, .samples = 2},
                                [](Point p, int sample) { return Value{1.0 * p.x, p.y < 20 ? 0.0 : sample * -2.0}; });
    set_value(resource, {12, 12}, {NAN, HUGE_VAL}, 1);

    const Statistics found = statistics(resource, 0, {10, 10, 15, 30});
    CHECK(found.pixels == 100);
    CHECK(found.edge_pixels == 51);
    REQUIRE(found.samples.size() == 2);
    CHECK((found.samples[0][0].min == 10 && found.samples[0][0].max == 14 && found.samples[0][0].mean == 12));
    CHECK(found.samples[1][1].count == 99);
    CHECK(found.samples[1][1].mean == -100.0 / 99);
    CHECK(found.all[0].count == 199);
    CHECK(found.all[2].count == 0);
    CHECK(found.fit() == Range{-2, 14});
    CHECK(found.fit(0) == Range{10, 14});
}

TEST_CASE("a fitted range is never empty", "[statistics]") {
    CHECK(statistics(dim_picture(), 0, everything).fit(0) == Range{0, 0.5});
    CHECK(statistics(dim_picture(), 0, {50, 50, 60, 60}).fit() == Range{0, 1});
}

TEST_CASE("statistics keep every bit of large integers", "[statistics]") {
    const Resource ids = painted({.format = Format::r32_uint, .width = 2},
                                 [](Point p, int) { return Value{p.x == 0 ? 7.0 : 4026531841.0}; });
    CHECK(statistics(ids, 0, everything).fit() == Range{7, 4026531841.0});
    const Resource debts = painted({.format = Format::r32_sint}, [](Point, int) { return Value{-2000000001.0}; });
    CHECK(statistics(debts, 0, everything).all[0].min == -2000000001.0);
}

TEST_CASE("a histogram bins finite values and keeps outliers at its ends", "[statistics]") {
    const std::array values{-1.0, 0.0, 0.3, 0.6, 0.7, 1.0, 9.0, double{NAN}};
    const Resource resource = painted({.format = Format::r32_float, .width = 8, .samples = 2},
                                      [&](Point p, int sample) { return Value{sample == 0 ? values[p.x] : 0.4}; });
    using Bins = std::vector<std::uint64_t>;
    CHECK(histogram(resource, 0, everything, {.bins = 4})[0] == Bins{2, 9, 2, 2});
    CHECK(histogram(resource, 0, everything, {.bins = 4, .sample = 0})[0] == Bins{2, 1, 2, 2});
    CHECK(histogram(resource, 0, everything, {.range = {0.25, 16}, .bins = 3, .sample = 0, .logarithmic = true})[0] ==
          Bins{5, 1, 1});
    CHECK(histogram(resource, 0, everything)[1].empty());
}

TEST_CASE("anomalies are counted, marked and found in order", "[statistics]") {
    Resource resource = dim_picture();
    CHECK_FALSE(find_anomalies(resource, 0, everything).next(std::nullopt));

    set_value(resource, {4, 2}, {NAN, 0, 0, 1}, 0);
    set_value(resource, {4, 2}, {NAN, -1, 0, 1}, 3);
    set_value(resource, {19, 15}, {0, 0, -HUGE_VAL, 1}, 1);
    set_value(resource, {0, 39}, {0, 30, 0, 1}, 2);
    set_value(resource, {9, 9}, {-0.0, 0, 0, 1}, 2);

    const Anomalies found = find_anomalies(resource, 0, everything);
    CHECK(found.samples == AnomalyCounts{.nan = 2, .infinite = 1, .negative = 1, .firefly = 1});
    CHECK(found.pixels == AnomalyCounts{.nan = 1, .infinite = 1, .negative = 1, .firefly = 1});
    CHECK(found.at({4, 2}) == (Anomaly::nan | Anomaly::negative));
    CHECK(found.next(std::nullopt) == Point{4, 2});
    CHECK(found.next(Point{4, 2}) == Point{19, 15});
    CHECK(found.next(Point{0, 39}) == Point{4, 2});
    CHECK(found.next(Point{4, 2}, Anomaly::all, true) == Point{0, 39});
    CHECK(found.next(Point{4, 2}, Anomaly::nan) == Point{4, 2});
    CHECK(find_anomalies(resource, 0, {5, 0, 20, 39}).samples == AnomalyCounts{.infinite = 1});
}

TEST_CASE("a bright line is no firefly, even where it leaves the rect or a band", "[statistics]") {
    Resource resource = dim_picture();
    set_value(resource, {7, 15}, {50, 50, 50, 1}, 0);
    set_value(resource, {8, 16}, {50, 50, 50, 1}, 1);
    CHECK(find_anomalies(resource, 0, everything).samples.firefly == 0);
    CHECK(find_anomalies(resource, 0, {8, 16, 9, 17}).samples.firefly == 0);
}
