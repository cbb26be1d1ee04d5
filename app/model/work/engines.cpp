#include "model/work/engines.h"

#include "platform/headless_context.h"

#include <samplescope/driver.h>

#include <array>
#include <memory>

namespace samplescope::app {
namespace {

struct ThreadGl {
    Result<std::unique_ptr<HeadlessContext>> context = HeadlessContext::create();
    std::unique_ptr<Backend> backend;  // Destroyed first, while the context is current.
};

ThreadGl& thread_gl() {
    thread_local ThreadGl gl;
    return gl;
}

}  // namespace

std::string_view engine_name(Engine engine) {
    constexpr std::array<std::string_view, 3> names{"CPU", "OpenGL", "Driver"};
    return names[static_cast<std::size_t>(engine)];
}

Backend& cpu_backend() {
    static const std::unique_ptr<Backend> backend = make_cpu_backend();
    return *backend;
}

Result<GlLoader> use_thread_gl() {
    return thread_gl().context.transform([](const auto&) { return &HeadlessContext::load_function; });
}

Result<Warnings> resolve_on(Engine engine, Resource& dst, const Resource& src, const ResolveRegion& call) {
    if (engine == Engine::cpu) {
        return resolve_subresource_region(cpu_backend(), dst, src, call);
    }
    const Result<GlLoader> loader = use_thread_gl();
    if (!loader) {
        return std::unexpected(loader.error());
    }
    if (engine == Engine::driver) {
        return resolve_with_driver(*loader, dst, src, call);
    }
    std::unique_ptr<Backend>& backend = thread_gl().backend;
    if (!backend) {
        auto made = make_gl_backend(*loader);
        if (!made) {
            return std::unexpected(made.error());
        }
        backend = *std::move(made);
    }
    return resolve_subresource_region(*backend, dst, src, call);
}

}  // namespace samplescope::app
