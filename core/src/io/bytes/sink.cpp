#include "io/bytes/sink.h"

#include "base/steps.h"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>

namespace samplescope {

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
