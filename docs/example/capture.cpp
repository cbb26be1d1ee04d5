// Captures a live OpenGL multisample texture into a file that the inspector opens, and resolves it.
#include <samplescope/capture.h>
#include <samplescope/io.h>
#include <samplescope/resolve.h>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace {

template <class T>
T or_exit(samplescope::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message.c_str());
        std::exit(1);
    }
    return *std::move(result);
}

// Your program has its own context and its own frame. These two functions stand in for them.
bool make_context() {
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    if (query_devices != nullptr) {
        query_devices(8, devices, &count);
    }
    for (int i = 0; i < count; ++i) {
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
            if (EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)) {
                return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
            }
        }
    }
    return false;
}

GLuint draw_frame() {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 256, 256, GL_TRUE);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);

    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] : {
             std::pair<GLenum, const char*>{
                 GL_VERTEX_SHADER,
                 "#version 430\n"
                 "void main() { float a = 2.1 * gl_VertexID + 0.3; gl_Position = vec4(sin(a), cos(a), 0, 1); }"},
             {GL_FRAGMENT_SHADER, "#version 430\nout vec4 color; void main() { color = vec4(1, 0.6, 0.2, 1); }"},
         }) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glViewport(0, 0, 256, 256);
    glClearColor(0, 0, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return texture;
}

}  // namespace

int main() {
    using namespace samplescope;
    if (!make_context()) {
        std::fputs("No OpenGL 4.3 context could be made.\n", stderr);
        return 1;
    }
    const GLuint texture = draw_frame();

    const GlLoader loader = [](const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); };
    const Resource frame = or_exit(capture_gl_texture(loader, texture));
    or_exit(save_file("capture.surface", frame));

    const ResolveRegion call{.mode = ResolveMode::average};
    Resource resolved = or_exit(make_destination(frame, call));
    or_exit(resolve_subresource_region(*make_cpu_backend(), resolved, frame, call));
    or_exit(save_file("resolved.dds", resolved));

    std::puts("Wrote capture.surface and resolved.dds. Look at them with: samplescope capture.surface");
}
