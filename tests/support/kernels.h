// Inputs and settings that reach every path of the kernels.
#pragma once

#include "support/support.h"

#include <samplescope/resolve.h>

#include <functional>
#include <random>

namespace samplescope::test {

/// Runs `check` with the CPU back end on each SIMD target that the machine has, then with OpenGL.
void on_every_target(const std::function<void(Backend&)>& check);

/// Random bits, often replaced by codes at the ends of a channel's range: zeros, denormals, infinities, NaNs.
[[nodiscard]] Texel awkward_texel(const TexelLayout& layout, std::mt19937& random);

/// Awkward texels as a renderer leaves them: some tiles of one shared value, and elsewhere mostly pixels whose
/// samples agree. Compressing it gives every kind of tile.
[[nodiscard]] Resource patchy(const ResourceDesc& desc, std::uint32_t seed);

/// Never empty.
[[nodiscard]] Rect random_rect(const Rect& bounds, std::mt19937& random);

/// Resolves into a fresh destination.
[[nodiscard]] Resource resolved(Backend& backend, const Resource& src, const ResolveRegion& call = {});

/// A one-pixel resource with these samples.
[[nodiscard]] Resource pixel_of(Format format, const std::vector<Texel>& samples);

}  // namespace samplescope::test
