// The window, drawn headlessly on whichever OpenGL driver EGL finds.
#include "harness.h"
#include "scratch_file.h"

#include "ui/window/headless_window.h"

#include <fmt/format.h>
#include <glad/glad.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

namespace samplescope::bench {
namespace {

using namespace app;
using Clock = std::chrono::steady_clock;

constexpr Size frame_size{3840, 2160};

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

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

void first_picture() {
    const ScratchFile file(".dds");
    const SceneOptions scene{frame_size.width, frame_size.height, 4, Format::r8g8b8a8_unorm};
    must(save_file(file.path(), must(render_scene("triangles", scene))));
    std::vector<double> first;
    std::vector<double> all;
    for (int run = 0; run < 5; ++run) {
        const auto start = Clock::now();
        const auto window = must(HeadlessWindow::create({.files = {file.path()}}));
        run_until(*window, [&] { return window->gui().panes().shows_source(); });
        first.push_back(ms_since(start));
        if (!window->gui().panes().is_up_to_date()) {
            run_until(*window, [&] { return window->gui().panes().is_up_to_date(); });
        }
        all.push_back(ms_since(start));
    }
    report_under("Window: open a 4x RGBA8 DDS, first picture", percentile(first, 50), 500);
    report_under("  the source and all four results", percentile(all, 50), 0);
}

/// The time from an edit until every pane shows it.
double time_to_show(HeadlessWindow& window, std::function<void(Document&)> change) {
    window.settle();
    const auto start = Clock::now();
    window.session().apply(Change{std::move(change)});
    run_until(window, [&] { return window.gui().panes().is_up_to_date(); });
    return ms_since(start);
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
        const auto moved = Clock::now();
        io.AddMousePosEvent(grip.x + (step % 2 == 0 ? 5.0F : -5.0F), grip.y + static_cast<float>(step % 5) - 2);
        bool shown = false;
        while (!shown) {
            // A frame draws the document as it was before that frame's edits.
            const bool edited = session.document().call.rect != before;
            const auto start = Clock::now();
            window->update();
            own.push_back(ms_since(start));
            window->render();
            whole.push_back(ms_since(start));
            shown = edited && window->gui().panes().is_up_to_date();
            if (ms_since(moved) > 20'000) {
                throw std::runtime_error("The panes did not follow the drag.");
            }
        }
        behind.push_back(ms_since(moved));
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
