#pragma once

#include <samplescope/error.h>

#include <cstddef>
#include <memory>
#include <string>

namespace samplescope {

struct Transfer;

/// Where samples are moved and reduced. Every back end writes the same bytes, filters aside.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// "CPU" or "OpenGL".
    [[nodiscard]] virtual std::string name() const = 0;
    /// The SIMD target or the OpenGL renderer.
    [[nodiscard]] virtual std::string device() const = 0;

    /// Waits until the work that was asked for is done. Resident results stay where they are.
    virtual void finish() {}
    /// Brings every resident result into its resource.
    [[nodiscard]] virtual Result<void> read_back() { return {}; }

    /// The library's own way in: `Transfer` is not public.
    [[nodiscard]] virtual Result<void> run(const Transfer& transfer) = 0;
};

/// Runs on every core, with the widest SIMD that the processor has. Threads may share one.
[[nodiscard]] std::unique_ptr<Backend> make_cpu_backend();

/// Finds an OpenGL function of the current context, like glfwGetProcAddress or eglGetProcAddress.
using GlLoader = void* (*)(const char* name);

struct GlOptions {
    /// Leaves each result on the GPU until its resource is first read or copied, or until `read_back`. That
    /// first use must happen where the context is current, which is why this is not the default.
    bool keep_results_resident = false;
    /// Lowers the size of a storage block below the driver's limit; 0 keeps that limit.
    std::size_t max_block_bytes = 0;
};

/// Works in the current context, which needs OpenGL 4.3 and must be current whenever the back end is used
/// or destroyed. Calls leave the context's state as they found it. Sources stay uploaded while they live,
/// and only strips that changed are sent again.
[[nodiscard]] Result<std::unique_ptr<Backend>> make_gl_backend(GlLoader loader, const GlOptions& options = {});

}  // namespace samplescope
