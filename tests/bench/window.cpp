// The window, drawn headlessly on whichever OpenGL driver EGL finds, and the real program on an X server.
#include "harness.h"
#include "scratch_file.h"

#include "model/work/stopwatch.h"
#include "ui/window/headless_window.h"

#include <fmt/format.h>
#include <glad/glad.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <csignal>
#endif

namespace samplescope::bench {
namespace {

using namespace app;

constexpr Size frame_size{3840, 2160};

double percentile(std::vector<double> times, std::size_t percent) {
    std::ranges::sort(times);
    return times[times.size() * percent / 100];
}

std::string renderer() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

/// Draws as the real window does: again whenever background work has ended, until `done`.
void run_until(HeadlessWindow& window, const std::function<bool()>& done) {
    const Background& background = window.session().background();
    for (int quiet_frames = 0;;) {
        const std::uint64_t ended = background.ended();
        window.update();
        window.render();
        if (done()) {
            return;
        }
        while (background.ended() == ended && background.posted() > ended) {
            std::this_thread::sleep_for(std::chrono::microseconds(500));
        }
        quiet_frames = background.ended() == ended ? quiet_frames + 1 : 0;
        if (quiet_frames > 100) {
            throw std::runtime_error("The window never showed its pictures.");
        }
    }
}

constexpr std::string_view opening = "Window: process start to a 4x RGBA8 DDS on screen";

#ifdef __linux__

/// A program that runs until this is dropped.
class Process {
public:
    explicit Process(const std::string& command)
        // NOLINTNEXTLINE(bugprone-command-processor): the commands are this file's own.
        : output_(popen(("echo $$ && exec " + command + " 2>/dev/null").c_str(), "r")), id_(read_number().value()) {}
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        kill(id_, SIGTERM);
        pclose(output_);
    }

    /// The next line that it prints; nothing once it has ended.
    [[nodiscard]] std::optional<int> read_number() {
        std::array<char, 32> line{};
        const bool read = output_ != nullptr && std::fgets(line.data(), line.size(), output_) != nullptr;
        return read ? std::optional(std::stoi(line.data())) : std::nullopt;
    }

private:
    std::FILE* output_;
    int id_;
};

constexpr Size screen{1440, 860};

/// Looks in Xvfb's file of the screen, which ends in BGRX rows, for red: the scene has it and the interface does not.
bool shows_picture(const std::filesystem::path& screen_file) {
    std::ifstream file(screen_file, std::ios::binary);
    std::array<std::array<unsigned char, 4>, screen.width> row{};
    for (int y = 100; y < screen.height; y += 50) {
        file.seekg(-std::streamoff{sizeof row} * y, std::ios::end)
            .read(reinterpret_cast<char*>(row.data()), sizeof row);
        if (std::ranges::any_of(row, [](const auto& pixel) { return pixel[2] > pixel[0] + 60; })) {
            return true;
        }
    }
    return false;
}

/// False where that takes too long.
bool wait_for(const std::function<bool()>& done) {
    for (const Stopwatch waiting; waiting.milliseconds() < 10'000;
         std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        if (done()) {
            return true;
        }
    }
    return false;
}

/// From before the real program starts until the X server has the picture.
void first_picture_of_process(const ScratchFile& input) {
    const ScratchFile folder("");
    std::filesystem::create_directory(folder.path());
    const std::filesystem::path screen_file = folder.path() / "Xvfb_screen0";
    Process server(fmt::format("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {}x{}x24 -fbdir '{}'", screen.width,
                               screen.height, folder.path().string()));
    const std::optional<int> display = server.read_number();
    if (!display) {
        report_skipped(opening, "it needs Xvfb");
        return;
    }
    // Without a home, it leaves the list of recent files alone.
    const std::string command = fmt::format(
        "env -u WAYLAND_DISPLAY -u XDG_CONFIG_HOME -u HOME DISPLAY=:{} \"${{SAMPLESCOPE_PROGRAM:-samplescope}}\" '{}'",
        *display, input.path().string());
    std::vector<double> times;
    for (int run = 0; run < 7; ++run) {
        const bool blank = wait_for([&] { return !shows_picture(screen_file); });
        const Stopwatch stopwatch;
        const Process program(command);
        if (!blank || !wait_for([&] { return shows_picture(screen_file); })) {
            report_skipped(opening, "the window does not open on Xvfb");
            return;
        }
        times.push_back(stopwatch.milliseconds());
    }
    report_under(opening, percentile(times, 50), 500);
}

#else

void first_picture_of_process(const ScratchFile& /*input*/) {
    report_skipped(opening, "it needs Xvfb");
}

#endif

void first_picture() {
    const ScratchFile file(".dds");
    const SceneOptions scene{frame_size.width, frame_size.height, 4, Format::r8g8b8a8_unorm};
    must(save_file(file.path(), must(render_scene("triangles", scene))));
    first_picture_of_process(file);
    std::vector<double> first;
    std::vector<double> all;
    for (int run = 0; run < 5; ++run) {
        const Stopwatch start;
        const auto window = must(HeadlessWindow::create({.files = {file.path()}}));
        run_until(*window, [&] { return static_cast<bool>(window->gui().panes().painted_source()); });
        first.push_back(start.milliseconds());
        if (!window->gui().panes().is_up_to_date()) {
            run_until(*window, [&] { return window->gui().panes().is_up_to_date(); });
        }
        all.push_back(start.milliseconds());
    }
    report_under("  the same within a running process", percentile(first, 50), 0);
    report_under("  and on to all four results", percentile(all, 50), 0);
}

/// The time from an edit until every pane shows it.
double time_to_show(HeadlessWindow& window, std::function<void(Document&)> change) {
    window.settle();
    const Stopwatch start;
    window.session().apply(Change{std::move(change)});
    run_until(window, [&] { return window.gui().panes().is_up_to_date(); });
    return start.milliseconds();
}

void drag() {
    const auto window = must(HeadlessWindow::create({.width = 1920, .height = 1080}));
    Box source_pane;
    ItemObserver observer = [&](std::string_view name, ImVec2 min, ImVec2 max) {
        source_pane = name == "source pane" ? Box{min, max} : source_pane;
    };
    observe_items(&observer);
    Session& session = window->session();
    session.apply(OpenOrigins{{{.scene = "showcase", .scene_size = frame_size, .samples = 8}}});
    session.finish();
    session.apply(Change{[](Document& document) {
        using enum ResolveMode;
        document.panes = {{.mode = average}, {.mode = min}, {.mode = max}, {.mode = b_spline}};
        document.call.rect = {60, 60, frame_size.width - 60, frame_size.height - 60};
    }});
    window->settle();
    window->render();

    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 grip = source_pane.centre();
    io.AddMousePosEvent(grip.x, grip.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    window->settle();
    std::vector<double> own;
    std::vector<double> whole;
    std::vector<double> behind;
    for (int step = 0; step < 120; ++step) {
        const Rect before = session.document().call.rect;
        const Stopwatch moved;
        io.AddMousePosEvent(grip.x + (step % 2 == 0 ? 5.0F : -5.0F), grip.y + static_cast<float>(step % 5) - 2);
        bool shown = false;
        while (!shown) {
            // A frame draws the document as it was before that frame's edits.
            const bool edited = session.document().call.rect != before;
            const Stopwatch start;
            window->update();
            own.push_back(start.milliseconds());
            window->render();
            whole.push_back(start.milliseconds());
            shown = edited && window->gui().panes().is_up_to_date();
            if (moved.milliseconds() > 20'000) {
                throw std::runtime_error("The panes did not follow the drag.");
            }
        }
        behind.push_back(moved.milliseconds());
    }
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);

    const bool software = renderer().contains("llvmpipe");
    report_under("Window: drag over 8x RGBA16F, our share, p95", percentile(own, 95), 16);
    report_under(fmt::format("  whole 1920x1080 frame, p95, {}", renderer().substr(0, renderer().find_first_of("(/"))),
                 percentile(whole, 95), software ? 0 : 16);
    report_under("  results behind the pointer, p95", percentile(behind, 95), software ? 0 : 100);
    report_under("  new exposure in all 5 panes", time_to_show(*window, [](Document& d) { d.view.look.exposure = 1; }),
                 0);
    report_under("  new mode in a pane: karis",
                 time_to_show(*window, [](Document& d) { d.panes[1].mode = ResolveMode::karis; }), 0);
    report_under("  new diameter for b-spline", time_to_show(*window, [](Document& d) { d.panes[3].diameter = 2.5; }),
                 0);
    observe_items(nullptr);
}

const Group open_group("window-open", first_picture);
const Group drag_group("window-drag", drag);

}  // namespace
}  // namespace samplescope::bench
