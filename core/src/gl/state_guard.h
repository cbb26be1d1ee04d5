#pragma once

#include <glad/glad.h>

#include <array>

namespace samplescope::gl {

/// The storage-buffer binding points of the compute shaders.
enum Binding : GLuint { page_binding, result_binding, tables_binding, binding_count };

/// Puts back, when it dies, all the state that the compute back end sets.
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
    std::array<Range, binding_count> ranges_{};
};

}  // namespace samplescope::gl
