#include "gl/driver/blitter.h"

#include "base/check.h"
#include "embedded/cover_viewport_glsl.h"
#include "embedded/load_samples_glsl.h"

#include <samplescope/rows.h>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace samplescope::gl {
namespace {

/// Samples reach their texture through a staging array of this many rows.
constexpr int staged_rows = 256;

struct Target {
    Texture texture;
    Framebuffer framebuffer;
};

std::unexpected<Error> lacks(Format format, int samples) {
    return fail(ErrorCode::unsupported, fmt::format("This driver has no {}x {} target.", samples, format_name(format)));
}

/// Leaves the texture and its framebuffer bound.
Result<Target> make_target(const TextureFormat& format, int width, int height, int samples) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (std::max(width, height) > limit) {
        return fail(
            ErrorCode::unsupported,
            fmt::format("This driver's textures end at {} pixels a side, short of {}x{}.", limit, width, height));
    }
    Target target{.texture = make_texture(samples == 1 ? GL_TEXTURE_2D : GL_TEXTURE_2D_MULTISAMPLE)};
    GLint given = 1;
    if (samples == 1) {
        glTexStorage2D(GL_TEXTURE_2D, 1, format.internal, width, height);
    } else {
        GLint most = 0;
        glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, format.internal, GL_SAMPLES, 1, &most);
        if (samples > most) {
            return lacks(format.format, samples);
        }
        glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format.internal, width, height, GL_TRUE);
        // Drivers may round the count up without a word.
        glGetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, &given);
    }
    target.framebuffer = make_framebuffer(format.attachment(), target.texture.name());
    if (auto checked = check_errors("making a texture"); !checked) {
        return checked.error().code == ErrorCode::out_of_memory ? std::unexpected(checked.error())
                                                                : lacks(format.format, samples);
    }
    if (given != samples || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return lacks(format.format, samples);
    }
    return target;
}

const TextureFormat* depth_format_of(Format view) {
    const auto found = std::ranges::find_if(texture_formats(), [&](const TextureFormat& format) {
        return format.attachment() != GL_COLOR_ATTACHMENT0 &&
               format_info(format.format).family == format_info(view).family;
    });
    return found == texture_formats().end() ? nullptr : &*found;
}

/// A format that the shader reads without changing a bit.
TextureFormat staging_format(Aspect aspect, TextureFormat format) {
    if (aspect != Aspect::color) {
        return *find_texture_format(aspect == Aspect::depth ? Format::r32_float : Format::r8_uint);
    }
    format.internal = format.internal == GL_SRGB8_ALPHA8 ? GL_RGBA8 : format.internal;
    return format;
}

void depth_to_floats(const TexelLayout& layout, std::size_t count, std::vector<std::byte>& texels) {
    std::vector<Color> depths(count);
    decode_row(layout, texels.data(), depths);
    encode_row(plane_layout(Format::r32_float, 0), depths, texels.data());
}

/// One plane of OpenGL's packed depth and stencil, as we store it.
std::vector<std::byte> unpack_plane(const std::vector<std::byte>& packed, Format format, Aspect aspect) {
    const int packed_bytes = format_info(format).file_bytes;
    const int bytes = aspect == Aspect::depth ? 4 : 1;
    // With 24 bits of depth, stencil comes first; with 32, it follows.
    const int offset = packed_bytes == 4 ? (aspect == Aspect::depth ? 1 : 0) : (aspect == Aspect::depth ? 0 : 4);
    const int used = std::min(bytes, packed_bytes - offset);
    std::vector<std::byte> plane(packed.size() / packed_bytes * bytes);
    for (std::size_t i = 0; i < packed.size() / packed_bytes; ++i) {
        std::memcpy(&plane[i * bytes], &packed[(i * packed_bytes) + offset], used);
    }
    return plane;
}

}  // namespace

Blitter::Blitter() {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    no_vertices_ = Object<delete_vertex_array>(name);
    glBindVertexArray(name);
    glDepthFunc(GL_ALWAYS);
    glStencilFunc(GL_ALWAYS, 0xFF, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

Result<void> Blitter::use_program(Aspect aspect, const TexelLayout& layout) {
    std::string defines = sampler_defines(layout, "sampler2DArray");
    if (aspect != Aspect::color) {
        defines += aspect == Aspect::depth ? "#define DEPTH\n" : "#define STENCIL\n";
    }
    if (!programs_.contains(defines)) {
        auto program = link_program({{GL_VERTEX_SHADER, embedded::cover_viewport_glsl},
                                     {GL_FRAGMENT_SHADER, defines + std::string(embedded::load_samples_glsl)}});
        SAMPLESCOPE_CHECK(program);
        programs_[defines] = std::move(*program);
    }
    glUseProgram(programs_[defines].name());
    return {};
}

Result<void> Blitter::load(const Resource& src, int subresource, Aspect aspect, const TextureFormat& format,
                           const Rect& rect) {
    const TextureFormat staged = staging_format(aspect, format);
    const TexelLayout& layout = plane_layout(staged.format, 0);
    SAMPLESCOPE_CHECK(use_program(aspect, layout));
    const Texture staging = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, staged.internal, rect.width(), std::min(rect.height(), staged_rows),
                   src.desc().samples);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    (aspect == Aspect::depth ? glEnable : glDisable)(GL_DEPTH_TEST);
    (aspect == Aspect::stencil ? glEnable : glDisable)(GL_STENCIL_TEST);
    if (aspect != Aspect::color) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
    }

    const TexelLayout stored = src.info(subresource).layout;
    std::vector<std::byte> texels;
    for (int row = 0; row < rect.height(); row += staged_rows) {
        const Rect part = rect.intersection({rect.left, rect.top + row, rect.right, rect.top + row + staged_rows});
        const std::size_t count = static_cast<std::size_t>(part.width()) * part.height();
        texels.resize(count * layout.bytes);
        for (int sample = 0; sample < src.desc().samples; ++sample) {
            src.read(subresource, sample, part, std::span(texels).first(count * stored.bytes));
            if (aspect == Aspect::depth) {
                depth_to_floats(plane_layout(format.format, 0), count, texels);
            }
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, sample, part.width(), part.height(), 1, staged.channels,
                            staged.type, texels.data());
        }
        glViewportIndexedf(0, 0, static_cast<float>(row), static_cast<float>(part.width()),
                           static_cast<float>(part.height()));
        glUniform1i(0, row);
        for (GLuint bit = 1; bit <= (aspect == Aspect::stencil ? 0x80U : 1U); bit *= 2) {
            if (aspect == Aspect::stencil) {
                glStencilMask(bit);
                glUniform1ui(1, bit);
            }
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
    glStencilMask(0xFF);
    return check_errors("loading samples into a texture");
}

Result<std::vector<std::byte>> Blitter::resolve(const Resource& src, int subresource, Format view, const Rect& rect) {
    Aspect aspect = src.info(subresource).aspect;
    aspect = format_info(view).kind == FormatKind::depth ? Aspect::depth : aspect;
    const TextureFormat* format = aspect == Aspect::color ? find_texture_format(view) : depth_format_of(view);
    if (format == nullptr) {
        return lacks(view, src.desc().samples);
    }
    const Result<Target> from = make_target(*format, rect.width(), rect.height(), src.desc().samples);
    const Result<Target> to =
        from.and_then([&](const Target&) { return load(src, subresource, aspect, *format, rect); }).and_then([&] {
            return make_target(*format, rect.width(), rect.height(), 1);
        });
    SAMPLESCOPE_CHECK(to);
    constexpr std::array<GLbitfield, 3> buffers{GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer.name());
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBlitFramebuffer(0, 0, rect.width(), rect.height(), 0, 0, rect.width(), rect.height(),
                      buffers[std::to_underlying(aspect)], GL_NEAREST);
    glDisable(GL_FRAMEBUFFER_SRGB);

    std::vector<std::byte> texels(static_cast<std::size_t>(rect.width()) * rect.height() *
                                  format_info(format->format).file_bytes);
    glGetTexImage(GL_TEXTURE_2D, 0, format->channels, format->type, texels.data());
    return check_errors("resolving with a blit").transform([&] {
        return format->channels == GL_DEPTH_STENCIL ? unpack_plane(texels, format->format, aspect) : std::move(texels);
    });
}

Result<std::vector<SampleOffset>> Blitter::pattern(int samples) {
    return make_target(*find_texture_format(Format::r8g8b8a8_unorm), 2, 2, samples).transform([&](const Target&) {
        return sample_offsets(samples);
    });
}

}  // namespace samplescope::gl
