#include "peers.h"

#include <fmt/format.h>
#include <glad/glad.h>

#include <map>
#include <stdexcept>

namespace samplescope::bench {
namespace {

struct GlFormat {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

GlFormat gl_format(Format format) {
    static const std::map<Format, GlFormat> formats{
        {Format::r8g8b8a8_unorm, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}},
        {Format::r8g8b8a8_unorm_srgb, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}},
        {Format::r10g10b10a2_unorm, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
        {Format::r11g11b10_float, {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV}},
        {Format::r16g16b16a16_float, {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}},
        {Format::d32_float, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT}},
    };
    return formats.at(format);
}

GLuint build_program(std::initializer_list<std::pair<GLenum, std::string>> stages) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, body] : stages) {
        const std::array<const char*, 2> text{"#version 430\n", body.c_str()};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, text.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

constexpr const char* covering_triangle =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";

// Sample 0 goes to every sample first, and the others only where they differ from it. That leaves the
// driver's own compression as drawing the scene would.
constexpr const char* copy_one_sample = R"(
    layout(binding = 0) uniform sampler2DArray images;
    layout(location = 0) uniform int index;
    out vec4 color;
    void main() {
        color = texelFetch(images, ivec3(gl_FragCoord.xy, index), 0);
        if (index > 0 && color == texelFetch(images, ivec3(gl_FragCoord.xy, 0), 0)) discard;
        gl_FragDepth = color.r;
    })";

constexpr const char* average_samples = R"(
    layout(local_size_x = 16, local_size_y = 16) in;
    layout(binding = 0) uniform sampler2DMS source;
    layout(binding = 0) writeonly uniform image2D target;
    void main() {{
        ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
        vec4 sum = vec4(0);
        for (int i = 0; i < {0}; ++i) sum += texelFetch(source, pixel, i);
        imageStore(target, pixel, sum / {0}.0);
    }})";

}  // namespace

std::string gl_renderer() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

DriverSurface::DriverSurface(const Resource& samples)
    : width_(samples.desc().width),
      height_(samples.desc().height),
      format_(samples.desc().format),
      program_(build_program({{GL_COMPUTE_SHADER, fmt::format(average_samples, samples.desc().samples)}})) {
    const GLenum internal = gl_format(format_).internal;
    glGenTextures(2, textures_.data());
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, textures_[0]);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples.desc().samples, internal, width_, height_, GL_TRUE);
    glBindTexture(GL_TEXTURE_2D, textures_[1]);
    glTexStorage2D(GL_TEXTURE_2D, 1, internal, width_, height_);
    glGenFramebuffers(2, framebuffers_.data());
    for (const int side : {1, 0}) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[side]);
        glFramebufferTexture(GL_FRAMEBUFFER, format_ == Format::d32_float ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             textures_[side], 0);
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
    upload(samples);
    if (glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("The driver could not hold " + format_name(format_));
    }
}

DriverSurface::~DriverSurface() {
    glDeleteFramebuffers(2, framebuffers_.data());
    glDeleteTextures(2, textures_.data());
    glDeleteProgram(program_);
}

void DriverSurface::upload(const Resource& samples) const {
    const GlFormat format = gl_format(format_);
    GLuint images = 0;
    glGenTextures(1, &images);
    glBindTexture(GL_TEXTURE_2D_ARRAY, images);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, format.internal, width_, height_, samples.desc().samples);
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    const GLuint program =
        build_program({{GL_VERTEX_SHADER, covering_triangle}, {GL_FRAGMENT_SHADER, copy_one_sample}});
    glUseProgram(program);
    glViewport(0, 0, width_, height_);
    glEnable(GL_SAMPLE_MASK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    std::vector<std::byte> image(samples.info(0).row_bytes() * height_);
    for (int sample = 0; sample < samples.desc().samples; ++sample) {
        samples.read(0, sample, samples.info(0).bounds(), image);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, sample, width_, height_, 1, format.channels, format.type,
                        image.data());
        glSampleMaski(0, sample == 0 ? ~0U : 1U << sample);
        glUniform1i(0, sample);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SAMPLE_MASK);
    glDisable(GL_DEPTH_TEST);
    glFinish();
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &vertices);
    glDeleteTextures(1, &images);
}

void DriverSurface::blit() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_,
                      format_ == Format::d32_float ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void DriverSurface::fetch_and_average() const {
    glUseProgram(program_);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, textures_[0]);
    glBindImageTexture(0, textures_[1], 0, GL_FALSE, 0, GL_WRITE_ONLY, gl_format(format_).internal);
    glDispatchCompute((width_ + 15) / 16, (height_ + 15) / 16, 1);
}

}  // namespace samplescope::bench
