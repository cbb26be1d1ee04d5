// Benchmarks are named groups of table rows. A row compares two timings of the same run.
#pragma once

#include <samplescope/error.h>

#include <functional>
#include <stdexcept>
#include <string_view>

namespace samplescope::bench {

/// Declared at namespace scope, it adds a group that `bench NAME` runs. Plain `bench` runs those by default.
struct Group {
    Group(std::string_view name, void (*run)(), bool by_default = true) noexcept;
};

/// The median time of `work` after one warm-up, over up to `runs` runs or about two seconds.
/// `work` gets the number of the run, so that it can rotate its inputs.
[[nodiscard]] double median_ms(const std::function<void(int)>& work, int runs = 21);

struct Timing {
    std::string_view name;
    double ms = 0;
};

/// Prints a row whose target is to be `factor` times as fast as the peer; 0 sets no target.
void report_faster(std::string_view work, double ms, Timing peer, double factor);
/// Prints a row whose target is to take at most `factor` times as long as the floor.
void report_within(std::string_view work, double ms, Timing floor, double factor);
/// Prints a row whose target is a time; 0 sets no target.
void report_under(std::string_view work, double ms, double limit_ms);
/// Prints a row that says why something was not measured.
void report_skipped(std::string_view work, std::string_view reason);

/// The value of a call that must succeed.
template <class T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

}  // namespace samplescope::bench
