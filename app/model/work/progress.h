#pragma once

#include <samplescope/error.h>

namespace samplescope::app {

/// What work gives once its `Progress` has told it to stop.
[[nodiscard]] inline std::unexpected<Error> cancellation() {
    return fail(ErrorCode::cancelled, "Cancelled.");
}

/// The progress of step `index` out of `count` equal ones.
[[nodiscard]] inline Progress step_of(const Progress& whole, double index, double count) {
    return [=](double fraction) { return !whole || whole((index + fraction) / count); };
}

}  // namespace samplescope::app
