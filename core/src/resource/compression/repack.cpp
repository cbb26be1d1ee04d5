#include "resource/compression/repack.h"

#include "base/check.h"
#include "resource/compression/tile_codes.h"
#include "resource/depth/encoder.h"
#include "resource/depth/fit.h"
#include "resource/for_each.h"
#include "resource/packed_strip.h"

namespace samplescope {
namespace {

bool was_drawn(std::span<const TileChange> changes, int tile) {
    return !changes.empty() && changes[tile].drawn;
}

std::uint32_t summarise(const Plane& plane, const TileSamples& samples) {
    return encode_bounds(bounds_of_samples(samples.codes(), plane.shape().layout.bits[0]),
                         plane.htile_stencil_layout());
}

bool is_all_plain(const PlaneShape& shape, const TileStates& states, int strip) {
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        if (states.codes[tile] != plain_code(shape) ||
            !states.is_expanded(tile, pixel_mask(shape.tile_rect(strip, tile)))) {
            return false;
        }
    }
    return true;
}

std::optional<StripSamples> pack_depth(const Plane& plane, int strip, const DenseStrip& dense, TileStates& states,
                                       const StripSamples& before, std::span<const TileChange> changes) {
    const PlaneShape& shape = plane.shape();
    const auto* old_tiles = std::get_if<DepthStrip>(&before);
    DepthEncoder encoder(shape);
    std::vector<DepthPlane> candidates;
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        const bool drawn = was_drawn(changes, tile);
        if (!drawn && states.codes[tile] != zmask_plain && old_tiles != nullptr) {
            encoder.add_copy(*old_tiles);
            continue;
        }
        const TileSamples samples(shape, dense, strip, tile);
        if (drawn) {
            candidates = changes[tile].candidates;
            if (changes[tile].fit) {
                add_fitted_planes(samples, encoder.grids(), shape.layout.bits[0], candidates);
            }
            states.codes[tile] = zmask_of(encoder.add_encoded(samples, candidates));
            states.depth_bounds[tile] = summarise(plane, samples);
        } else if (states.cleared(tile)) {
            encoder.add_encoded(samples, {});
        } else {
            encoder.add_plain(samples);
        }
    }
    return std::move(encoder).finish();
}

std::optional<StripSamples> pack_fragments(const PlaneShape& shape, int strip, const DenseStrip& dense,
                                           TileStates& states, std::span<const TileChange> changes) {
    std::vector<std::uint64_t> marks = find_edges(shape, dense, shape.rows_of(strip));
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        const Rect area = shape.tile_rect(strip, tile);
        if (was_drawn(changes, tile) && shape.aspect == Aspect::stencil) {
            states.codes[tile] = uniform_value(shape, dense, area) ? smem_one_value : smem_plain;
        } else if (was_drawn(changes, tile)) {
            states.codes[tile] = marks[tile] == 0 ? cmask_one_color : plain_code(shape);
            states.expanded[tile] = 0;
        } else if (shape.has_fmask() && !states.cleared(tile)) {
            marks[tile] |= states.expanded[tile] & pixel_mask(area);
        }
    }
    return pack(shape, dense, shape.rows_of(strip), marks);
}

}  // namespace

void repack(Plane& plane, int strip, const std::shared_ptr<const StripSamples>& dense, TileStates states,
            const StripSamples& before, std::span<const TileChange> changes) {
    const PlaneShape& shape = plane.shape();
    const auto& samples = std::get<DenseStrip>(*dense);
    std::optional<StripSamples> packed;
    const bool compressed = !changes.empty() || !is_all_plain(shape, states, strip);
    if (compressed && shape.aspect == Aspect::depth) {
        packed = pack_depth(plane, strip, samples, states, before, changes);
    } else if (compressed && (shape.aspect == Aspect::stencil || shape.has_fmask())) {
        packed = pack_fragments(shape, strip, samples, states, changes);
    } else {
        for (int tile = 0; tile < shape.tiles_across(); ++tile) {
            states.codes[tile] = was_drawn(changes, tile) ? plain_code(shape) : states.codes[tile];
        }
    }
    auto stored = packed ? std::make_shared<const StripSamples>(*std::move(packed)) : dense;
    plane.set_states(strip, std::move(states));
    plane.set_samples(strip, std::move(stored));
}

Result<void> overwrite(Plane& plane, const Rect& area, const std::function<Result<void>(Plane&)>& write) {
    if (!plane.has_metadata()) {
        return write(plane);
    }
    Plane written = plane;
    SAMPLESCOPE_CHECK(write(written));
    written.settle();
    const PlaneShape& shape = plane.shape();
    for_each_strip(shape, area, [&](int strip) {
        const std::shared_ptr<const StripSamples> dense = written.strip(strip).samples;
        TileStates states = *plane.strip(strip).states;
        for_each_tile(shape, strip, area, [&](int tile, const Rect& part) {
            if (shape.has_fmask()) {
                states.expanded[tile] = (states.cleared(tile) ? 0 : states.expanded[tile]) | pixel_mask(part);
            } else if (shape.aspect == Aspect::depth) {
                states.depth_bounds[tile] = summarise(plane, {shape, std::get<DenseStrip>(*dense), strip, tile});
            }
            states.codes[tile] = plain_code(shape);
        });
        repack(written, strip, dense, std::move(states), *plane.strip(strip).samples);
    });
    plane = std::move(written);
    return {};
}

}  // namespace samplescope
