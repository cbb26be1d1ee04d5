// What the fuzzers of surfaces ask of a file that opens: it can be read, and saved and opened again unchanged.
#pragma once

#include "io/containers.h"

#include <tbb/global_control.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace samplescope::fuzz {

inline void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

inline void insist_on_same_samples(const Resource& a, const Resource& b) {
    insist(a.desc() == b.desc() && a.positions() == b.positions());
    std::vector<std::byte> first;
    std::vector<std::byte> second;
    for (int subresource = 0; subresource < a.subresource_count(); ++subresource) {
        for (int sample = 0; sample < a.desc().samples; ++sample) {
            for (int y = 0; y < a.info(subresource).height; ++y) {
                insist(std::ranges::equal(a.row(subresource, sample, y, first), b.row(subresource, sample, y, second)));
            }
        }
    }
}

inline void check_round_trip(std::span<const std::byte> file, LoadOptions options, decltype(&save_dds) save) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    options.memory_budget = 1 << 20;
    const auto loaded = load_bytes(file, options);
    if (!loaded) {
        insist(!loaded.error().message.empty());
        return;
    }
    insist(loaded->info.desc == loaded->resource.desc());
    std::ostringstream out;
    insist(save(out, loaded->resource, {}).has_value());
    const auto again = load_bytes(std::as_bytes(std::span(out.view())));
    insist(again.has_value());
    insist_on_same_samples(loaded->resource, again->resource);
}

}  // namespace samplescope::fuzz
