// Our formats as OpenGL textures, and framebuffers around those.
#pragma once

#include "gl/objects.h"

#include <samplescope/format.h>
#include <samplescope/sample_positions.h>

#include <span>
#include <string>
#include <vector>

namespace samplescope::gl {

struct TextureFormat {
    Format format;
    GLenum internal;
    GLenum channels;  ///< With `type`, the pixel transfer that keeps every bit.
    GLenum type;

    [[nodiscard]] GLenum attachment() const;
};

/// Where several share an internal format, the natural one comes first.
[[nodiscard]] std::span<const TextureFormat> texture_formats();

/// Null where OpenGL has no such format.
[[nodiscard]] const TextureFormat* find_texture_format(Format format);

/// Defines SAMPLER and TEXEL for a shader that reads a layout through a sampler such as "sampler2DMS".
[[nodiscard]] std::string sampler_defines(const TexelLayout& layout, std::string_view sampler);

void delete_framebuffer(GLuint name);

using Framebuffer = Object<delete_framebuffer>;

/// Left bound for drawing and reading, and possibly incomplete.
[[nodiscard]] Framebuffer make_framebuffer(GLenum attachment, GLuint texture);

/// The sample positions of the bound framebuffer, with y along the rows of its texture.
[[nodiscard]] std::vector<SampleOffset> sample_offsets(int samples);

}  // namespace samplescope::gl
