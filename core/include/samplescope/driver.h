// The OpenGL driver's own resolve, as a third opinion. These calls work in the current context, which needs
// OpenGL 4.3, and leave its state as they found it.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/explain.h>
#include <samplescope/resolve.h>

#include <string>
#include <vector>

namespace samplescope {

/// As `resolve_subresource_region`, but loads the samples into a real multisample texture and has
/// glBlitFramebuffer resolve it. A blit has no mode, so that of `call` is ignored.
/// Refuses with `ErrorCode::unsupported` where the driver lacks the format or the sample count.
[[nodiscard]] Result<Warnings> resolve_with_driver(GlLoader loader, Resource& dst, const Resource& src,
                                                   const ResolveRegion& call);

/// What the driver made of random samples in one plane of one format.
struct DriverRow {
    Format format = Format::unknown;
    int samples = 0;
    Verdict verdict;
};

struct DriverPattern {
    int samples = 0;
    std::vector<SampleOffset> offsets;  ///< By sample index, with y along the rows of the texture.
};

struct DriverReport {
    std::string vendor;
    std::string renderer;
    std::string version;
    std::vector<DriverRow> rows;          ///< By format, then sample count, then plane.
    std::vector<DriverPattern> patterns;  ///< For each sample count that the driver has.
    Warnings missing;                     ///< What it lacks: a count, as "16x", or a format at one count.
};

/// Tries the common render target and depth formats at 2, 4, 8 and 16 samples.
[[nodiscard]] Result<DriverReport> probe_driver(GlLoader loader, const Progress& progress = {});

}  // namespace samplescope
