#include "resource/strip_record.h"

#include "resource/compression/repack.h"
#include "resource/compression/tile_codes.h"
#include "resource/depth/encoder.h"
#include "resource/packed_strip.h"

#include <cstring>

namespace samplescope {
namespace {

bool has_depth_tiles(const Plane& plane) {
    return plane.has_metadata() && plane.shape().aspect == Aspect::depth;
}

bool has_right_sizes(const Plane& plane, int strip, const StripRecord& record) {
    const PlaneShape& shape = plane.shape();
    const TileStates expected = plane.has_metadata() ? plane.plain_states() : TileStates{};
    return record.samples.size() == shape.bytes_of(shape.width) * shape.rows_of(strip) * shape.samples &&
           record.states.codes.size() == expected.codes.size() &&
           record.states.depth_bounds.size() == expected.depth_bounds.size() &&
           record.states.expanded.size() == expected.expanded.size() &&
           record.planes.size() == expected.depth_bounds.size();
}

bool restore_depth(Plane& plane, int strip, const std::shared_ptr<const StripSamples>& dense,
                   const StripRecord& record) {
    const PlaneShape& shape = plane.shape();
    const std::uint32_t bounds_mask = plane.htile_stencil_layout() ? 0xFFFFF000 : 0xFFFFFFF0;
    DepthEncoder encoder(shape);
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        const TileSamples samples(shape, std::get<DenseStrip>(*dense), strip, tile);
        int count = 0;
        if (record.planes[tile].empty()) {
            encoder.add_plain(samples);
        } else {
            count = encoder.add_encoded(samples, record.planes[tile]);
        }
        if (count != std::ssize(record.planes[tile]) || (record.states.depth_bounds[tile] & ~bounds_mask) != 0 ||
            (!record.states.cleared(tile) && record.states.codes[tile] != zmask_of(count))) {
            return false;
        }
    }
    std::optional<DepthStrip> tiles = std::move(encoder).finish();
    plane.set_samples(strip, tiles ? std::make_shared<const StripSamples>(*std::move(tiles)) : dense);
    plane.set_states(strip, record.states);
    return true;
}

bool codes_match_samples(const PlaneShape& shape, int strip, const DenseStrip& samples, const TileStates& states) {
    const std::vector<std::uint64_t> edges = find_edges(shape, samples, shape.rows_of(strip));
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        const std::uint8_t code = states.codes[tile];
        const bool one_value =
            shape.aspect == Aspect::stencil
                ? code == smem_one_value && uniform_value(shape, samples, shape.tile_rect(strip, tile))
                : code == cmask_one_color && shape.has_fmask() && edges[tile] == 0 && states.expanded[tile] == 0;
        if (code != plain_code(shape) && !one_value && (code != code_cleared || !can_fast_clear(shape))) {
            return false;
        }
    }
    return true;
}

}  // namespace

StripRecord record_strip(const Plane& plane, int strip) {
    const PlaneShape& shape = plane.shape();
    const Strip& stored = plane.strip(strip);
    const int rows = shape.rows_of(strip);
    StripRecord record;
    record.samples.resize(shape.bytes_of(shape.width) * rows * shape.samples);
    for (int row = 0; row < rows * shape.samples; ++row) {
        read_stored(shape, *stored.samples, row / rows, row % rows, 0, shape.width,
                    &record.samples[row * shape.bytes_of(shape.width)]);
    }
    if (stored.states) {
        record.states = *stored.states;
    }
    for (int tile = 0; has_depth_tiles(plane) && tile < shape.tiles_across(); ++tile) {
        record.planes.push_back(planes_of(*stored.samples, tile));
    }
    return record;
}

Result<void> restore_strip(Plane& plane, int strip, const StripRecord& record) {
    if (!has_right_sizes(plane, strip, record)) {
        return fail(ErrorCode::bad_file, "A strip of samples does not have the size of its surface.");
    }
    const PlaneShape& shape = plane.shape();
    const int rows = shape.rows_of(strip);
    const std::size_t row_bytes = shape.bytes_of(shape.width);
    const auto dense = std::make_shared<const StripSamples>(DenseStrip::allocate(shape));
    const auto& samples = std::get<DenseStrip>(*dense);
    for (int row = 0; row < rows * shape.samples; ++row) {
        std::memcpy(samples.writable_row(row / rows, row % rows), &record.samples[row * row_bytes], row_bytes);
    }
    if (!plane.has_metadata()) {
        plane.set_samples(strip, dense);
        return {};
    }
    if (has_depth_tiles(plane)) {
        if (restore_depth(plane, strip, dense, record)) {
            return {};
        }
    } else if (codes_match_samples(shape, strip, samples, record.states)) {
        repack(plane, strip, dense, record.states, *dense);
        return {};
    }
    return fail(ErrorCode::bad_file, "The compression metadata contradicts the samples.");
}

}  // namespace samplescope
