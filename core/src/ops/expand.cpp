#include "ops/expand.h"

#include "ops/checks.h"
#include "resource/compression/repack.h"
#include "resource/compression/tile_codes.h"
#include "resource/for_each.h"

#include <oneapi/tbb/task_arena.h>

namespace samplescope {
namespace {

using enum DecompressFlags;

DecompressFlags pending_in_tile(const PlaneShape& shape, const TileStates& states, int tile, const Rect& part) {
    const bool plain = states.codes[tile] == plain_code(shape);
    if (shape.aspect != Aspect::color) {
        return plain ? none : shape.aspect == Aspect::depth ? depth : stencil;
    }
    return (states.cleared(tile) ? clear : none) | (shape.has_fmask() && !plain ? fmask : none) |
           (states.is_expanded(tile, pixel_mask(part)) ? none : expand_color);
}

DecompressFlags with_prerequisites(DecompressFlags flags) {
    flags = has(flags, expand_color) ? flags | fmask : flags;
    return has(flags, fmask) ? flags | clear : flags;
}

void advance_tile(const PlaneShape& shape, TileStates& states, int tile, const Rect& part, DecompressFlags flags) {
    if (!shape.has_fmask()) {
        states.codes[tile] = plain_code(shape);
        return;
    }
    if (states.cleared(tile)) {
        states.codes[tile] = cmask_one_color;
        states.expanded[tile] = 0;
    }
    if (has(flags, fmask)) {
        states.codes[tile] = plain_code(shape);
    }
    if (has(flags, expand_color)) {
        states.expanded[tile] |= pixel_mask(part);
    }
}

struct StripWork {
    int strip = 0;
    TileStates states;
};

/// Has the back end write out the decoded samples of consecutive strips, then stores them as their new
/// states allow.
Result<void> move_samples(Backend& backend, const Plane& before, Plane& after, const Rect& tiles,
                          std::span<StripWork> band) {
    const int first = band.front().strip;
    const Rect rect = tiles.intersection({0, first * tile_size, tiles.right, (band.back().strip + 1) * tile_size});
    SAMPLESCOPE_CHECK(
        backend.run({before, after, rect, rect.corner(), Reduction::copy_samples, before.shape().layout}));
    after.settle();
    for_each_strip(before.shape(), rect, [&](int strip) {
        const std::shared_ptr<const StripSamples> dense = after.strip(strip).samples;
        repack(after, strip, dense, std::move(band[strip - first].states), *before.strip(strip).samples);
    });
    return {};
}

}  // namespace

Rect grown_to_tiles(const Rect& area, const Rect& bounds) {
    return bounds.intersection({area.left / tile_size * tile_size, area.top / tile_size * tile_size,
                                round_up(area.right, tile_size), round_up(area.bottom, tile_size)});
}

DecompressFlags pending_work(const Plane& plane) {
    DecompressFlags pending = none;
    for (int strip = 0; plane.has_metadata() && strip < plane.shape().strip_count(); ++strip) {
        for_each_tile(plane.shape(), strip, plane.shape().bounds(), [&](int tile, const Rect& part) {
            pending = pending | pending_in_tile(plane.shape(), *plane.strip(strip).states, tile, part);
        });
    }
    return pending;
}

Result<std::vector<Point>> expand_in_place(Backend& backend, Plane& plane, const Rect& area, DecompressFlags flags) {
    std::vector<Point> touched;
    if (!plane.has_metadata() || area.empty()) {
        return touched;
    }
    const PlaneShape& shape = plane.shape();
    flags = with_prerequisites(flags);
    Plane after = plane;
    std::vector<StripWork> moves;
    for (int strip = area.top / tile_size; strip < tiles_over(area.bottom); ++strip) {
        TileStates states = *plane.strip(strip).states;
        bool moves_samples = false;
        for_each_tile(shape, strip, area, [&](int tile, const Rect& part) {
            const DecompressFlags pending = pending_in_tile(shape, states, tile, part);
            if (has(pending, flags)) {
                // Only an FMask decompress of tiles that are not cleared leaves every slot where it is.
                moves_samples |= shape.aspect != Aspect::color || has(pending, clear) || has(flags, expand_color);
                advance_tile(shape, states, tile, part, flags);
                touched.push_back({tile, strip});
            }
        });
        if (moves_samples) {
            moves.push_back({strip, std::move(states)});
        } else if (states != *plane.strip(strip).states) {
            after.set_states(strip, std::move(states));
        }
    }

    // Bands keep the samples that are unpacked at one time in the cache, and bound their memory.
    const std::size_t band_limit = 8 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    for (std::span<StripWork> rest = moves; !rest.empty();) {
        std::size_t count = 1;
        while (count < std::min(rest.size(), band_limit) && rest[count].strip == rest[count - 1].strip + 1) {
            ++count;
        }
        SAMPLESCOPE_CHECK(move_samples(backend, plane, after, grown_to_tiles(area, shape.bounds()), rest.first(count)));
        rest = rest.subspan(count);
    }
    plane = std::move(after);
    return touched;
}

Result<void> run_transfer(Backend& backend, const Transfer& transfer) {
    const std::optional<Plane> snapshot = &transfer.src == &transfer.dst ? std::optional(transfer.src) : std::nullopt;
    const Plane& src = snapshot ? *snapshot : transfer.src;
    src.settle();
    return overwrite(transfer.dst, transfer.area(), [&](Plane& dst) {
        return backend.run(
            {src, dst, transfer.rect, transfer.at, transfer.reduction, transfer.layout, transfer.kernel});
    });
}

}  // namespace samplescope
