#include "gl/objects.h"

#include <samplescope/gl_functions.h>

#include "base/check.h"

#include <fmt/format.h>

#include <array>
#include <mutex>

namespace samplescope {
namespace {

// glad keeps its pointers and its version in globals, which two threads must not fill at once.
std::recursive_mutex loading;

}  // namespace

Result<void> load_gl_functions(GlLoader loader) {
    const std::scoped_lock lock(loading);
    if (gladLoadGLLoader(loader) == 0) {
        return fail(ErrorCode::opengl, "No OpenGL context is current on this thread.");
    }
    return {};
}

}  // namespace samplescope

namespace samplescope::gl {

Result<void> load_functions(GlLoader loader) {
    const std::scoped_lock lock(loading);
    SAMPLESCOPE_CHECK(load_gl_functions(loader));
    if (GLAD_GL_VERSION_4_3 == 0) {
        return fail(
            ErrorCode::opengl,
            fmt::format("This needs OpenGL 4.3, but the driver offers {}.{}. Use the CPU, or update the driver.",
                        GLVersion.major, GLVersion.minor));
    }
    return {};
}

void forget_errors() {
    // A context holds one flag for each kind of error; a lost one may report for ever.
    for (int flag = 0; flag < 8 && glGetError() != GL_NO_ERROR; ++flag) {
    }
}

Result<void> check_errors(std::string_view doing) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) {
        return {};
    }
    forget_errors();
    if (error == GL_OUT_OF_MEMORY) {
        return fail(ErrorCode::out_of_memory,
                    fmt::format("OpenGL ran out of memory while {}. Use the CPU, or a smaller surface.", doing));
    }
    return fail(ErrorCode::opengl, fmt::format("OpenGL failed while {}, with error {:#06x}.", doing, error));
}

void delete_buffer(GLuint name) {
    glDeleteBuffers(1, &name);
}

void delete_texture(GLuint name) {
    glDeleteTextures(1, &name);
}

void delete_program(GLuint name) {
    glDeleteProgram(name);
}

Buffer make_buffer(GLenum target, std::size_t size, const void* data, GLenum usage) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, static_cast<GLsizeiptr>(size), data, usage);
    return Buffer(name);
}

Texture make_texture(GLenum target) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    return Texture(name);
}

Result<Program> link_program(std::initializer_list<ShaderSource> stages) {
    Program program(glCreateProgram());
    std::array<char, 2048> log{};
    GLint succeeded = GL_TRUE;
    for (const ShaderSource& source : stages) {
        const GLuint shader = glCreateShader(source.stage);
        const std::string text = fmt::format("#version 430 core\n{}", source.text);
        const char* const first = text.c_str();
        glShaderSource(shader, 1, &first, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
        glAttachShader(program.name(), shader);
        glDeleteShader(shader);
        if (succeeded == GL_FALSE) {
            return fail(ErrorCode::opengl, fmt::format("The OpenGL driver could not compile a shader: {}", log.data()));
        }
    }
    glLinkProgram(program.name());
    glGetProgramiv(program.name(), GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_FALSE) {
        glGetProgramInfoLog(program.name(), static_cast<GLsizei>(log.size()), nullptr, log.data());
        return fail(ErrorCode::opengl, fmt::format("The OpenGL driver could not link a shader: {}", log.data()));
    }
    return program;
}

}  // namespace samplescope::gl
