// The OpenGL back end beside the shader that an engine would write: a 3840x2160 average of resident data.
#include "harness.h"
#include "peers.h"
#include "platform/headless_context.h"
#include "rotation.h"

#include <samplescope/compression.h>

#include <fmt/format.h>
#include <glad/glad.h>

namespace samplescope::bench {
namespace {

/// Waiting for a GPU takes as long as a resolve, so calls are timed in batches.
double batched_ms(const std::function<void(int)>& call) {
    constexpr int batch = 60;
    return median_ms([&](int) {
               for (int i = 0; i < batch; ++i) {
                   call(i);
               }
               glFinish();
           }) /
           batch;
}

/// What the resident figure leaves out.
void measure_transfers(Backend& backend, const std::string& work, const Resource& src) {
    constexpr int runs = 5;
    std::vector<Resource> unseen;
    for (int run = 0; run <= runs; ++run) {
        unseen.push_back(must(compress(src)));
    }
    Resource dst = must(make_destination(src, {}));
    report_under(work + ": upload and resolve",
                 median_ms(
                     [&](int run) {
                         must(resolve_subresource_region(backend, dst, unseen[run], {}));
                         backend.finish();
                     },
                     runs),
                 0);
    report_under(work + ": resolve and read back", median_ms([&](int) {
                     must(resolve_subresource_region(backend, dst, src, {}));
                     must(backend.read_back());
                 }),
                 0);
}

void measure(std::string_view name, Format format, int samples) {
    const auto backend = must(make_gl_backend(app::HeadlessContext::load_function, {.keep_results_resident = true}));
    for (const auto& [scene, label, factor] :
         {std::tuple{"triangles", "scene", samples == 4 ? 2 : 3}, {"busy", "busy frame", 0}, {"noise", "noise", 1}}) {
        const Resource src = input(scene, format, samples);
        const std::string work = fmt::format("GPU, {} {}x, {}", name, samples, label);
        const std::array<DriverSurface, 2> peers{DriverSurface(src), DriverSurface(src)};
        Rotation rotation(src, {});
        const double peer_ms = batched_ms([&](int i) {
            // Our calls overlap until a destination comes round again, so the peer's do for as long.
            if (i % rotation.size() == 0) {
                glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
            }
            peers[i % peers.size()].fetch_and_average();
        });
        report_faster(work, batched_ms([&](int i) { rotation.resolve(*backend, i); }), {"texelFetch shader", peer_ms},
                      factor);
        if (samples == 4 && factor != 0) {
            measure_transfers(*backend, work, src);
        }
    }
}

const Group gpu_group("gpu", [] {
    const auto context = must(app::HeadlessContext::create());
    if (gl_renderer().contains("llvmpipe")) {
        report_skipped("GPU", "OpenGL is llvmpipe here");
        return;
    }
    for (const int samples : {4, 8}) {
        measure("RGBA8", Format::r8g8b8a8_unorm, samples);
        measure("RGBA16F", Format::r16g16b16a16_float, samples);
    }
});

}  // namespace
}  // namespace samplescope::bench
