// The real window: GLFW's events in, pixels out, and sleep in between.
#include "ui/window/window.h"

#include "embedded/icon_png.h"
#include "ui/actions.h"
#include "ui/gui.h"

#include <samplescope/files.h>
#include <samplescope/gl_functions.h>

#include <fmt/format.h>
#include <glad/glad.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <GLFW/glfw3.h>

#include <cstdlib>

namespace samplescope::app {
namespace {

constexpr double watch_seconds = 0.5;
// One more frame, this long after the last event, shows the tooltip that has become due.
constexpr double tooltip_seconds = 0.6;
// ImGui needs a few frames to answer an event.
constexpr int frames_after_event = 2;

std::unexpected<Error> glfw_failure(std::string_view what, std::string_view advice) {
    const char* why = nullptr;
    glfwGetError(&why);
    return fail(ErrorCode::opengl, fmt::format("{} ({}). {}", what, why != nullptr ? why : "no reason given", advice));
}

GLFWwindow* create_window(const WindowOptions& options) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.scale ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "samplescope");
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "samplescope");
    const float scale = options.scale.value_or(1);
    int width = static_cast<int>(static_cast<float>(options.width) * scale);
    int height = static_cast<int>(static_cast<float>(options.height) * scale);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        int room_width = 0;
        int room_height = 0;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_width, &room_height);
        const float grown = options.scale ? 1 : ImGui_ImplGlfw_GetContentScaleForMonitor(monitor);
        if (room_width > 0 && room_height > 0) {
            width = std::min(width, static_cast<int>(static_cast<float>(room_width) / grown));
            height = std::min(height, static_cast<int>(static_cast<float>(room_height) / grown));
        }
    }
    // Some X servers have no GLX.
    for (const int api : {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API}) {
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
        if (GLFWwindow* window = glfwCreateWindow(width, height, "Samplescope", nullptr, nullptr)) {
            return window;
        }
    }
    return nullptr;
}

void set_icon(GLFWwindow* window) {
    if (const Result<LoadedFile> icon = load_bytes(std::as_bytes(std::span(embedded::icon_png)))) {
        const SubresourceInfo info = icon->resource.info(0);
        std::vector<unsigned char> rgba(info.row_bytes() * info.height);
        icon->resource.read(0, 0, info.bounds(), std::as_writable_bytes(std::span(rgba)));
        const GLFWimage image{info.width, info.height, rgba.data()};
        glfwSetWindowIcon(window, 1, &image);
    }
}

void on_drop(GLFWwindow* window, int count, const char** names) {
    OpenFiles open;
    for (const char* name : std::span(names, count)) {
        open.paths.push_back(path_from_utf8(name));
    }
    static_cast<Session*>(glfwGetWindowUserPointer(window))->apply(open);
}

class EventLoop {
public:
    EventLoop(GLFWwindow* window, Session& session, std::optional<float> scale)
        : window_(window), session_(session), gui_(session), scale_(scale) {
        glfwSetWindowUserPointer(window, &session);
        glfwSetDropCallback(window, on_drop);
        ImGui_ImplGlfw_InitForOpenGL(window, true);
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop() { ImGui_ImplGlfw_Shutdown(); }

    void run() {
        while (!session_.has_quit()) {
            draw();
            wait();
            if (glfwWindowShouldClose(window_) != 0) {
                on_close();
            }
        }
        glfwHideWindow(window_);
    }

private:
    void on_close() {
        glfwSetWindowShouldClose(window_, GLFW_FALSE);
        Edits edits;
        request_quit(session_, edits, gui_.state());
        session_.apply(edits);
        if (!session_.has_quit() && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0) {
            glfwRestoreWindow(window_);
        }
    }

    void draw() {
        ImGui_ImplGlfw_NewFrame();
        if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 || ImGui::GetIO().DisplaySize.y < 1) {
            session_.poll();
            gui_.state().redraw_in = UiState{}.redraw_in;
            return;
        }
        gui_.update(scale_.value_or(ImGui_ImplGlfw_GetContentScaleForWindow(window_)));
        Gui::render();
        glfwSwapBuffers(window_);

        const Surface* source = session_.document().source();
        const std::string title = source != nullptr ? source->name + " – Samplescope" : "Samplescope";
        if (title != glfwGetWindowTitle(window_)) {
            glfwSetWindowTitle(window_, title.c_str());
        }
    }

    /// Returns when there is something to draw.
    void wait() {
        const UiState& ui = gui_.state();
        const double due =
            frames_owed_ > 0 || session_.has_quit() ? 0 : std::min(glfwGetTime() + ui.redraw_in, tooltip_due_);
        frames_owed_ = std::max(frames_owed_ - 1, 0);
        while (true) {
            const double until = std::min(due, next_watch_);
            glfwWaitEventsTimeout(std::max(until - glfwGetTime(), 0.0));
            const double now = glfwGetTime();
            const bool input = !ImGui::GetCurrentContext()->InputEventsQueue.empty();
            const std::uint64_t ended = session_.background().ended();
            bool news = input || now < until || std::exchange(jobs_seen_, ended) != ended;
            if (now >= next_watch_) {
                next_watch_ = now + watch_seconds;
                news = session_.watch_files() || news;
            }
            if (news || now >= tooltip_due_ || ui.redraw_in == 0) {
                frames_owed_ = frames_after_event;
                tooltip_due_ = input ? now + tooltip_seconds : (now >= tooltip_due_ ? HUGE_VAL : tooltip_due_);
            }
            if (news || now >= due) {
                return;
            }
        }
    }

    GLFWwindow* window_;
    Session& session_;
    Gui gui_;
    std::optional<float> scale_;
    int frames_owed_ = frames_after_event;
    double tooltip_due_ = HUGE_VAL;
    double next_watch_ = 0;
    std::uint64_t jobs_seen_ = 0;
};

}  // namespace

Result<void> run_window(const WindowOptions& options) {
    // Left to try Wayland where there is none, its library prints an error of its own.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
    if (glfwInit() == GLFW_FALSE) {
        return glfw_failure("There is no display to open the window on",
                            "The commands and --screenshot OUT.png work without one.");
    }
    const struct Terminate {
        ~Terminate() { glfwTerminate(); }
    } terminate;

    // The files open while the window does.
    Session session({options.memory_budget, RecentFiles::usual_store(), glfwPostEmptyEvent});
    session.start(options.files, options.samples, options.pattern);
    GLFWwindow* window = create_window(options);
    if (window == nullptr) {
        return glfw_failure("The window needs OpenGL 3.3, which this display does not give",
                            "Install a driver, such as Mesa.");
    }
    glfwMakeContextCurrent(window);
    const GlLoader loader = [](const char* name) { return reinterpret_cast<void*>(glfwGetProcAddress(name)); };
    if (Result<void> loaded = load_gl_functions(loader); !loaded) {
        return loaded;
    }
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(window, smallest_window.width, smallest_window.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
    set_icon(window);
    EventLoop(window, session, options.scale).run();
    return {};
}

}  // namespace samplescope::app
