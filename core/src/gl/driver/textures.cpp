#include "gl/driver/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace samplescope::gl {
namespace {

using F = Format;

constexpr auto table = std::to_array<TextureFormat>({
    {F::r8_unorm, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {F::r8_snorm, GL_R8_SNORM, GL_RED, GL_BYTE},
    {F::r8_uint, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    {F::r8_sint, GL_R8I, GL_RED_INTEGER, GL_BYTE},
    {F::r16_unorm, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {F::r16_snorm, GL_R16_SNORM, GL_RED, GL_SHORT},
    {F::r16_float, GL_R16F, GL_RED, GL_HALF_FLOAT},
    {F::r16_uint, GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    {F::r16_sint, GL_R16I, GL_RED_INTEGER, GL_SHORT},
    {F::r32_float, GL_R32F, GL_RED, GL_FLOAT},
    {F::r32_uint, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {F::r32_sint, GL_R32I, GL_RED_INTEGER, GL_INT},
    {F::r8g8_unorm, GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
    {F::r8g8_snorm, GL_RG8_SNORM, GL_RG, GL_BYTE},
    {F::r8g8_uint, GL_RG8UI, GL_RG_INTEGER, GL_UNSIGNED_BYTE},
    {F::r8g8_sint, GL_RG8I, GL_RG_INTEGER, GL_BYTE},
    {F::r16g16_unorm, GL_RG16, GL_RG, GL_UNSIGNED_SHORT},
    {F::r16g16_snorm, GL_RG16_SNORM, GL_RG, GL_SHORT},
    {F::r16g16_float, GL_RG16F, GL_RG, GL_HALF_FLOAT},
    {F::r16g16_uint, GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
    {F::r16g16_sint, GL_RG16I, GL_RG_INTEGER, GL_SHORT},
    {F::r32g32_float, GL_RG32F, GL_RG, GL_FLOAT},
    {F::r32g32_uint, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    {F::r32g32_sint, GL_RG32I, GL_RG_INTEGER, GL_INT},
    {F::r8g8b8a8_unorm, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {F::r8g8b8a8_snorm, GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
    {F::r8g8b8a8_uint, GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
    {F::r8g8b8a8_sint, GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE},
    {F::r16g16b16a16_unorm, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {F::r16g16b16a16_snorm, GL_RGBA16_SNORM, GL_RGBA, GL_SHORT},
    {F::r16g16b16a16_float, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {F::r16g16b16a16_uint, GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT},
    {F::r16g16b16a16_sint, GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT},
    {F::r32g32b32a32_float, GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {F::r32g32b32a32_uint, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    {F::r32g32b32a32_sint, GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    {F::r32g32b32_float, GL_RGB32F, GL_RGB, GL_FLOAT},
    {F::r32g32b32_uint, GL_RGB32UI, GL_RGB_INTEGER, GL_UNSIGNED_INT},
    {F::r32g32b32_sint, GL_RGB32I, GL_RGB_INTEGER, GL_INT},
    {F::r8g8b8a8_unorm_srgb, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    {F::b8g8r8a8_unorm, GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE},
    {F::b8g8r8a8_unorm_srgb, GL_SRGB8_ALPHA8, GL_BGRA, GL_UNSIGNED_BYTE},
    {F::b8g8r8x8_unorm, GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE},
    {F::b8g8r8x8_unorm_srgb, GL_SRGB8_ALPHA8, GL_BGRA, GL_UNSIGNED_BYTE},
    {F::a8_unorm, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    {F::r10g10b10a2_unorm, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {F::r10g10b10a2_uint, GL_RGB10_A2UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT_2_10_10_10_REV},
    {F::r11g11b10_float, GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
    {F::b5g6r5_unorm, GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
    {F::b5g5r5a1_unorm, GL_RGB5_A1, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV},
    {F::b4g4r4a4_unorm, GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
    {F::d16_unorm, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {F::d32_float, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {F::d24_unorm_s8_uint, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {F::d32_float_s8x24_uint, GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
});

}  // namespace

GLenum TextureFormat::attachment() const {
    switch (channels) {
        case GL_DEPTH_COMPONENT: return GL_DEPTH_ATTACHMENT;
        case GL_DEPTH_STENCIL: return GL_DEPTH_STENCIL_ATTACHMENT;
        default: return GL_COLOR_ATTACHMENT0;
    }
}

std::span<const TextureFormat> texture_formats() {
    return table;
}

const TextureFormat* find_texture_format(Format format) {
    const auto found = std::ranges::find(table, format, &TextureFormat::format);
    return found == table.end() ? nullptr : &*found;
}

std::string sampler_defines(const TexelLayout& layout, std::string_view sampler) {
    const std::string_view prefix = !layout.is_integer() ? "" : layout.type == NumberType::uint ? "u" : "i";
    return fmt::format("#define SAMPLER {0}{1}\n#define TEXEL {0}vec4\n", prefix, sampler);
}

void delete_framebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}

Framebuffer make_framebuffer(GLenum attachment, GLuint texture) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    if (attachment != GL_COLOR_ATTACHMENT0) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    return Framebuffer(name);
}

std::vector<SampleOffset> sample_offsets(int samples) {
    const auto sixteenths = [](float position) {
        return static_cast<std::int8_t>(std::lround((position - 0.5F) * 16));
    };
    std::vector<SampleOffset> offsets;
    for (int sample = 0; sample < samples; ++sample) {
        std::array<GLfloat, 2> position{};
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, position.data());
        offsets.push_back({sixteenths(position[0]), sixteenths(position[1])});
    }
    return offsets;
}

}  // namespace samplescope::gl
