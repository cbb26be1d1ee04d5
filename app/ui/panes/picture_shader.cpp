#include "ui/panes/picture_shader.h"

#include "embedded/picture_glsl.h"
#include "ui/widgets/theme.h"

#include <fmt/format.h>
#include <glad/glad.h>

#include <array>
#include <stdexcept>

namespace samplescope::app {
namespace {

struct Quad {
    GLuint program;
    GLuint vertex_array;
    GLuint texture;
    Box clip_space;
    Box texels;
    float texels_per_pixel;
    float checker_size;
    float brightness;
};

void draw_quad(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const Quad& quad = *static_cast<const Quad*>(command->UserCallbackData);
    const auto at = [&](const char* name) { return glGetUniformLocation(quad.program, name); };
    glUseProgram(quad.program);
    glUniform4f(at("corners"), quad.clip_space.min.x, quad.clip_space.min.y, quad.clip_space.max.x,
                quad.clip_space.max.y);
    glUniform4f(at("texels"), quad.texels.min.x, quad.texels.min.y, quad.texels.max.x, quad.texels.max.y);
    glUniform1f(at("texels_per_pixel"), quad.texels_per_pixel);
    glUniform1f(at("level"), std::max(std::log2(quad.texels_per_pixel), 0.0F));
    glUniform1f(at("checker_size"), quad.checker_size);
    glUniform1f(at("brightness"), quad.brightness);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, quad.texture);
    glBindVertexArray(quad.vertex_array);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void attach(GLuint program, GLenum stage, const char* header) {
    const std::string text = header + std::string(embedded::picture_glsl);
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

Texture::~Texture() {
    glDeleteTextures(1, &name_);
}

Result<void> Texture::upload(Size size, std::span<const std::byte> rgba) {
    if (name_ == 0) {
        glGenTextures(1, &name_);
    }
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        return fail(ErrorCode::opengl, fmt::format("OpenGL could not take a {}x{} picture (error {:#x}).", size.width,
                                                   size.height, error));
    }
    return {};
}

PictureShader::PictureShader() : program_(glCreateProgram()) {
    attach(program_, GL_VERTEX_SHADER, "#version 330 core\n#define VERTEX\n");
    attach(program_, GL_FRAGMENT_SHADER, "#version 330 core\n");
    glLinkProgram(program_);
    GLint linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 512> log{};
        glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
        throw std::runtime_error(fmt::format("The OpenGL driver refused the window's shader: {}", log.data()));
    }
    glGenVertexArrays(1, &vertex_array_);
}

PictureShader::~PictureShader() {
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void PictureShader::draw(const Texture& texture, const Box& screen, const Box& texels, float brightness) const {
    const ImGuiIO& io = ImGui::GetIO();
    const auto to_clip_space = [&](ImVec2 p) { return (p / io.DisplaySize * ImVec2(2, -2)) + ImVec2(-1, 1); };
    Quad quad{.program = program_,
              .vertex_array = vertex_array_,
              .texture = texture.name(),
              .clip_space = {to_clip_space(screen.min), to_clip_space(screen.max)},
              .texels = texels,
              .texels_per_pixel = texels.size().x / (screen.size().x * io.DisplayFramebufferScale.x),
              .checker_size = px(8) * io.DisplayFramebufferScale.x,
              .brightness = brightness};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCallback(draw_quad, &quad, sizeof quad);
    list.AddCallback(ImGui::GetPlatformIO().DrawCallback_ResetRenderState);
}

}  // namespace samplescope::app
