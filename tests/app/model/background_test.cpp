#include "model/work/background.h"

#include "model/results/whole_resolve.h"
#include "support/support.h"

#include <catch2/generators/catch_generators.hpp>

#include <chrono>

namespace samplescope::test {

using namespace app;

TEST_CASE("work that runs out of memory ends in an error", "[model]") {
    Background background({});
    Job<int> job(background, Lane::figures, [](const Progress&) -> Result<int> { throw std::bad_alloc(); });
    background.wait_until_idle();
    CHECK(refusal(job.take()).code == ErrorCode::out_of_memory);
}

TEST_CASE("slow work is cancelled once its inputs have changed, and leaves no error behind", "[model]") {
    Background background({});
    Latest<int, int> latest;
    const auto endless = [](const Progress& progress) -> Result<int> {
        for (int tries = 0; tries < 10'000; ++tries) {
            if (!progress(0)) {
                return cancellation();
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return 1;
    };
    const auto quick = [](const Progress&) { return Result<int>(2); };
    latest.update(background, Lane::resolves, 1, endless);
    latest.update(background, Lane::resolves, 2, quick);
    background.wait_until_idle();
    CHECK_FALSE(latest.update(background, Lane::resolves, 2, quick));
    CHECK(latest.error() == nullptr);
    background.wait_until_idle();
    REQUIRE(latest.update(background, Lane::resolves, 2, quick));
    CHECK(*latest.current_value() == 2);
}

TEST_CASE("a pane's filter can stop midway, and otherwise gives what one call gives", "[model]") {
    const Resource source = noise({Format::r16g16b16a16_float, 19, 530, 4}, 1);
    const ResolveRegion call{.mode = GENERATE(ResolveMode::karis, ResolveMode::b_spline), .diameter = 5};
    const auto resolve_until = [&](double end) {
        return resolve_whole(source, call, Engine::cpu, default_memory_budget,
                             [end](double done) { return done < end; });
    };
    Resource expected = must(make_destination(source, call));
    must(resolve_subresource_region(cpu(), expected, source, call));
    CHECK(same_samples(*must(resolve_until(2)).resource, expected));
    CHECK(refusal(resolve_until(0.5)).code == ErrorCode::cancelled);
}

}  // namespace samplescope::test
