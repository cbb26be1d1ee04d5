// What memory holds under compression, for a reader that ignores the metadata.
#include <samplescope/compression.h>

#include "base/memory_guard.h"
#include "base/texel_size.h"
#include "resource/compression/fragments.h"
#include "resource/compression/tile_codes.h"
#include "resource/depth/tiles.h"
#include "resource/for_each.h"
#include "resource/limits.h"
#include "resource/packed_strip.h"
#include "resource/plane.h"

namespace samplescope {
namespace {

template <class T>
void show_slots(const PlaneShape& shape, const DenseStrip& memory, Point pixel) {
    std::array<T, max_samples> samples;
    const int y = pixel.y % tile_size;
    for (int sample = 0; sample < shape.samples; ++sample) {
        samples[sample] = load_at<T>(memory.row(sample, y), pixel.x);
        store_at(memory.writable_row(sample, y), pixel.x, T{});
    }
    const Fragments fragments = assign_slots(std::span<const T>(samples).first(shape.samples));
    for (int sample = 0; sample < shape.samples; ++sample) {
        store_at(memory.writable_row(fragments.slot_of[sample], y), pixel.x, samples[sample]);
    }
}

/// Most pixels have one colour, and so need nothing but their other slots emptied.
void show_color_tile(const PlaneShape& shape, const DenseStrip& memory, const Rect& area, std::uint64_t edges,
                     std::uint64_t expanded) {
    with_texel_type(shape.layout.bytes, [&]<class T>(T) {
        for (int y = area.top; y < area.bottom; ++y) {
            const bool one_color = ((edges | expanded) & pixel_mask({0, y, tile_size, y + 1})) == 0;
            for (int slot = 1; slot < shape.samples && one_color; ++slot) {
                store_at(memory.writable_row(slot, y % tile_size), area.left / tile_size, std::array<T, tile_size>{});
            }
            for (int x = area.left; x < area.right && !one_color; ++x) {
                if (!has_pixel(expanded, {x, y})) {
                    show_slots<T>(shape, memory, {x, y});
                }
            }
        }
    });
}

/// A payload overwrites the start of the tile's own memory, which runs by sample and then by pixel.
void show_payload(const PlaneShape& shape, const DenseStrip& memory, const Rect& area,
                  std::span<const std::byte> payload) {
    fill_area(shape, memory, area, {});
    const std::size_t row_bytes = shape.bytes_of(tile_size);
    for (int row = 0; row * row_bytes < payload.size(); ++row) {
        if (row % tile_size < area.height()) {
            std::memcpy(memory.writable_row(row / tile_size, row % tile_size) + shape.bytes_of(area.left),
                        &payload[row * row_bytes], std::min(row_bytes, payload.size() - (row * row_bytes)));
        }
    }
}

DenseStrip strip_in_memory(const PlaneShape& shape, const Strip& stored, int strip) {
    DenseStrip memory = unpack(shape, *stored.samples, shape.rows_of(strip));
    const auto* depth = std::get_if<DepthStrip>(stored.samples.get());
    const auto edges =
        shape.has_fmask() ? find_edges(shape, memory, shape.rows_of(strip)) : std::vector<std::uint64_t>{};
    for_each_tile(shape, strip, shape.bounds(), [&](int tile, const Rect& area) {
        if (shape.has_fmask()) {
            show_color_tile(shape, memory, area, edges[tile], stored.states->expanded[tile]);
        } else if (depth != nullptr && depth->plane_count(tile) > 0) {
            const std::span payload(depth->payload(tile), payload_words(shape, depth->plane_count(tile)));
            show_payload(shape, memory, area, std::as_bytes(payload));
        } else if (shape.aspect == Aspect::stencil && stored.states->codes[tile] == smem_one_value) {
            show_payload(shape, memory, area, std::array{memory.row(0, 0)[area.left]});
        }
    });
    return memory;
}

}  // namespace

Result<Resource> as_in_memory(const Resource& resource) {
    ResourceDesc desc = resource.desc();
    desc.no_compression = {true, true, true};
    return guard_memory([&] {
        return Resource::create(desc, no_budget).transform([&](Resource memory) {
            memory.set_positions(resource.positions());
            for (int index = 0; index < resource.subresource_count(); ++index) {
                const Plane& from = resource.plane(index);
                from.settle();
                for_each_strip(from.shape(), from.shape().bounds(), [&](int strip) {
                    const Strip& stored = from.strip(strip);
                    if (stored.states) {
                        memory.plane(index).set_samples(strip, strip_in_memory(from.shape(), stored, strip));
                    } else {
                        memory.plane(index).set_samples(strip, stored.samples);
                    }
                });
            }
            return memory;
        });
    });
}

}  // namespace samplescope
