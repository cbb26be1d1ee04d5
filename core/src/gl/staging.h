#pragma once

#include "gl/objects.h"

namespace samplescope::gl {

/// A buffer that knows how much storage the driver really gave it.
struct SizedBuffer {
    Buffer buffer;
    std::size_t size = 0;

    [[nodiscard]] static SizedBuffer allocate(std::size_t size, GLenum usage) {
        SizedBuffer made{make_buffer(GL_COPY_WRITE_BUFFER, size, nullptr, usage)};
        GLint64 granted = 0;
        glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &granted);
        made.size = granted;
        return made;
    }
};

/// Host memory that uploads and read-backs pass through. Drivers move a buffer that gets mapped out of video
/// memory, and glBufferSubData copies on one thread into memory that it first has to fault in.
class Staging {
public:
    /// Binds a buffer of at least `size` bytes.
    void bind(GLenum target, std::size_t size) {
        if (storage_.size < size) {
            storage_ = SizedBuffer::allocate(size, GL_STREAM_READ);
        }
        glBindBuffer(target, storage_.buffer.name());
    }

private:
    SizedBuffer storage_;
};

}  // namespace samplescope::gl
