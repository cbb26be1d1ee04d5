// A plain, slow statement of the resolve arithmetic, which shares no code with the kernels or the shaders.
#pragma once

#include <samplescope/resolve.h>

#include <span>

namespace samplescope::test {

/// The value of one channel's code, in linear light for sRGB.
[[nodiscard]] double reference_value(const TexelLayout& layout, const Texel& texel, int channel);

/// For min, max, average, sample0 and average-of-codes.
[[nodiscard]] Texel reference_resolve(const TexelLayout& layout, std::span<const Texel> samples, ResolveMode mode);

/// Equal, or apart by one code where an sRGB mean lies too close to a tie for fixed point to tell.
[[nodiscard]] bool matches_reference(const TexelLayout& layout, std::span<const Texel> samples, ResolveMode mode,
                                     const Texel& got);

[[nodiscard]] std::vector<Texel> samples_at(const Resource& resource, int subresource, Point pixel);

}  // namespace samplescope::test
