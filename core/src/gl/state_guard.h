#pragma once

#include <glad/glad.h>

#include <array>

namespace samplescope::gl {

/// The storage-buffer binding points of the compute shaders.
enum Binding : GLuint { page_binding, result_binding, srgb_binding, taps_binding, binding_count };

/// Makes texture unit 0 active, without a sampler. Puts that back when it dies, with all else that a dispatch or a
/// read-back sets.
class StateGuard {
public:
    StateGuard();
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    struct Range {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    GLint program_ = 0;
    GLint storage_ = 0;
    GLint copy_read_ = 0;
    GLint copy_write_ = 0;
    GLint texture_unit_ = 0;
    GLint texture_ = 0;
    GLint sampler_ = 0;
    std::array<Range, binding_count> ranges_{};
};

/// While it lives, textures are uploaded from tightly packed rows, and no unpack buffer starts out bound.
class TightUnpacking {
public:
    TightUnpacking();
    TightUnpacking(const TightUnpacking&) = delete;
    TightUnpacking& operator=(const TightUnpacking&) = delete;
    ~TightUnpacking();

private:
    static constexpr auto parameters =
        std::to_array<GLenum>({GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                               GL_UNPACK_SWAP_BYTES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES});

    GLint buffer_ = 0;
    std::array<GLint, parameters.size()> values_{};
};

}  // namespace samplescope::gl
