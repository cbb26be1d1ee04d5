#include "io/dds/block_decoder.h"

#include <fmt/format.h>
#include <glad/glad.h>

#include <array>

namespace samplescope {
namespace {

/// The few functions that we need. They are loaded apart from gl/, which refuses a context older than OpenGL 4.3.
struct Functions {
    explicit Functions(GlLoader loader) {
        const auto load = [&]<class Function>(Function& function, const char* name) {
            function = reinterpret_cast<Function>(loader(name));
            complete = complete && function != nullptr;
        };
        load(get_error, "glGetError");
        load(get_integer, "glGetIntegerv");
        load(pixel_store, "glPixelStorei");
        load(bind_buffer, "glBindBuffer");
        load(make_textures, "glGenTextures");
        load(delete_textures, "glDeleteTextures");
        load(bind_texture, "glBindTexture");
        load(upload, "glCompressedTexImage2D");
        load(download, "glGetTexImage");
    }

    bool complete = true;
    PFNGLGETERRORPROC get_error = nullptr;
    PFNGLGETINTEGERVPROC get_integer = nullptr;
    PFNGLPIXELSTOREIPROC pixel_store = nullptr;
    PFNGLBINDBUFFERPROC bind_buffer = nullptr;
    PFNGLGENTEXTURESPROC make_textures = nullptr;
    PFNGLDELETETEXTURESPROC delete_textures = nullptr;
    PFNGLBINDTEXTUREPROC bind_texture = nullptr;
    PFNGLCOMPRESSEDTEXIMAGE2DPROC upload = nullptr;
    PFNGLGETTEXIMAGEPROC download = nullptr;
};

/// Binds a new texture and makes transfers tightly packed, until it is destroyed.
class ScratchTexture {
public:
    explicit ScratchTexture(const Functions& gl) : gl_(gl) {
        gl.get_integer(GL_TEXTURE_BINDING_2D, &old_texture_);
        gl.get_integer(GL_PIXEL_PACK_BUFFER_BINDING, &old_pack_buffer_);
        gl.get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING, &old_unpack_buffer_);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            gl.get_integer(settings[i], &old_settings_[i]);
            gl.pixel_store(settings[i], settings[i] == GL_PACK_ALIGNMENT ? 1 : 0);
        }
        gl.make_textures(1, &texture_);
        bind(texture_, 0, 0);
    }
    ScratchTexture(const ScratchTexture&) = delete;
    ScratchTexture& operator=(const ScratchTexture&) = delete;
    ~ScratchTexture() {
        bind(old_texture_, old_pack_buffer_, old_unpack_buffer_);
        gl_.delete_textures(1, &texture_);
        for (std::size_t i = 0; i < settings.size(); ++i) {
            gl_.pixel_store(settings[i], old_settings_[i]);
        }
    }

private:
    static constexpr auto settings =
        std::to_array<GLenum>({GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                               GL_PACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS});

    void bind(GLuint texture, GLuint pack_buffer, GLuint unpack_buffer) const {
        gl_.bind_texture(GL_TEXTURE_2D, texture);
        gl_.bind_buffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
        gl_.bind_buffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer);
    }

    const Functions& gl_;
    GLuint texture_ = 0;
    GLint old_texture_ = 0;
    GLint old_pack_buffer_ = 0;
    GLint old_unpack_buffer_ = 0;
    std::array<GLint, settings.size()> old_settings_{};
};

struct GlFormat {
    GLenum blocks;
    GLenum channels;
    GLenum type;
};

/// sRGB blocks are decoded as UNORM, which gives their codes.
GlFormat gl_format(Format format) {
    switch (format) {
        case Format::bc4_snorm: return {GL_COMPRESSED_SIGNED_RED_RGTC1, GL_RED, GL_BYTE};
        case Format::bc5_snorm: return {GL_COMPRESSED_SIGNED_RG_RGTC2, GL_RG, GL_BYTE};
        case Format::bc6h_sf16: return {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, GL_RGBA, GL_HALF_FLOAT};
        default: break;
    }
    switch (format_info(format).family) {
        case Format::bc1_typeless: return {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_RGBA, GL_UNSIGNED_BYTE};
        case Format::bc2_typeless: return {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_RGBA, GL_UNSIGNED_BYTE};
        case Format::bc3_typeless: return {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_RGBA, GL_UNSIGNED_BYTE};
        case Format::bc4_typeless: return {GL_COMPRESSED_RED_RGTC1, GL_RED, GL_UNSIGNED_BYTE};
        case Format::bc5_typeless: return {GL_COMPRESSED_RG_RGTC2, GL_RG, GL_UNSIGNED_BYTE};
        case Format::bc6h_typeless: return {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, GL_RGBA, GL_HALF_FLOAT};
        default: return {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

}  // namespace

Result<BlockDecoder> BlockDecoder::create(const LoadOptions& options) {
    const Result<GlLoader> loader =
        options.use_gl ? options.use_gl() : fail(ErrorCode::opengl, "No context was offered.");
    if (!loader) {
        return fail(ErrorCode::opengl, "block-compressed data is decoded by OpenGL. " + loader.error().message);
    }
    if (!Functions(*loader).complete) {
        return fail(ErrorCode::opengl, "block-compressed data is decoded by OpenGL, and this context is too old.");
    }
    return BlockDecoder(*loader);
}

Result<SharedBytes> BlockDecoder::decode(Format format, int width, int height,
                                         std::span<const std::byte> blocks) const {
    const Functions gl(loader_);
    const GlFormat names = gl_format(format);
    const int texel_bytes = format_info(format_info(format).decoded).file_bytes;
    const ImageBuffer rows(static_cast<std::size_t>(width) * height * texel_bytes);

    gl.get_error();  // An earlier error is not ours to report.
    const ScratchTexture texture(gl);
    gl.upload(GL_TEXTURE_2D, 0, names.blocks, width, height, 0, static_cast<GLsizei>(blocks.size()), blocks.data());
    gl.download(GL_TEXTURE_2D, 0, names.channels, names.type, rows.bytes().data());
    if (const GLenum error = gl.get_error(); error != GL_NO_ERROR) {
        return fail(error == GL_OUT_OF_MEMORY ? ErrorCode::out_of_memory : ErrorCode::opengl,
                    fmt::format("this OpenGL driver could not decode {}x{} pixels of {} (error {:#06x}).", width,
                                height, format_name(format), error));
    }
    return rows.shared();
}

}  // namespace samplescope
