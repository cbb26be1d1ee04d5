#pragma once

#include <samplescope/error.h>

#include <new>

namespace samplescope {

/// Runs work that returns a `Result`, and turns a failed allocation into an error.
template <class Work>
[[nodiscard]] auto guard_memory(Work&& work) -> decltype(work()) {
    try {
        return std::forward<Work>(work)();
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::out_of_memory, "Out of memory. Close other surfaces or programs and try again.");
    }
}

}  // namespace samplescope
