#include "resource/compression/clear.h"

#include <samplescope/compression.h>

#include "base/memory_guard.h"
#include "resource/compression/tile_codes.h"
#include "resource/for_each.h"
#include "resource/strip_painter.h"

#include <fmt/format.h>

namespace samplescope {
namespace {

/// The whole tiles inside `area`, counting those that the surface's edge cuts short.
Rect whole_tiles_of(const PlaneShape& shape, const Rect& area) {
    const auto end = [](int edge, int limit) { return edge == limit ? edge : edge / tile_size * tile_size; };
    return {round_up(area.left, tile_size), round_up(area.top, tile_size), end(area.right, shape.width),
            end(area.bottom, shape.height)};
}

/// Draws the part of `area` that `fast` leaves. Where the clear value is about to change, cleared tiles
/// outside `fast` get their old value written out.
void draw_rest(Plane& plane, int strip, const Rect& area, const Rect& fast, const Texel& value) {
    const PlaneShape& shape = plane.shape();
    const Strip before = plane.strip(strip);
    const bool loses_clear = before.cleared && !fast.empty() && value != plane.clear_value();
    std::optional<StripPainter> painter;
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        const Rect whole = shape.tile_rect(strip, tile);
        const Rect part = whole.intersection(area);
        if (fast.contains(whole) || (part.empty() && !(loses_clear && before.states->cleared(tile)))) {
            continue;
        }
        if (!painter) {
            painter.emplace(plane, strip);
        }
        painter->touch(tile);
        if (!part.empty()) {
            fill_area(shape, painter->samples(), part, value);
        }
    }
    if (painter) {
        std::move(*painter).commit();
    }
}

}  // namespace

void fast_clear(Plane& plane, int strip, const std::function<bool(int)>& chosen) {
    const PlaneShape& shape = plane.shape();
    const bool is_depth = shape.aspect == Aspect::depth;
    const DepthBounds bounds = is_depth ? bounds_of_clear(plane.clear_value()[0], shape.layout.bits[0]) : DepthBounds{};
    const std::uint32_t bounds_bits = encode_bounds(bounds, plane.htile_stencil_layout());
    TileStates states = *plane.strip(strip).states;
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        if (chosen(tile)) {
            states.codes[tile] = code_cleared;
            if (is_depth) {
                states.depth_bounds[tile] = bounds_bits;
            }
        }
    }
    plane.set_states(strip, std::move(states));
}

Result<void> clear(Resource& resource, int subresource, const Texel& value, std::optional<Rect> rect) {
    if (subresource < 0 || subresource >= resource.subresource_count()) {
        return fail(ErrorCode::invalid_argument, fmt::format("There is no subresource {} to clear. Use 0 to {}.",
                                                             subresource, resource.subresource_count() - 1));
    }
    const PlaneShape shape = resource.plane(subresource).shape();
    const Rect area = rect.value_or(shape.bounds());
    if (!shape.bounds().contains(area) || area.right < area.left || area.bottom < area.top) {
        return fail(ErrorCode::invalid_argument, fmt::format("The rect {} is not a part of the {}x{} surface to clear.",
                                                             to_string(area), shape.width, shape.height));
    }
    const Texel texel = load_texel(reinterpret_cast<const std::byte*>(value.data()), shape.layout.bytes);
    return guard_memory([&]() -> Result<void> {
        Plane plane = resource.plane(subresource);
        const Rect fast = plane.has_metadata() && can_fast_clear(shape) ? whole_tiles_of(shape, area) : Rect{};
        for_each_strip(shape, shape.bounds(), [&](int strip) { draw_rest(plane, strip, area, fast, texel); });
        if (!fast.empty()) {
            plane.set_clear_value(texel);
            for_each_strip(shape, fast, [&](int strip) {
                fast_clear(plane, strip, [&](int tile) { return fast.contains(shape.tile_rect(strip, tile)); });
            });
        }
        resource.plane(subresource) = std::move(plane);
        return {};
    });
}

}  // namespace samplescope
