// Models the compression state of a surface from its samples.
#include <samplescope/compression.h>

#include "base/check.h"
#include "base/memory_guard.h"
#include "base/steps.h"
#include "resource/compression/clear.h"
#include "resource/compression/repack.h"
#include "resource/compression/tile_codes.h"
#include "resource/limits.h"

#include <algorithm>

namespace samplescope {
namespace {

using TileValues = std::vector<std::optional<Texel>>;

std::shared_ptr<const StripSamples> decoded_strip(const Plane& plane, int strip) {
    const PlaneShape& shape = plane.shape();
    const Strip& stored = plane.strip(strip);
    if (std::holds_alternative<DenseStrip>(*stored.samples) && !stored.cleared) {
        return stored.samples;
    }
    DenseStrip dense = DenseStrip::allocate(shape);
    plane.read_part(shape.strip_rect(strip), shape.samples,
                    [&](int sample, int y) { return dense.writable_row(sample, y % tile_size); });
    return std::make_shared<const StripSamples>(std::move(dense));
}

/// Returns the value of each tile that has only one.
TileValues compress_strip(const Plane& from, Plane& to, int strip) {
    const PlaneShape& shape = to.shape();
    const std::shared_ptr<const StripSamples> dense = decoded_strip(from, strip);
    TileValues values(shape.tiles_across());
    if (!to.has_metadata()) {
        to.set_samples(strip, dense);
        return values;
    }
    std::vector<TileChange> changes(shape.tiles_across());
    for (int tile = 0; tile < shape.tiles_across(); ++tile) {
        values[tile] = uniform_value(shape, std::get<DenseStrip>(*dense), shape.tile_rect(strip, tile));
        changes[tile] = {true, planes_of(*from.strip(strip).samples, tile), !values[tile]};
    }
    repack(to, strip, dense, to.plain_states(), *dense, changes);
    return values;
}

std::optional<Texel> commonest(const std::vector<TileValues>& strips) {
    std::vector<Texel> values;
    for (const TileValues& strip : strips) {
        for (const std::optional<Texel>& value : strip) {
            if (value) {
                values.push_back(*value);
            }
        }
    }
    std::ranges::sort(values);
    std::optional<Texel> best;
    std::ptrdiff_t best_count = 0;
    for (auto run = values.begin(); run != values.end();) {
        const auto end = std::upper_bound(run, values.end(), *run);
        if (end - run > best_count) {
            best = *run;
            best_count = end - run;
        }
        run = end;
    }
    return best;
}

/// The value that fills the most tiles is taken to be the clear value.
void mark_cleared(Plane& plane, const std::vector<TileValues>& strips) {
    const std::optional<Texel> value = commonest(strips);
    if (!value || !can_fast_clear(plane.shape())) {
        return;
    }
    plane.set_clear_value(*value);
    for (int strip = 0; strip < plane.shape().strip_count(); ++strip) {
        fast_clear(plane, strip, [&](int tile) { return strips[strip][tile] == value; });
    }
}

}  // namespace

Result<Resource> compress(const Resource& resource, const Progress& progress) {
    return guard_memory([&]() -> Result<Resource> {
        ResourceDesc desc = resource.desc();
        desc.bind = resource.info(0).aspect == Aspect::color ? Bind::render_target : Bind::depth_stencil;
        Result<Resource> result = Resource::create(desc, no_budget);
        if (!result) {
            return result;
        }
        result->set_positions(resource.positions());
        result->set_modelled(true);
        for (int index = 0; index < resource.subresource_count(); ++index) {
            const Plane& from = resource.plane(index);
            from.settle();
            std::vector<TileValues> values(from.shape().strip_count());
            const auto step = [&](std::size_t strip) -> Result<void> {
                values[strip] = compress_strip(from, result->plane(index), static_cast<int>(strip));
                return {};
            };
            SAMPLESCOPE_CHECK(
                for_each_step(values.size(), step, part_of(progress, index, resource.subresource_count())));
            mark_cleared(result->plane(index), values);
        }
        return result;
    });
}

}  // namespace samplescope
