// Takes the samples of a live OpenGL texture, for saving to a file that the inspector opens.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <cstdint>

namespace samplescope {

struct CaptureOptions {
    bool array = false;  ///< The texture is a GL_TEXTURE_2D_MULTISAMPLE_ARRAY.
    /// OpenGL pictures are usually stored bottom row first. This turns them upright and mirrors the sample
    /// positions to match; false keeps row 0 of the texture as row 0.
    bool flip = true;
    std::uint64_t memory_budget = default_memory_budget;
};

/// Reads every sample of a GL_TEXTURE_2D_MULTISAMPLE, colour or depth and stencil, with the driver's sample
/// positions. Works in the current context, which needs OpenGL 4.3, and leaves its state and the texture as
/// it found them.
[[nodiscard]] Result<Resource> capture_gl_texture(GlLoader loader, unsigned texture,
                                                  const CaptureOptions& options = {});

}  // namespace samplescope
