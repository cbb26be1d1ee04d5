#include "gl/state_guard.h"

namespace samplescope::gl {

StateGuard::StateGuard() {
    glGetIntegerv(GL_CURRENT_PROGRAM, &program_);
    glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &storage_);
    glGetIntegerv(GL_COPY_READ_BUFFER_BINDING, &copy_read_);
    glGetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &copy_write_);
    for (GLuint index = 0; index < binding_count; ++index) {
        Range& range = ranges_[index];
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &range.buffer);
        if (range.buffer != 0) {
            glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, index, &range.start);
            glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &range.size);
        }
    }
}

StateGuard::~StateGuard() {
    for (GLuint index = 0; index < binding_count; ++index) {
        const Range& range = ranges_[index];
        if (range.size == 0) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, range.buffer);
        } else {
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, range.buffer, range.start, range.size);
        }
    }
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, storage_);
    glBindBuffer(GL_COPY_READ_BUFFER, copy_read_);
    glBindBuffer(GL_COPY_WRITE_BUFFER, copy_write_);
    glUseProgram(program_);
}

}  // namespace samplescope::gl
