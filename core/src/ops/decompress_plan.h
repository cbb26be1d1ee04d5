#pragma once

#include <samplescope/decompress.h>

namespace samplescope {

/// The work on one plane of the source.
struct DecompressStep {
    int src_subresource = 0;
    int dst_subresource = 0;
    Rect rect;
    Point at;
    DecompressFlags in_source = DecompressFlags::none;  ///< What is decompressed in place first.
    bool copies = false;                                ///< The decoded samples then go to the destination.
};

struct DecompressPlan {
    std::vector<DecompressStep> steps;
    Warnings warnings;
};

/// Reports the first rule that the call breaks.
[[nodiscard]] Result<DecompressPlan> plan_decompress(const Resource& dst, const Resource& src,
                                                     const DecompressRegion& call);

}  // namespace samplescope
