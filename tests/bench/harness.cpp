#include "harness.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <vector>

namespace samplescope::bench {
namespace {

struct Entry {
    void (*run)();
    bool by_default;
};

std::map<std::string_view, Entry>& groups() {
    static std::map<std::string_view, Entry> all;
    return all;
}

void print_row(std::string_view work, double ms, std::string_view beside, std::string_view ratio,
               std::string_view target) {
    fmt::println("| {:<52} | {:>9.4g} | {:<32} | {:>14} | {:<18} |", work, ms, beside, ratio, target);
    std::fflush(stdout);
}

std::string verdict(double goal, std::string_view unit, bool met) {
    return goal == 0 ? "" : fmt::format("{:g}{}: {}", goal, unit, met ? "met" : "MISSED");
}

std::string describe(Timing timing) {
    return fmt::format("{} {:.4g}", timing.name, timing.ms);
}

int run(const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) {
        if (!groups().contains(name)) {
            fmt::println(stderr, "No group is called {}. There are:", name);
            for (const auto& group : groups()) {
                fmt::println(stderr, "  {}", group.first);
            }
            return 2;
        }
    }
    fmt::println("| Work | ms | Beside, ms | Ratio | Target |\n|---|--:|---|--:|---|");
    for (const auto& [name, entry] : groups()) {
        if (names.empty() ? entry.by_default : std::ranges::contains(names, name)) {
            entry.run();
        }
    }
    return 0;
}

}  // namespace

Group::Group(std::string_view name, void (*run)(), bool by_default) noexcept {
    groups().emplace(name, Entry{run, by_default});
}

double median_ms(const std::function<void(int)>& work, int runs) {
    using Clock = std::chrono::steady_clock;
    work(0);
    std::vector<double> times;
    const auto deadline = Clock::now() + std::chrono::seconds(2);
    for (int run = 1; run <= runs && (run <= 3 || Clock::now() < deadline); ++run) {
        const auto start = Clock::now();
        work(run);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void report_faster(std::string_view work, double ms, Timing peer, double factor) {
    print_row(work, ms, describe(peer), fmt::format("{:.2f}x as fast", peer.ms / ms),
              verdict(factor, "x", peer.ms / ms >= factor));
}

void report_within(std::string_view work, double ms, Timing floor, double factor) {
    print_row(work, ms, describe(floor), fmt::format("{:.2f}x as long", ms / floor.ms),
              verdict(factor, "x", ms / floor.ms <= factor));
}

void report_under(std::string_view work, double ms, double limit_ms) {
    print_row(work, ms, "", "", verdict(limit_ms, " ms", ms <= limit_ms));
}

void report_skipped(std::string_view work, std::string_view reason) {
    fmt::println("| {:<52} | | not measured: {} | | |", work, reason);
}

}  // namespace samplescope::bench

int main(int argc, char** argv) try {
    return samplescope::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
