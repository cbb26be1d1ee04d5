// Scenes made of random numbers, with known shares of edge pixels.
#include "scene/content/scenes.h"

namespace samplescope {
namespace {

/// Shaded triangles whose vertices lie within a box of `spread_x` by `spread_y` pixels about a random centre.
/// Each is nearer than the one before, so that drawing in order is also drawing by depth.
std::vector<Frame> scattered(int width, int height, std::uint32_t count, float spread_x, float spread_y) {
    constexpr std::uint32_t first_centre_key = 900000;
    std::vector<Triangle> triangles(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const float x = random_fraction(first_centre_key + (2 * i)) * static_cast<float>(width);
        const float y = random_fraction(first_centre_key + (2 * i) + 1) * static_cast<float>(height);
        std::uint32_t key = i * 24;
        for (Vertex& vertex : triangles[i].vertices) {
            vertex = {.x = x + ((random_fraction(key) - 0.5F) * spread_x),
                      .y = y + ((random_fraction(key + 1) - 0.5F) * spread_y),
                      .z = (static_cast<float>(count - i) - random_fraction(key + 5)) / static_cast<float>(count + 1),
                      .color = {random_fraction(key + 2), random_fraction(key + 3), random_fraction(key + 4), 1}};
            key += 8;
        }
        triangles[i].stencil = static_cast<std::uint8_t>(1 + (i % 255));
    }
    std::vector<Frame> frames(1, {.depth_test = DepthTest::always});
    frames[0].batches.push_back({std::move(triangles)});
    return frames;
}

}  // namespace

std::vector<Frame> triangles_frames(int width, int height) {
    return scattered(width, height, 2000, static_cast<float>(width) / 8, static_cast<float>(height) / 8);
}

std::vector<Frame> busy_frames(int width, int height) {
    constexpr int pixels_per_triangle = 108;
    constexpr float spread = 54;
    return scattered(width, height, 1 + (width * height / pixels_per_triangle), spread, spread);
}

void fill_with_noise(Resource& resource) {
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        const SubresourceInfo info = resource.info(subresource);
        const float scale = info.layout.is_integer() ? 255 : 1;
        resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
            std::vector<Color> colors(info.width);
            std::uint32_t key = hash((((subresource * max_samples) + sample) * max_extent) + y);
            for (Color& color : colors) {
                for (float& channel : color) {
                    channel = random_fraction(key++) * scale;
                }
            }
            encode_row(info.layout, colors, row.data());
        });
    }
}

}  // namespace samplescope
