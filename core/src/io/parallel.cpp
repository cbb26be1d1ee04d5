#include "io/parallel.h"

#include "io/errors.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace samplescope {

Result<void> for_each_step(std::size_t count, const std::function<Result<void>(std::size_t)>& step,
                           const Progress& progress) {
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> failed = false;
    Result<void> outcome;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        if (failed) {
            return;
        }
        auto result = step(index).and_then([&] { return report(progress, ++done, count); });
        if (!result && !failed.exchange(true)) {
            outcome = std::move(result);
        }
    });
    return outcome;
}

Result<void> write_in_order(std::size_t count,
                            const std::function<Result<void>(std::size_t, std::vector<std::byte>&)>& make,
                            const std::function<Result<void>(std::span<const std::byte>)>& write,
                            const Progress& progress) {
    struct Part {
        std::vector<std::byte> bytes;
        Result<void> made;
    };
    // The pipeline holds no more parts at once than this ring does.
    std::vector<Part> ring(2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
    std::size_t next = 0;
    std::atomic<bool> failed = false;
    Result<void> outcome;

    const auto number = [&](tbb::flow_control& flow) {
        if (next == count || failed) {
            flow.stop();
        }
        return next++;
    };
    const auto produce = [&](std::size_t index) {
        Part& part = ring[index % ring.size()];
        part.made = make(index, part.bytes);
        return index;
    };
    const auto consume = [&](std::size_t index) {
        if (failed) {
            return;
        }
        const Part& part = ring[index % ring.size()];
        outcome = part.made.and_then([&] { return write(part.bytes); }).and_then([&] {
            return report(progress, index + 1, count);
        });
        failed = !outcome;
    };
    tbb::parallel_pipeline(ring.size(),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, number) &
                               tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, produce) &
                               tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, consume));
    return outcome;
}

}  // namespace samplescope
