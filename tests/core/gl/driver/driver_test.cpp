// These run on any driver, so they assume no more than OpenGL promises and real drivers do.
#include "core/analysis/explain/faults.h"
#include "core/analysis/pictures.h"

#include <samplescope/capture.h>
#include <samplescope/compare.h>
#include <samplescope/driver.h>

#include <glad/glad.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Matchers::ContainsSubstring;

namespace {

Resource by_driver(const Resource& source, const ResolveRegion& call = {}) {
    Resource result = must(make_destination(source, {.src_rect = call.src_rect, .mode = ResolveMode::sample0}));
    must(resolve_with_driver(use_gl_context(), result, source, call));
    return result;
}

/// Random values that OpenGL can carry: finite, and depth within 0 to 1.
Resource random_samples(Format format, int width, int height) {
    return must(render_scene("noise", {.width = width, .height = height, .samples = 4, .format = format}));
}

/// A 4x texture, bound to a framebuffer, of the kind that an application draws into.
class LiveTexture {
public:
    static constexpr int width = 5;
    static constexpr int height = 70;

    LiveTexture(GLenum format, GLenum attachment, int layers = 0) : attachment_(attachment) {
        use_gl_context();
        glGenTextures(1, &texture_);
        if (layers == 0) {
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture_);
            glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, format, width, height, GL_TRUE);
        } else {
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, texture_);
            glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, format, width, height, layers, GL_TRUE);
        }
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture_, 0);
    }
    LiveTexture(const LiveTexture&) = delete;
    LiveTexture& operator=(const LiveTexture&) = delete;
    ~LiveTexture() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteTextures(1, &texture_);
    }

    [[nodiscard]] GLuint name() const { return texture_; }
    void attach_layer(int layer) const { glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment_, texture_, 0, layer); }

    /// Runs a fragment shader's statements for every sample.
    static void draw(const std::string& statements) {
        const std::string fragment = "#version 430\nout vec4 color; void main() {" + statements + "}";
        const std::array texts{
            "#version 430\nout gl_PerVertex { vec4 gl_Position; };"
            "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
            fragment.c_str()};
        const std::array programs{glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &texts.front()),
                                  glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &texts.back())};
        GLuint pipeline = 0;
        glGenProgramPipelines(1, &pipeline);
        glBindProgramPipeline(pipeline);
        glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, programs[0]);
        glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, programs[1]);
        glUseProgram(0);
        GLuint vertices = 0;
        glGenVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
        glViewport(0, 0, width, height);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDeleteVertexArrays(1, &vertices);
        glDeleteProgramPipelines(1, &pipeline);
        std::ranges::for_each(programs, glDeleteProgram);
        REQUIRE(glGetError() == GL_NO_ERROR);
    }

private:
    GLenum attachment_;
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
};

std::vector<GLint> visible_state() {
    std::vector<GLint> state;
    for (const GLenum name : {GL_ACTIVE_TEXTURE,
                              GL_BLEND,
                              GL_COLOR_WRITEMASK,
                              GL_CULL_FACE,
                              GL_CURRENT_PROGRAM,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_TEST,
                              GL_DITHER,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_FRAMEBUFFER_SRGB,
                              GL_PACK_ROW_LENGTH,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_SCISSOR_TEST,
                              GL_SHADER_STORAGE_BUFFER_BINDING,
                              GL_STENCIL_BACK_WRITEMASK,
                              GL_STENCIL_FUNC,
                              GL_STENCIL_PASS_DEPTH_PASS,
                              GL_STENCIL_TEST,
                              GL_UNPACK_ALIGNMENT,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_VIEWPORT}) {
        std::array<GLint, 4> values{};
        glGetIntegerv(name, values.data());
        state.insert(state.end(), values.begin(), values.end());
    }
    return state;
}

/// Switches on and off again what an application might have left on.
void set_awkward_state(bool awkward) {
    for (const GLenum name : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB}) {
        (awkward ? glEnable : glDisable)(name);
    }
    glBlendFunc(awkward ? GL_ZERO : GL_ONE, GL_ZERO);
    glCullFace(awkward ? GL_FRONT : GL_BACK);
    glColorMask(GL_TRUE, awkward ? GL_FALSE : GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilMask(awkward ? 0x0F : 0xFF);
    glPixelStorei(GL_PACK_ROW_LENGTH, awkward ? 100 : 0);
    glActiveTexture(awkward ? GL_TEXTURE3 : GL_TEXTURE0);
}

}  // namespace

TEST_CASE("the driver averages colour to within its rounding", "[driver][gl]") {
    const Format format =
        GENERATE(Format::r8g8b8a8_unorm, Format::b8g8r8a8_unorm_srgb, Format::r8_unorm, Format::r10g10b10a2_unorm,
                 Format::r11g11b10_float, Format::r16g16b16a16_float, Format::r32g32_float);
    CAPTURE(format_name(format));
    // Taller than the rows that are loaded at once, and with rows of an odd length.
    const Resource source = random_samples(format, 7, 270);
    CHECK(must(compare(by_driver(source), resolve_with({}, source), {.tolerance = 3})).equal());
}

TEST_CASE("the driver keeps integers, depth and stencil within their samples", "[driver][gl]") {
    const Format format = GENERATE(Format::r32_uint, Format::r16_sint, Format::d16_unorm, Format::d32_float,
                                   Format::d24_unorm_s8_uint, Format::d32_float_s8x24_uint);
    Resource source = random_samples(format, 9, 5);
    for (int plane = 0; plane < source.subresource_count(); ++plane) {
        CAPTURE(format_name(format), plane);
        const TexelLayout layout = source.info(plane).layout;
        // Each pixel's samples are close together, and far from those of the next.
        const auto lowest = [&](Point p) { return ((p.y * 9) + p.x) * (layout.is_integer() ? 5.0 : 1 / 256.0); };
        const double step = layout.is_integer() ? 1 : 1 / 2048.0;
        paint(source, plane, [&](Point p, int sample) { return Value{lowest(p) + ((sample + 1) * step)}; });
        const Resource result = by_driver(source, {.dst_subresource = plane, .src_subresource = plane});
        for (const Point p : {Point{0, 0}, Point{8, 0}, Point{3, 2}, Point{8, 4}}) {
            const double steps = (decode_texel(layout, result.texel(plane, p))[0] - lowest(p)) / step;
            CHECK((steps > 0.9 && steps < 4.1));
        }
    }
}

TEST_CASE("a driver resolve writes its region alone", "[driver][gl]") {
    const Resource source = data_file("renderdoc/dds/rgba8_ms4.dds", 4);
    Resource result = painted({.format = Format::r8g8b8a8_unorm, .width = 64, .height = 48},
                              [](Point, int) { return Value{1, 0, 1, 1}; });
    must(resolve_with_driver(use_gl_context(), result, source,
                             {.dst_point = {30, 5}, .src_rect = Rect{13, 10, 42, 31}}));
    CHECK(must(compare(result, data_file("renderdoc/dds/rgba8_resolved_region.dds"), {.tolerance = 1})).equal());
    CHECK(refusal(resolve_with_driver(use_gl_context(), result, source, {.dst_point = {1, 0}})).code ==
          ErrorCode::illegal_call);
}

TEST_CASE("a format that the driver lacks is refused by name", "[driver][gl]") {
    const Resource source = noise({.format = Format::r9g9b9e5_sharedexp, .width = 4, .height = 4, .samples = 4}, 1);
    Resource result = must(make_destination(source, {}));
    const Error error = refusal(resolve_with_driver(use_gl_context(), result, source, {}));
    CHECK(error.code == ErrorCode::unsupported);
    CHECK_THAT(error.message, ContainsSubstring("4x R9G9B9E5_SHAREDEXP"));
}

TEST_CASE("the driver's table covers each count that it has", "[driver][gl]") {
    const DriverReport report = must(probe_driver(use_gl_context()));
    CHECK_FALSE(report.renderer.empty());
    for (const int samples : {2, 4, 8, 16}) {
        const bool has = std::ranges::contains(report.patterns, samples, &DriverPattern::samples);
        CHECK(has == std::ranges::contains(report.rows, samples, &DriverRow::samples));
        CHECK(has != std::ranges::contains(report.missing, std::to_string(samples) + "x"));
    }
    // OpenGL 4.3 promises 4x.
    CHECK(std::ranges::count(report.rows, 4, &DriverRow::samples) >= 13);
    for (const DriverRow& row : report.rows) {
        CAPTURE(format_name(row.format), row.samples, row.verdict.sentence);
        const bool averaged = row.verdict.aspect == Aspect::color && row.format != Format::r32_uint;
        CHECK((row.samples != 4 || (averaged ? row.verdict.rule.rule == Rule::average : row.verdict.explained())));
    }
}

TEST_CASE("a live texture is captured upright, with its sample positions", "[capture][gl]") {
    const auto [internal, format] = GENERATE(table<GLenum, Format>({{GL_RGBA8, Format::r8g8b8a8_unorm},
                                                                    {GL_RGB8, Format::r8g8b8a8_unorm},
                                                                    {GL_SRGB8_ALPHA8, Format::r8g8b8a8_unorm_srgb}}));
    const LiveTexture texture(internal, GL_COLOR_ATTACHMENT0);
    LiveTexture::draw("color = vec4(floor(gl_FragCoord.xy), gl_SampleID * 60, 255) / 255;");
    glTexParameteri(GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_SWIZZLE_R, GL_ZERO);

    const Resource upright = must(capture_gl_texture(use_gl_context(), texture.name()));
    const Resource as_stored = must(capture_gl_texture(use_gl_context(), texture.name(), {.flip = false}));
    REQUIRE(upright.desc() == ResourceDesc{.format = format, .width = 5, .height = 70, .samples = 4});
    for (std::uint32_t sample = 0; sample < 4; ++sample) {
        for (const std::uint32_t y : {0U, 5U, 6U, 69U}) {
            const Texel expected{0xFF000003 | (sample * 60 << 16) | (y << 8)};
            CHECK(upright.texel(0, {3, 69 - static_cast<int>(y)}, static_cast<int>(sample)) == expected);
            CHECK(as_stored.texel(0, {3, static_cast<int>(y)}, static_cast<int>(sample)) == expected);
        }
        std::array<GLfloat, 2> position{};
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, position.data());
        const SampleOffset offset = upright.positions().at({1, 1}, static_cast<int>(sample));
        CHECK(position == std::array{0.5F + (offset.x / 16.0F), 0.5F - (offset.y / 16.0F)});
    }
    GLint swizzle = GL_RED;
    glGetTexParameteriv(GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_SWIZZLE_R, &swizzle);
    CHECK(swizzle == GL_ZERO);
}

TEST_CASE("arrays, floats, integers, depth and stencil are captured", "[capture][gl]") {
    const GlLoader loader = use_gl_context();
    SECTION("an array of halves") {
        const LiveTexture texture(GL_RGBA16F, GL_COLOR_ATTACHMENT0, 2);
        texture.attach_layer(1);
        LiveTexture::draw("color = vec4(-2, 50, gl_SampleID, 0.5);");
        const Resource captured = must(capture_gl_texture(loader, texture.name(), {.array = true}));
        REQUIRE(captured.desc().layers == 2);
        CHECK(captured.texel(1, {4, 9}, 2) == Texel{0x5240'C000, 0x3800'4000});
    }
    SECTION("integers") {
        const LiveTexture texture(GL_RG16I, GL_COLOR_ATTACHMENT0);
        glClearBufferiv(GL_COLOR, 0, std::array{-2, 300, 0, 0}.data());
        CHECK(must(capture_gl_texture(loader, texture.name())).texel(0, {1, 1}, 3) == Texel{0x012C'FFFE});
    }
    SECTION("depth and stencil") {
        const LiveTexture texture(GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.25F, 0xA5);
        const Resource captured = must(capture_gl_texture(loader, texture.name()));
        REQUIRE(captured.desc().format == Format::d32_float_s8x24_uint);
        CHECK(captured.texel(0, {2, 60}, 1) == Texel{0x3E80'0000});
        CHECK(captured.texel(1, {2, 60}, 1) == Texel{0xA5});
    }
    SECTION("what is no such texture is refused") {
        const LiveTexture texture(GL_RGBA8, GL_COLOR_ATTACHMENT0);
        CHECK(refusal(capture_gl_texture(loader, texture.name(), {.array = true})).code == ErrorCode::invalid_argument);
        CHECK_THAT(refusal(capture_gl_texture(loader, 987654)).message, ContainsSubstring("987654"));
    }
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the caller's OpenGL state neither disturbs these calls nor is disturbed", "[driver][capture][gl]") {
    const Resource source = random_samples(Format::r8g8b8a8_unorm_srgb, 9, 5);
    const Resource stencil = random_samples(Format::d24_unorm_s8_uint, 9, 5);
    const ResolveRegion stencil_call{.dst_subresource = 1, .src_subresource = 1};
    const Resource undisturbed = by_driver(source);
    const Resource undisturbed_stencil = by_driver(stencil, stencil_call);
    const LiveTexture texture(GL_RGBA8, GL_COLOR_ATTACHMENT0);

    set_awkward_state(true);
    const std::vector<GLint> before = visible_state();
    CHECK(same_samples(by_driver(source), undisturbed));
    CHECK(same_samples(by_driver(stencil, stencil_call), undisturbed_stencil));
    CHECK(capture_gl_texture(use_gl_context(), texture.name()).has_value());
    CHECK(visible_state() == before);
    set_awkward_state(false);

    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D_MULTISAMPLE, &bound);
    CHECK(static_cast<GLuint>(bound) == texture.name());
    CHECK(glGetError() == GL_NO_ERROR);
}
