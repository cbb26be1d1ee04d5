// Long work that reports its progress and can be cancelled.
#pragma once

#include <samplescope/error.h>

#include <cstddef>

namespace samplescope {

/// Tells the caller's `progress` how far the work is, and fails where the caller wants it stopped.
[[nodiscard]] Result<void> report(const Progress& progress, std::uint64_t done, std::uint64_t total);

/// The progress of one of `parts` equal parts of the work. `whole` must outlive it.
[[nodiscard]] Progress part_of(const Progress& whole, int part, int parts);

/// Runs `count` steps on every core. After an error or a cancel, no further step starts.
[[nodiscard]] Result<void> for_each_step(std::size_t count, const std::function<Result<void>(std::size_t)>& step,
                                         const Progress& progress = {});

}  // namespace samplescope
