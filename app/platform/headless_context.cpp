#include "platform/headless_context.h"

#include <samplescope/gl_functions.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace samplescope::app {
namespace {

// Devices come first because NVIDIA has no surfaceless platform.
std::vector<EGLDisplay> candidate_displays() {
    std::vector<EGLDisplay> displays;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    displays.reserve(count + 1);
    for (int i = 0; i < count; ++i) {
        displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext create_context(EGLDisplay display, int major) {
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           major,   EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    const std::vector<EGLDisplay> displays = candidate_displays();
    // NVIDIA gives exactly the version that is asked for, so 4.3 is tried before 3.3.
    for (const int major : {4, 3}) {
        for (EGLDisplay display : displays) {
            if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
                continue;
            }
            if (EGLContext context = create_context(display, major)) {
                std::unique_ptr<HeadlessContext> made(new HeadlessContext(display, context));
                made->make_current();
                if (load_gl_functions(load_function)) {
                    return made;
                }
            }
        }
    }
    return fail(ErrorCode::opengl, "No OpenGL driver was found through EGL. Install one, such as Mesa.");
}

// The display stays initialised: it is one object for the whole process, which other contexts may be using.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
}

void HeadlessContext::make_current() const {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

void* HeadlessContext::load_function(const char* name) {
    return reinterpret_cast<void*>(eglGetProcAddress(name));
}

}  // namespace samplescope::app
