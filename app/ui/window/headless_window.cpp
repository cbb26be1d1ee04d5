#include "ui/window/headless_window.h"

#include <glad/glad.h>

namespace samplescope::app {

Result<std::unique_ptr<HeadlessWindow>> HeadlessWindow::create(const WindowOptions& options) {
    auto session = std::make_unique<Session>(SessionOptions{.memory_budget = options.memory_budget});
    session->start(options.files, options.samples, options.pattern);
    const float scale = options.scale.value_or(1);
    const Size size{static_cast<int>(static_cast<float>(options.width) * scale),
                    static_cast<int>(static_cast<float>(options.height) * scale)};
    return HeadlessContext::create().transform([&](std::unique_ptr<HeadlessContext> context) {
        return std::unique_ptr<HeadlessWindow>(new HeadlessWindow(std::move(context), std::move(session), size, scale));
    });
}

HeadlessWindow::HeadlessWindow(std::unique_ptr<HeadlessContext> context, std::unique_ptr<Session> session, Size size,
                               float scale)
    : context_(std::move(context)), session_(std::move(session)), framebuffer_(size), gui_(*session_), scale_(scale) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
}

HeadlessWindow::~HeadlessWindow() {
    context_->make_current();
}

void HeadlessWindow::update() {
    context_->make_current();
    ImGui::GetIO().DeltaTime = 1.0F / 60;
    gui_.update(scale_);
}

void HeadlessWindow::render() {
    framebuffer_.bind();
    Gui::render();
    glFinish();
}

void HeadlessWindow::settle() {
    // ImGui needs a few frames to size what has just appeared.
    constexpr int calm_frames = 3;
    Background& background = session_->background();
    for (int calm = 0; calm < calm_frames;) {
        background.wait_until_idle();
        const std::uint64_t posted = background.posted();
        update();
        calm = background.posted() == posted && gui_.state().redraw_in > 0 ? calm + 1 : 0;
    }
}

std::vector<std::byte> HeadlessWindow::pixels() {
    render();
    return framebuffer_.read();
}

Result<Warnings> save_screenshot(const WindowOptions& options, const std::filesystem::path& output) {
    return HeadlessWindow::create(options).and_then(
        [&](const std::unique_ptr<HeadlessWindow>& window) -> Result<Warnings> {
            window->settle();
            Warnings warnings;
            for (const Notice& notice : window->session().notices()) {
                if (notice.level == Notice::Level::error) {
                    return fail(ErrorCode::bad_file, notice.text);
                }
                warnings.push_back(notice.text);
            }
            const Size size = window->size();
            return save_picture(output, size.width, size.height, window->pixels()).transform([&] { return warnings; });
        });
}

}  // namespace samplescope::app
