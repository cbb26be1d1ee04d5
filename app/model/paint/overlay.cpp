#include "model/paint/overlay.h"

#include "model/paint/tone.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace samplescope::app {
namespace {

using namespace palette;

/// The colour of one of `count` ordered classes, from the brighter part of the ramp.
std::uint32_t step_color(int step, int count) {
    return srgb_color(ramp_color(0.25F + (0.75F * static_cast<float>(step) / static_cast<float>(count - 1))));
}

void add_steps(std::vector<LegendEntry>& legend, std::initializer_list<const char*> labels) {
    for (int step = 0; const char* label : labels) {
        legend.push_back({label, step_color(step++, static_cast<int>(labels.size()))});
    }
}

/// Fills each row of cells on all cores, and counts the classes.
SharedOverlay classify(OverlayMap map, const std::function<void(int row, std::span<std::uint8_t> classes)>& fill) {
    const auto columns = static_cast<std::size_t>(map.columns());
    const int rows = (map.area.height() + map.cell - 1) / map.cell;
    map.classes.resize(columns * rows);
    tbb::parallel_for(0, rows, [&](int row) { fill(row, std::span(map.classes).subspan(row * columns, columns)); });
    for (std::size_t index = 0; index < map.legend.size(); ++index) {
        map.legend[index].count = std::ranges::count(map.classes, static_cast<std::uint8_t>(index));
    }
    return std::make_shared<const OverlayMap>(std::move(map));
}

SharedOverlay classify_tiles(const Image& image, OverlayMap map, int (*class_of)(const TileInfo&)) {
    map.area = image.info().bounds();
    map.cell = tile_size;
    return classify(std::move(map), [&](int row, std::span<std::uint8_t> classes) {
        for (int x = 0; x < std::ssize(classes); ++x) {
            classes[x] = static_cast<std::uint8_t>(class_of(tile_info(*image.resource, image.subresource, {x, row})));
        }
    });
}

SharedOverlay tile_states(const Image& image) {
    OverlayMap map{.title = "Tiles"};
    constexpr std::array<std::optional<std::uint32_t>, 5> colors{std::nullopt, blue, green, orange, sky};
    for (std::size_t state = 0; state < colors.size(); ++state) {
        map.legend.push_back({std::string(tile_state_name(static_cast<TileState>(state))), colors[state]});
    }
    return classify_tiles(image, std::move(map), [](const TileInfo& tile) { return static_cast<int>(tile.state); });
}

SharedOverlay planes_per_tile(const Image& image) {
    OverlayMap map{.title = "Planes per tile", .legend = {{"cleared", purple}, {"plain"}}};
    add_steps(map.legend, {"1", "2", "3", "4", "5 or more"});
    return classify_tiles(image, std::move(map), [](const TileInfo& tile) {
        if (tile.state == TileState::planes) {
            return 1 + std::clamp(tile.planes, 1, 5);
        }
        return tile.state == TileState::cleared ? 0 : 1;
    });
}

SharedOverlay depth_ranges(const Image& image) {
    OverlayMap map{.title = "Depth range per tile", .legend = {{"none"}}};
    add_steps(map.legend, {"to 0.001", "to 0.01", "to 0.1", "more"});
    return classify_tiles(image, std::move(map), [](const TileInfo& tile) {
        const float range = tile.state == TileState::cleared ? 0 : tile.max_depth - tile.min_depth;
        return static_cast<int>(
            std::ranges::count_if(std::array{0.0F, 0.001F, 0.01F, 0.1F}, [&](float limit) { return range > limit; }));
    });
}

SharedOverlay by_fragment_count(const Image& image, OverlayMap map) {
    map.area = image.info().bounds();
    const int last = static_cast<int>(map.legend.size()) - 1;
    const std::vector<std::uint8_t> counts = fragment_counts(*image.resource, image.subresource);
    return classify(std::move(map), [&](int row, std::span<std::uint8_t> classes) {
        for (std::size_t x = 0; x < classes.size(); ++x) {
            classes[x] = static_cast<std::uint8_t>(std::clamp(counts[(row * classes.size()) + x] - 1, 0, last));
        }
    });
}

/// The first sample with the least or the greatest first channel. NaN never wins.
SharedOverlay winners(const Image& image, bool greatest) {
    OverlayMap map{.title = greatest ? "Sample that wins max" : "Sample that wins min",
                   .legend = {{"all equal"}},
                   .area = image.info().bounds()};
    constexpr std::array colors{orange, sky, green, yellow, blue, vermilion, purple, white};
    for (int sample = 0; sample < image.samples(); ++sample) {
        const std::uint32_t color = colors[sample % colors.size()];
        map.legend.push_back({std::to_string(sample), sample < std::ssize(colors) ? color : (color >> 1) & 0x7F7F7F});
    }
    const TexelLayout layout = image.info().layout;
    return classify(std::move(map), [&](int y, std::span<std::uint8_t> classes) {
        std::vector<std::byte> best_scratch;
        std::vector<std::byte> scratch;
        const auto first = image.resource->row(image.subresource, 0, y, best_scratch);
        const auto value_at = [&](std::span<const std::byte> row, std::size_t x) {
            const double value = decode_texel(layout, load_texel(&row[x * layout.bytes], layout.bytes))[0];
            return greatest ? value : -value;
        };
        std::vector<double> best(classes.size());
        for (int sample = 1; sample < image.samples(); ++sample) {
            const auto row = image.resource->row(image.subresource, sample, y, scratch);
            for (std::size_t x = 0; x < classes.size(); ++x) {
                if (std::memcmp(&row[x * layout.bytes], &first[x * layout.bytes], layout.bytes) == 0) {
                    continue;
                }
                if (classes[x] == 0) {
                    classes[x] = 1;
                    best[x] = value_at(first, x);
                }
                if (const double value = value_at(row, x);
                    value > best[x] || (std::isnan(best[x]) && !std::isnan(value))) {
                    classes[x] = static_cast<std::uint8_t>(1 + sample);
                    best[x] = value;
                }
            }
        }
    });
}

}  // namespace

std::string_view tile_state_name(TileState state) {
    constexpr std::array<std::string_view, 5> names{"plain", "cleared", "one value", "fragments", "planes"};
    return names[static_cast<std::size_t>(state)];
}

Result<SharedOverlay> make_overlay(const Image& image, Overlay overlay) {
    const bool needs_depth = overlay == Overlay::planes || overlay == Overlay::depth_range;
    if (needs_depth &&
        (image.info().aspect != Aspect::depth || !metadata_kinds(*image.resource, image.subresource).htile)) {
        return fail(ErrorCode::unsupported, "This overlay shows HTile. Choose a compressed depth plane as the source.");
    }
    switch (overlay) {
        case Overlay::none: break;
        case Overlay::edges:
            return by_fragment_count(image,
                                     {.title = "Edges", .legend = {{"samples agree"}, {"samples differ", yellow}}});
        case Overlay::min_winner: return winners(image, false);
        case Overlay::max_winner: return winners(image, true);
        case Overlay::tiles: return tile_states(image);
        case Overlay::fragments:
            return by_fragment_count(
                image, {.title = "Fragments per pixel",
                        .legend = {{"1"}, {"2", sky}, {"3", orange}, {"4", yellow}, {"5 or more", white}}});
        case Overlay::planes: return planes_per_tile(image);
        case Overlay::depth_range: return depth_ranges(image);
    }
    return nullptr;
}

Result<SharedOverlay> make_difference(const Resource& a, const Resource& b, const CompareRegion& region) {
    return difference(a, b, region).transform([&](const Resource& errors) {
        OverlayMap map{.title = "Codes apart", .legend = {{"0"}}, .area = *region.rect, .sparse = true};
        add_steps(map.legend, {"1", "2+", "8+", "32+", "256+", "4K+", "1M+"});
        return classify(std::move(map), [&](int y, std::span<std::uint8_t> classes) {
            std::vector<float> codes(classes.size());
            errors.read(0, 0, {0, y, region.rect->width(), y + 1}, std::as_writable_bytes(std::span(codes)));
            std::ranges::transform(codes, classes.begin(), [](float error) {
                std::uint8_t step = error > 0 ? 1 : 0;
                for (const float limit : {2.0F, 8.0F, 32.0F, 256.0F, 4096.0F, 1048576.0F}) {
                    step += error >= limit ? 1 : 0;
                }
                return step;
            });
        });
    });
}

}  // namespace samplescope::app
