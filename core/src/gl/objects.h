// What all OpenGL code of the library shares: loading, errors, and owners of buffers, textures and programs.
#pragma once

#include <samplescope/backend.h>

#include <glad/glad.h>

#include <initializer_list>
#include <string_view>
#include <utility>

namespace samplescope::gl {

/// Loads glad's functions, and refuses a context older than OpenGL 4.3.
[[nodiscard]] Result<void> load_functions(GlLoader loader);

/// Drops errors that the caller's own code left behind, so that they are not taken for ours.
void forget_errors();

/// The context's pending error, if any. `doing` completes "OpenGL failed while ...".
[[nodiscard]] Result<void> check_errors(std::string_view doing);

/// Owns one OpenGL name. It must die where its context is current.
template <void (*Delete)(GLuint)>
class Object {
public:
    Object() = default;
    explicit Object(GLuint name) : name_(name) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) {
            Delete(name_);
        }
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

void delete_buffer(GLuint name);
void delete_texture(GLuint name);
void delete_program(GLuint name);

using Buffer = Object<delete_buffer>;
using Texture = Object<delete_texture>;
using Program = Object<delete_program>;

/// A buffer of `size` bytes, left bound to `target`. `data` may be null.
[[nodiscard]] Buffer make_buffer(GLenum target, std::size_t size, const void* data, GLenum usage);

/// Left bound to `target`.
[[nodiscard]] Texture make_texture(GLenum target);

struct ShaderSource {
    GLenum stage = 0;
    std::string_view text;  ///< What follows the #version line, which is supplied.
};

[[nodiscard]] Result<Program> link_program(std::initializer_list<ShaderSource> stages);

}  // namespace samplescope::gl
