#include "support/support.h"

#include "platform/headless_context.h"

#include <cstring>
#include <random>

namespace samplescope::test {

Backend& cpu() {
    static const auto backend = make_cpu_backend();
    return *backend;
}

// The context and its back end are never destroyed: a driver may be gone before static destructors run.
GlLoader use_gl_context() {
    static const app::HeadlessContext* const context = must(app::HeadlessContext::create()).release();
    context->make_current();
    return app::HeadlessContext::load_function;
}

Backend& gl() {
    const GlLoader loader = use_gl_context();
    static Backend* const backend = must(make_gl_backend(loader)).release();
    return *backend;
}

std::vector<Backend*> every_backend() {
    return {&cpu(), &gl()};
}

Resource noise(const ResourceDesc& desc, std::uint32_t seed) {
    Resource resource = must(Resource::create(desc));
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        const bool depth24 = resource.info(subresource).layout.bits[0] == 24;
        resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
            std::seed_seq seeds{static_cast<int>(seed), subresource, sample, y};
            std::minstd_rand random(seeds);
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] = static_cast<std::byte>(depth24 && i % 4 == 3 ? 0 : random() >> 12);
            }
        });
    }
    return resource;
}

std::vector<std::byte> bytes_of(const Resource& resource, int subresource) {
    const SubresourceInfo info = resource.info(subresource);
    const std::size_t image = info.row_bytes() * info.height;
    std::vector<std::byte> bytes(image * resource.desc().samples);
    for (int sample = 0; sample < resource.desc().samples; ++sample) {
        resource.read(subresource, sample, info.bounds(), std::span(bytes).subspan(sample * image, image));
    }
    return bytes;
}

bool same_samples(const Resource& a, const Resource& b) {
    bool same = a.subresource_count() == b.subresource_count() && a.desc().width == b.desc().width &&
                a.desc().samples == b.desc().samples;
    for (int subresource = 0; same && subresource < a.subresource_count(); ++subresource) {
        same = bytes_of(a, subresource) == bytes_of(b, subresource);
    }
    return same;
}

std::filesystem::path data_path(std::string_view name) {
    return std::filesystem::absolute("tests/data") / name;
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("samplescope-test-" + std::to_string(std::random_device{}()))) {
    std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace samplescope::test
