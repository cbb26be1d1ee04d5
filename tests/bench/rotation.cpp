#include "rotation.h"

#include "harness.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/scene.h>

namespace samplescope::bench {

Resource plain_copy(const Resource& resource) {
    ResourceDesc desc = resource.desc();
    desc.bind = Bind::shader_resource;
    Resource copy = must(Resource::create(desc));
    for (int index = 0; index < resource.subresource_count(); ++index) {
        copy.fill(index, [&](int sample, int y, std::span<std::byte> row) {
            resource.read(index, sample, {0, y, desc.width, y + 1}, row);
        });
    }
    return copy;
}

Resource input(std::string_view scene, Format format, int samples, int width, int height) {
    const Resource drawn = must(render_scene(scene, {width, height, samples, format}));
    return scene == "noise" ? plain_copy(drawn) : must(compress(drawn));
}

Rotation::Rotation(const Resource& src, const ResolveRegion& call) : call_(call) {
    constexpr std::uint64_t beyond_caches = std::uint64_t{256} << 20;
    const std::uint64_t copies = std::clamp<std::uint64_t>(beyond_caches / bytes_held(src).actual, 2, 6);
    const bool compressed = get_resource_compression(src) != DecompressFlags::none;
    while (sources_.size() < copies) {
        sources_.push_back(sources_.empty() ? src : compressed ? must(compress(src)) : plain_copy(src));
        destinations_.push_back(must(make_destination(src, call)));
    }
}

void Rotation::resolve(Backend& backend, int run) {
    const std::size_t turn = run % sources_.size();
    must(resolve_subresource_region(backend, destinations_[turn], sources_[turn], call_));
}

double Rotation::median_ms(Backend& backend) {
    for (int run = 0; run < std::ssize(sources_); ++run) {
        resolve(backend, run);
    }
    return bench::median_ms([&](int run) { resolve(backend, run); }, 61);
}

}  // namespace samplescope::bench
