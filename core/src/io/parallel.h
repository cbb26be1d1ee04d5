#pragma once

#include "base/steps.h"

#include <cstddef>
#include <span>
#include <vector>

namespace samplescope {

/// Makes `count` parts of a file on every core, and hands them to `write` one at a time and in order.
/// `make` gets a buffer with leftovers. Stops at the first error.
[[nodiscard]] Result<void> write_in_order(std::size_t count,
                                          const std::function<Result<void>(std::size_t, std::vector<std::byte>&)>& make,
                                          const std::function<Result<void>(std::span<const std::byte>)>& write,
                                          const Progress& progress);

}  // namespace samplescope
