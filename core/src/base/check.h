#pragma once

#include <samplescope/error.h>

/// Returns a failed result's error from the calling function.
#define SAMPLESCOPE_CHECK(result)                   \
    if (const auto& checked = (result); !checked) { \
        return std::unexpected(checked.error());    \
    }
