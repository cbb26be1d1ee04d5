#pragma once

#include "platform/headless_context.h"
#include "ui/gui.h"
#include "ui/window/framebuffer.h"
#include "ui/window/window.h"

namespace samplescope::app {

/// The window without a display, for screenshots, tests and benchmarks. Input goes to `ImGui::GetIO()`, and
/// each frame counts as a sixtieth of a second.
class HeadlessWindow {
public:
    /// Starts to open the options' files.
    [[nodiscard]] static Result<std::unique_ptr<HeadlessWindow>> create(const WindowOptions& options);

    HeadlessWindow(const HeadlessWindow&) = delete;
    HeadlessWindow& operator=(const HeadlessWindow&) = delete;
    ~HeadlessWindow();

    /// Lays out one frame.
    void update();
    /// Draws it, and waits for the driver.
    void render();
    /// Updates until no work is running and nothing moves.
    void settle();

    /// Renders, and gives tightly packed RGBA8 rows, top row first.
    [[nodiscard]] std::vector<std::byte> pixels();
    [[nodiscard]] Size size() const { return framebuffer_.size(); }
    [[nodiscard]] Session& session() { return *session_; }
    [[nodiscard]] Gui& gui() { return gui_; }

private:
    HeadlessWindow(std::unique_ptr<HeadlessContext> context, std::unique_ptr<Session> session, Size size, float scale);

    std::unique_ptr<HeadlessContext> context_;
    std::unique_ptr<Session> session_;
    Framebuffer framebuffer_;
    Gui gui_;
    float scale_;
};

}  // namespace samplescope::app
