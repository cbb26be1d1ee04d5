#pragma once

#include "io/bytes/source.h"

#include <samplescope/io.h>

namespace samplescope {

/// Decodes BC1 to BC7 through the current OpenGL context, whose state it leaves as it found it.
class BlockDecoder {
public:
    /// Asks `options.use_gl` for the context.
    [[nodiscard]] static Result<BlockDecoder> create(const LoadOptions& options);

    /// Gives tightly packed rows of `format_info(format).decoded`.
    [[nodiscard]] Result<SharedBytes> decode(Format format, int width, int height,
                                             std::span<const std::byte> blocks) const;

private:
    explicit BlockDecoder(GlLoader loader) : loader_(loader) {}

    GlLoader loader_;
};

}  // namespace samplescope
