#pragma once

#include <samplescope/backend.h>

#include <memory>

namespace samplescope::app {

/// An OpenGL core context that needs no display, current on the thread that made it.
/// Threads may each have their own.
class HeadlessContext {
public:
    /// OpenGL 4.3 or later where any driver has it, else 3.3. Loads glad's functions.
    [[nodiscard]] static Result<std::unique_ptr<HeadlessContext>> create();

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    void make_current() const;

    /// A `GlLoader`.
    static void* load_function(const char* name);

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

    void* display_;
    void* context_;
};

}  // namespace samplescope::app
