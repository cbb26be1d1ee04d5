// Windows has no EGL, but always has a desktop, so there a hidden window holds the context.
#include "platform/headless_context.h"

#include <samplescope/gl_functions.h>

#include <GLFW/glfw3.h>

#include <mutex>

namespace samplescope::app {

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    static std::mutex hints;  // GLFW has one set for the whole process.
    const std::scoped_lock lock(hints);
    for (const int major : {4, 3}) {
        if (glfwInit() == GLFW_FALSE) {
            break;
        }
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        GLFWwindow* window = glfwCreateWindow(1, 1, "", nullptr, nullptr);
        glfwDefaultWindowHints();
        if (window != nullptr) {
            std::unique_ptr<HeadlessContext> made(new HeadlessContext(nullptr, window));
            made->make_current();
            if (load_gl_functions(load_function)) {
                return made;
            }
        }
    }
    return fail(ErrorCode::opengl, "No OpenGL 3.3 driver was found. Install the one for your graphics card.");
}

HeadlessContext::~HeadlessContext() {
    static_cast<void>(display_);  // Only EGL has one.
    glfwDestroyWindow(static_cast<GLFWwindow*>(context_));
}

void HeadlessContext::make_current() const {
    glfwMakeContextCurrent(static_cast<GLFWwindow*>(context_));
}

void* HeadlessContext::load_function(const char* name) {
    return reinterpret_cast<void*>(glfwGetProcAddress(name));
}

}  // namespace samplescope::app
