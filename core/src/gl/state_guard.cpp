#include "gl/state_guard.h"

namespace samplescope::gl {

StateGuard::StateGuard() {
    glGetIntegerv(GL_CURRENT_PROGRAM, &program_);
    glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &storage_);
    glGetIntegerv(GL_COPY_READ_BUFFER_BINDING, &copy_read_);
    glGetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, &copy_write_);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &texture_unit_);
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &texture_);
    glGetIntegerv(GL_SAMPLER_BINDING, &sampler_);
    glBindSampler(0, 0);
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
    glBindSampler(0, sampler_);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
    glActiveTexture(texture_unit_);
    glUseProgram(program_);
}

TightUnpacking::TightUnpacking() {
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        glGetIntegerv(parameters[i], &values_[i]);
        glPixelStorei(parameters[i], parameters[i] == GL_UNPACK_ALIGNMENT ? 1 : 0);
    }
}

TightUnpacking::~TightUnpacking() {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        glPixelStorei(parameters[i], values_[i]);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
}

}  // namespace samplescope::gl
