// Checks and limits that several layers need of a resource.
#pragma once

#include <samplescope/resource.h>

#include <cstdint>
#include <string>

namespace samplescope {

/// The memory budget of a resource that takes no memory, or no more than one that the caller holds already.
inline constexpr std::uint64_t no_budget = UINT64_MAX;

[[nodiscard]] inline Result<void> check_subresource(const Resource& resource, int subresource) {
    if (subresource < 0 || subresource >= resource.subresource_count()) {
        return fail(ErrorCode::invalid_argument, "There is no subresource " + std::to_string(subresource) +
                                                     ": the last is " +
                                                     std::to_string(resource.subresource_count() - 1) + ".");
    }
    return {};
}

}  // namespace samplescope
