// Small pictures for the analysis tests, from values or from the data files.
#pragma once

#include "support/support.h"

#include <samplescope/io.h>

#include <cstring>
#include <functional>

namespace samplescope::test {

/// Each sample of one subresource is what `value` gives for it, encoded. `value` runs on several threads.
inline void paint(Resource& resource, int subresource, const std::function<Value(Point, int sample)>& value) {
    const SubresourceInfo info = resource.info(subresource);
    resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
        for (int x = 0; x < info.width; ++x) {
            const Texel texel = encode_texel(info.layout, value({x, y}, sample));
            std::memcpy(&row[x * info.layout.bytes], texel.data(), info.layout.bytes);
        }
    });
}

inline Resource painted(const ResourceDesc& desc, const std::function<Value(Point, int sample)>& value) {
    Resource resource = must(Resource::create(desc));
    paint(resource, 0, value);
    return resource;
}

inline void set_texel(Resource& resource, int subresource, Point p, const Texel& texel, int sample = 0) {
    const auto bytes = std::as_bytes(std::span(texel)).first(resource.info(subresource).layout.bytes);
    resource.write(subresource, sample, {p.x, p.y, p.x + 1, p.y + 1}, bytes);
}

inline void set_value(Resource& resource, Point p, const Value& value, int sample = 0) {
    set_texel(resource, 0, p, encode_texel(resource.info(0).layout, value), sample);
}

inline Resource data_file(std::string_view name, std::optional<int> samples = std::nullopt) {
    return must(load_file(data_path(name), {.samples = samples})).resource;
}

}  // namespace samplescope::test
