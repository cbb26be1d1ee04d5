#include "support/kernels.h"

#include <hwy/targets.h>

#include <cstring>
#include <set>

namespace samplescope::test {

void on_every_target(const std::function<void(Backend&)>& check) {
    struct Restore {
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    };
    std::set<std::string> seen;
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        const Restore restore;
        hwy::SetSupportedTargetsForTest(targets);
        if (seen.insert(cpu().device()).second) {
            INFO("on " << cpu().device());
            check(cpu());
        }
    }
    INFO("on " << gl().device());
    check(gl());
}

Texel awkward_texel(const TexelLayout& layout, std::mt19937& random) {
    Texel texel{};
    if (layout.type == NumberType::shared_exponent) {
        texel[0] = (random() % 2 == 0 ? random() % 32 : 15) << 27;
    }
    for (int c = 0; c < layout.channel_count(); ++c) {
        const int bits = layout.bits[c];
        const std::uint32_t sign = 1U << (bits - 1);
        const std::uint32_t infinity = bits == 32 ? 0x7F800000 : bits == 16 ? 0x7C00 : bits > 5 ? 31U << (bits - 5) : 0;
        const std::uint32_t lowest_normal = infinity & (0 - infinity);
        const std::array<std::uint32_t, 9> ends{
            0, 1, 2, sign - 1, infinity, infinity + 1, infinity - 1, lowest_normal, lowest_normal - 1};
        const auto dice = random() % 8;
        // Codes that lie close together make sums that round, where random floats only swamp each other.
        const std::uint32_t code = dice < 2   ? ends[random() % ends.size()] ^ (random() % 2 == 0 ? sign : 0)
                                   : dice < 5 ? (sign / 2) + (random() % (1U << (bits * 3 / 4)))
                                              : random();
        set_channel_code(layout, texel, c, code);
    }
    return texel;
}

Resource patchy(const ResourceDesc& desc, std::uint32_t seed) {
    Resource resource = must(Resource::create(desc));
    std::mt19937 random(seed);
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        const SubresourceInfo info = resource.info(subresource);
        const Texel background = awkward_texel(info.layout, random);
        const std::uint32_t salt = random();
        std::vector<Texel> texels;
        for (int y = 0; y < info.height; ++y) {
            for (int x = 0; x < info.width; ++x) {
                const std::uint32_t kind =
                    (((x / tile_size * 7) + (y / tile_size * 13) + salt) * 2654435761U >> 16) % 5;
                const Texel own = kind < 2 ? background : awkward_texel(info.layout, random);
                const bool edge = kind != 0 && kind != 2 && random() % (kind == 1 ? 24 : 3) == 0;
                for (int sample = 0; sample < desc.samples; ++sample) {
                    texels.push_back(edge && random() % (kind == 1 ? desc.samples : 2) == 0
                                         ? awkward_texel(info.layout, random)
                                         : own);
                }
            }
        }
        resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
            for (int x = 0; x < info.width; ++x) {
                std::memcpy(&row[x * info.layout.bytes], &texels[(((y * info.width) + x) * desc.samples) + sample],
                            info.layout.bytes);
            }
        });
    }
    return resource;
}

Rect random_rect(const Rect& bounds, std::mt19937& random) {
    const auto span = [&](int size) {
        const int a = random() % 4 == 0 ? 0 : static_cast<int>(random() % size);
        const int b = random() % 4 == 0 ? size - 1 : static_cast<int>(random() % size);
        return std::pair{std::min(a, b), std::max(a, b) + 1};
    };
    const auto [left, right] = span(bounds.width());
    const auto [top, bottom] = span(bounds.height());
    return {left, top, right, bottom};
}

Resource resolved(Backend& backend, const Resource& src, const ResolveRegion& call) {
    Resource dst = must(make_destination(src, call));
    must(resolve_subresource_region(backend, dst, src, call));
    return dst;
}

Resource pixel_of(Format format, const std::vector<Texel>& samples) {
    Resource resource = must(Resource::create({.format = format, .samples = static_cast<int>(samples.size())}));
    resource.fill(
        0, [&](int sample, int, std::span<std::byte> row) { std::memcpy(row.data(), &samples[sample], row.size()); });
    return resource;
}

}  // namespace samplescope::test
