#include "gl/driver/default_state.h"

#include "gl/objects.h"

#include <array>

namespace samplescope::gl {
namespace {

GLint integer(GLenum name) {
    std::array<GLint, 2> values{};  // GL_POLYGON_MODE may give two.
    glGetIntegerv(name, values.data());
    return values[0];
}

/// The seven names are those of one face's function, reference, read mask, three operations and write mask.
std::function<void()> stencil_restorer(GLenum face, const std::array<GLenum, 7>& names) {
    std::array<GLint64, 7> old{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        glGetInteger64v(names[i], &old[i]);
    }
    return [face, old] {
        const auto value = [&](int i) { return static_cast<GLuint>(old[i]); };
        glStencilFuncSeparate(face, value(0), static_cast<GLint>(old[1]), value(2));
        glStencilOpSeparate(face, value(3), value(4), value(5));
        glStencilMaskSeparate(face, value(6));
    };
}

}  // namespace

DefaultState::DefaultState() {
    forget_errors();
    reset_bindings();
    reset_switches();
    reset_output();
    reset_pixel_store();
}

DefaultState::~DefaultState() {
    for (; !restorers_.empty(); restorers_.pop_back()) {
        restorers_.back()();
    }
}

void DefaultState::reset_bindings() {
    struct BindingPoint {
        void(APIENTRY* bind)(GLenum, GLuint);
        GLenum target;
        GLenum query;
    };
    for (const BindingPoint& binding : std::initializer_list<BindingPoint>{
             {glBindTexture, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
             {glBindTexture, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
             {glBindTexture, GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
             {glBindFramebuffer, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING},
             {glBindFramebuffer, GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING},
             {glBindBuffer, GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
         }) {
        restorers_.emplace_back([binding, name = integer(binding.query)] { binding.bind(binding.target, name); });
        binding.bind(binding.target, 0);
    }

    restorers_.emplace_back([vertices = integer(GL_VERTEX_ARRAY_BINDING)] { glBindVertexArray(vertices); });
}

void DefaultState::reset_switches() {
    const auto set = [](GLenum name, bool on) { (on ? glEnable : glDisable)(name); };
    std::vector<GLenum> switches{GL_COLOR_LOGIC_OP,
                                 GL_CULL_FACE,
                                 GL_DEPTH_CLAMP,
                                 GL_DEPTH_TEST,
                                 GL_DITHER,
                                 GL_FRAMEBUFFER_SRGB,
                                 GL_MULTISAMPLE,
                                 GL_POLYGON_SMOOTH,
                                 GL_RASTERIZER_DISCARD,
                                 GL_SAMPLE_COVERAGE,
                                 GL_SAMPLE_ALPHA_TO_ONE,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                 GL_SAMPLE_MASK,
                                 GL_STENCIL_TEST};
    for (int plane = integer(GL_MAX_CLIP_DISTANCES); plane-- > 0;) {
        switches.push_back(GL_CLIP_DISTANCE0 + plane);
    }
    for (const GLenum name : switches) {
        restorers_.emplace_back([=, on = glIsEnabled(name) == GL_TRUE] { set(name, on); });
        set(name, name == GL_MULTISAMPLE);
    }
    for (const GLenum name : {GL_BLEND, GL_SCISSOR_TEST}) {
        restorers_.emplace_back(
            [name, on = glIsEnabledi(name, 0) == GL_TRUE] { (on ? glEnablei : glDisablei)(name, 0); });
        glDisablei(name, 0);
    }
}

void DefaultState::reset_output() {
    std::array<GLfloat, 4> viewport{};
    std::array<GLdouble, 2> depth_range{};
    std::array<GLboolean, 4> mask{};
    glGetFloati_v(GL_VIEWPORT, 0, viewport.data());
    glGetDoublei_v(GL_DEPTH_RANGE, 0, depth_range.data());
    glGetBooleani_v(GL_COLOR_WRITEMASK, 0, mask.data());
    restorers_.emplace_back([=, fill = integer(GL_POLYGON_MODE), depth_function = integer(GL_DEPTH_FUNC),
                             depth_mask = integer(GL_DEPTH_WRITEMASK)] {
        glViewportIndexedfv(0, viewport.data());
        glDepthRangeIndexed(0, depth_range[0], depth_range[1]);
        glColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
        glPolygonMode(GL_FRONT_AND_BACK, fill);
        glDepthFunc(depth_function);
        glDepthMask(static_cast<GLboolean>(depth_mask));
    });
    restorers_.push_back(
        stencil_restorer(GL_FRONT, {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
                                    GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK}));
    restorers_.push_back(stencil_restorer(
        GL_BACK, {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
                  GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK}));
    glDepthRangeIndexed(0, 0, 1);
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
}

void DefaultState::reset_pixel_store() {
    for (const GLenum name :
         {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES}) {
        restorers_.emplace_back([name, value = integer(name)] { glPixelStorei(name, value); });
        glPixelStorei(name, name == GL_PACK_ALIGNMENT ? 1 : 0);
    }
}

}  // namespace samplescope::gl
