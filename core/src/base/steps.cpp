#include "base/steps.h"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>

namespace samplescope {

Result<void> report(const Progress& progress, std::uint64_t done, std::uint64_t total) {
    if (progress && !progress(static_cast<double>(done) / static_cast<double>(total))) {
        return fail(ErrorCode::cancelled, "Cancelled.");
    }
    return {};
}

Progress part_of(const Progress& whole, int part, int parts) {
    return [&whole, part, parts](double fraction) { return !whole || whole((part + fraction) / parts); };
}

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

}  // namespace samplescope
