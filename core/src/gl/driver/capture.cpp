#include <samplescope/capture.h>
#include <samplescope/rows.h>

#include "base/memory_guard.h"
#include "embedded/fetch_samples_glsl.h"
#include "format/layouts.h"
#include "gl/driver/default_state.h"
#include "gl/driver/textures.h"
#include "gl/staging.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace samplescope {
namespace {

constexpr int rows_per_fetch = 64;

GLint level_parameter(GLenum target, GLenum name) {
    GLint value = 0;
    glGetTexLevelParameteriv(target, 0, name, &value);
    return value;
}

NumberType number_type(GLint type) {
    switch (type) {
        case GL_FLOAT: return NumberType::floating;
        case GL_INT: return NumberType::sint;
        case GL_UNSIGNED_INT: return NumberType::uint;
        case GL_SIGNED_NORMALIZED: return NumberType::snorm;
        default: return NumberType::unorm;
    }
}

/// The first format that holds every channel of the bound texture. Going by channels instead of the internal
/// format also serves unsized formats and those that DXGI lacks, such as RGB8.
const gl::TextureFormat* format_of(GLenum target) {
    const auto has = [&](GLenum name) { return level_parameter(target, name); };
    const int depth = has(GL_TEXTURE_DEPTH_SIZE);
    if (depth == 24) {
        return gl::find_texture_format(Format::d24_unorm_s8_uint);
    }
    if (has(GL_TEXTURE_STENCIL_SIZE) > 0) {
        return gl::find_texture_format(depth == 0 ? Format::r8_uint : Format::d32_float_s8x24_uint);
    }
    if (depth > 0) {
        return gl::find_texture_format(depth == 16 ? Format::d16_unorm : Format::d32_float);
    }
    const std::array bits{has(GL_TEXTURE_RED_SIZE), has(GL_TEXTURE_GREEN_SIZE), has(GL_TEXTURE_BLUE_SIZE),
                          has(GL_TEXTURE_ALPHA_SIZE)};
    const bool srgb = std::ranges::contains(std::array{GL_SRGB, GL_SRGB8, GL_SRGB_ALPHA, GL_SRGB8_ALPHA8},
                                            has(GL_TEXTURE_INTERNAL_FORMAT));
    const NumberType type = srgb ? NumberType::srgb : number_type(has(GL_TEXTURE_RED_TYPE));
    const auto found = std::ranges::find_if(gl::texture_formats(), [&](const gl::TextureFormat& format) {
        const TexelLayout& layout = plane_layout(format.format, 0);
        return layout.type == type &&
               std::ranges::equal(bits, rgba_bits(layout), [](int a, int b) { return a == 0 || a == b; });
    });
    return found == gl::texture_formats().end() ? nullptr : &*found;
}

/// Sets a parameter of the bound texture for as long as it lives.
class TextureParameter {
public:
    TextureParameter(GLenum target, GLenum name, GLint value) : target_(target), name_(name) {
        glGetTexParameteriv(target, name, &old_);
        glTexParameteri(target, name, value);
    }
    TextureParameter(const TextureParameter&) = delete;
    TextureParameter& operator=(const TextureParameter&) = delete;
    ~TextureParameter() { glTexParameteri(target_, name_, old_); }

private:
    GLenum target_;
    GLenum name_;
    GLint old_ = 0;
};

/// `fetched` holds four floats or four integers for each texel.
void store_row(const TexelLayout& layout, std::span<const Color> fetched, std::byte* texels) {
    if (!layout.is_integer()) {
        encode_row(layout, fetched, texels);
        return;
    }
    for (std::size_t x = 0; x < fetched.size(); ++x) {
        Codes codes;
        std::memcpy(codes.data(), fetched[x].data(), sizeof codes);
        Texel texel{};
        for (int c = 0; c < layout.channel_count(); ++c) {
            set_channel_code(layout, texel, c, codes[c] & (0xFFFF'FFFFU >> (32 - layout.bits[c])));
        }
        std::memcpy(texels + (x * layout.bytes), texel.data(), layout.bytes);
    }
}

/// Reads one subresource of the bound texture, with the fetching program in use.
void fetch_subresource(Resource& resource, int subresource, bool flip) {
    const SubresourceInfo info = resource.info(subresource);
    const std::size_t width = info.width;
    std::vector<Color> fetched(width * rows_per_fetch);
    std::vector<std::byte> texels(info.row_bytes() * rows_per_fetch);
    const gl::Buffer buffer =
        gl::make_buffer(GL_COPY_READ_BUFFER, std::span(fetched).size_bytes(), nullptr, GL_DYNAMIC_COPY);
    gl::Staging staging;
    staging.bind(GL_COPY_WRITE_BUFFER, std::span(fetched).size_bytes());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
    for (int first = 0; first < info.height; first += rows_per_fetch) {
        const int rows = std::min(rows_per_fetch, info.height - first);
        const int top = flip ? info.height - first - rows : first;
        for (int sample = 0; sample < resource.desc().samples; ++sample) {
            glUniform4i(0, info.width, first, info.layer, sample);
            glDispatchCompute((info.width + 63) / 64, rows, 1);
            // Read straight from a buffer that a shader rewrites, NVIDIA gives its first contents every time.
            const auto size = static_cast<GLsizeiptr>(width * rows * sizeof(Color));
            glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
            glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, size, fetched.data());
            for (int row = 0; row < rows; ++row) {
                store_row(info.layout, std::span(fetched).subspan(row * width, width),
                          &texels[(flip ? rows - 1 - row : row) * info.row_bytes()]);
            }
            resource.write(subresource, sample, {0, top, info.width, top + rows},
                           std::span(texels).first(rows * info.row_bytes()));
        }
    }
}

Result<void> fetch_plane(GLenum target, Resource& resource, int plane, bool flip) {
    std::string defines = gl::sampler_defines(plane_layout(resource.desc().format, plane),
                                              target == GL_TEXTURE_2D_MULTISAMPLE ? "sampler2DMS" : "sampler2DMSArray");
    defines += target == GL_TEXTURE_2D_MULTISAMPLE ? "" : "#define ARRAY\n";
    return gl::link_program({{GL_COMPUTE_SHADER, defines + std::string(embedded::fetch_samples_glsl)}})
        .and_then([&](const gl::Program& program) {
            glUseProgram(program.name());
            const std::array<TextureParameter, 5> parameters{{
                {target, GL_TEXTURE_SWIZZLE_R, GL_RED},
                {target, GL_TEXTURE_SWIZZLE_G, GL_GREEN},
                {target, GL_TEXTURE_SWIZZLE_B, GL_BLUE},
                {target, GL_TEXTURE_SWIZZLE_A, GL_ALPHA},
                {target, GL_DEPTH_STENCIL_TEXTURE_MODE, plane == 0 ? GL_DEPTH_COMPONENT : GL_STENCIL_INDEX},
            }};
            for (int layer = 0; layer < resource.desc().layers; ++layer) {
                fetch_subresource(resource, resource.subresource(0, layer, plane), flip);
            }
            return gl::check_errors("reading a texture's samples");
        });
}

SamplePositions positions_of(GLenum target, GLuint texture, int samples, bool flip) {
    GLenum attachment =
        level_parameter(target, GL_TEXTURE_STENCIL_SIZE) > 0 ? GL_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    attachment = level_parameter(target, GL_TEXTURE_DEPTH_SIZE) > 0 ? GL_DEPTH_ATTACHMENT : attachment;
    const gl::Framebuffer framebuffer = gl::make_framebuffer(attachment, texture);
    const std::vector<SampleOffset> offsets = gl::sample_offsets(samples);
    SamplePositions positions;
    for (auto& pixel : positions.quad) {
        std::ranges::transform(offsets, pixel.begin(), [&](SampleOffset offset) {
            return SampleOffset{offset.x, static_cast<std::int8_t>(flip ? -offset.y : offset.y)};
        });
    }
    return positions;
}

Result<Resource> capture(GLuint texture, const CaptureOptions& options) {
    const gl::DefaultState state;
    const GLenum target = options.array ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
    if (glIsTexture(texture) == GL_TRUE) {
        glBindTexture(target, texture);
    }
    ResourceDesc desc{.width = level_parameter(target, GL_TEXTURE_WIDTH),
                      .height = level_parameter(target, GL_TEXTURE_HEIGHT),
                      .samples = level_parameter(target, GL_TEXTURE_SAMPLES),
                      .layers = level_parameter(target, GL_TEXTURE_DEPTH)};
    if (!gl::check_errors("binding a texture") || desc.width == 0) {
        return fail(
            ErrorCode::invalid_argument,
            fmt::format("{} is not the name of a GL_TEXTURE_2D_MULTISAMPLE{} with storage in the current context.",
                        texture, options.array ? "_ARRAY" : ""));
    }
    const gl::TextureFormat* format = format_of(target);
    if (format == nullptr) {
        return fail(ErrorCode::unsupported, fmt::format("No DXGI format holds the texture's internal format, {:#06x}.",
                                                        level_parameter(target, GL_TEXTURE_INTERNAL_FORMAT)));
    }
    desc.format = format->format;
    Result<Resource> resource = Resource::create(desc, options.memory_budget);
    if (!resource) {
        return resource;
    }
    resource->set_positions(positions_of(target, texture, desc.samples, options.flip));
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);  // The caller may have written the texture as an image.
    const bool two_planes =
        format_info(desc.format).planes() == 2 && level_parameter(target, GL_TEXTURE_STENCIL_SIZE) > 0;
    return fetch_plane(target, *resource, 0, options.flip)
        .and_then([&] { return two_planes ? fetch_plane(target, *resource, 1, options.flip) : Result<void>{}; })
        .transform([&] { return std::move(*resource); });
}

}  // namespace

Result<Resource> capture_gl_texture(GlLoader loader, unsigned texture, const CaptureOptions& options) {
    return guard_memory([&] { return gl::load_functions(loader).and_then([&] { return capture(texture, options); }); });
}

}  // namespace samplescope
