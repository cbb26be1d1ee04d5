#pragma once

#include <samplescope/resolve.h>

#include "ops/transfer.h"

namespace samplescope {

/// A legal resolve, with its defaults filled in.
struct ResolvePlan {
    Rect rect;
    Reduction reduction = Reduction::average;
    TexelLayout layout;
    Kernel kernel;
    Warnings warnings;
};

/// Reports the first rule that the call breaks. Without `dst`, the destination's rules are left out.
[[nodiscard]] Result<ResolvePlan> plan_resolve(const Resource* dst, const Resource& src, const ResolveRegion& call);

}  // namespace samplescope
