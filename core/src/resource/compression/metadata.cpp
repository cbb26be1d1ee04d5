// Answers questions about a resource's compression state.
#include <samplescope/compression.h>

#include "base/texel_size.h"
#include "resource/compression/fragments.h"
#include "resource/compression/tile_codes.h"
#include "resource/depth/tiles.h"
#include "resource/for_each.h"
#include "resource/packed_strip.h"
#include "resource/plane.h"

namespace samplescope {
namespace {

/// The depth or the stencil plane of the same mip and layer; null where the format lacks it.
const Plane* sibling(const Resource& resource, int subresource, Aspect aspect) {
    const int per_plane = resource.desc().mips * resource.desc().layers;
    const int index = (subresource % per_plane) + (aspect == Aspect::stencil ? per_plane : 0);
    return index < resource.subresource_count() ? &resource.plane(index) : nullptr;
}

std::uint8_t code_at(const Plane& plane, Point tile) {
    return plane.has_metadata() ? plane.strip(tile.y).states->codes[tile.x] : plain_code(plane.shape());
}

TileState state_at(const Plane& plane, Point tile) {
    const PlaneShape& shape = plane.shape();
    const std::uint8_t code = code_at(plane, tile);
    if (code == code_cleared) {
        return TileState::cleared;
    }
    if (code != plain_code(shape)) {
        return shape.aspect == Aspect::depth ? TileState::planes : TileState::one_value;
    }
    const bool shares_slots =
        shape.has_fmask() && plane.has_metadata() &&
        !plane.strip(tile.y).states->is_expanded(tile.x, pixel_mask(shape.tile_rect(tile.y, tile.x)));
    return shares_slots ? TileState::fragments : TileState::plain;
}

std::uint64_t metadata_bytes(const TileStates& states) {
    return states.codes.size() + std::span(states.depth_bounds).size_bytes() + std::span(states.expanded).size_bytes();
}

std::uint64_t strip_bytes_read(const PlaneShape& shape, const Strip& stored, int strip, const Rect& area) {
    const std::uint64_t image = shape.bytes_of(area.width()) * area.height();
    std::uint64_t bytes = stored.cleared ? std::span(*stored.cleared).size_bytes() : 0;
    if (const auto* packed = std::get_if<PackedStrip>(stored.samples.get())) {
        for (int y = area.top; y < area.bottom; ++y) {
            const std::size_t edges =
                marks_before(*packed, area.right, y % tile_size) - marks_before(*packed, area.left, y % tile_size);
            bytes += (edges * (shape.bytes_of(shape.samples) + sizeof(std::uint16_t))) + (2 * sizeof(MarkGroup));
        }
        return bytes + image;
    }
    if (const auto* depth = std::get_if<DepthStrip>(stored.samples.get())) {
        for_each_tile(shape, strip, area, [&](int tile, const Rect&) {
            bytes += stored.states->cleared(tile) ? 0 : 4 * (1 + payload_words(shape, depth->plane_count(tile)));
        });
        return bytes;
    }
    return bytes + (image * shape.samples);
}

template <class T>
void count_fragments(const Plane& plane, int y, std::span<std::byte> scratch, std::uint8_t* counts) {
    const PlaneShape& shape = plane.shape();
    std::array<const std::byte*, max_samples> rows{};
    for (int sample = 0; sample < shape.samples; ++sample) {
        rows[sample] = plane.view_row(sample, y, 0, shape.width, &scratch[sample * shape.bytes_of(shape.width)]);
    }
    std::vector<std::uint16_t> edges(shape.width);
    std::array<T, max_samples> samples{};
    for (const int x :
         find_unequal_texels(std::span(rows).first(shape.samples), shape.layout.bytes, shape.width, edges.data())) {
        for (int sample = 0; sample < shape.samples; ++sample) {
            samples[sample] = load_at<T>(rows[sample], x);
        }
        counts[x] = static_cast<std::uint8_t>(assign_slots(std::span<const T>(samples).first(shape.samples)).count);
    }
}

}  // namespace

MetadataKinds metadata_kinds(const Resource& resource, int subresource) {
    const Plane& plane = resource.plane(subresource);
    if (plane.shape().aspect == Aspect::color) {
        return {.cmask = plane.has_metadata(), .fmask = plane.has_metadata() && plane.shape().has_fmask()};
    }
    const Plane* stencil = sibling(resource, subresource, Aspect::stencil);
    const bool htile = sibling(resource, subresource, Aspect::depth)->has_metadata() ||
                       (stencil != nullptr && stencil->has_metadata());
    return {.htile = htile, .htile_stencil_layout = htile && plane.htile_stencil_layout()};
}

Texel clear_value(const Resource& resource, int subresource) {
    return resource.plane(subresource).clear_value();
}

TileInfo tile_info(const Resource& resource, int subresource, Point tile) {
    const Plane& plane = resource.plane(subresource);
    const MetadataKinds kinds = metadata_kinds(resource, subresource);
    TileInfo info{.state = state_at(plane, tile), .word = kinds.cmask ? code_at(plane, tile) : 0U};
    if (kinds.htile) {
        const Plane& depth = *sibling(resource, subresource, Aspect::depth);
        const Plane* stencil = sibling(resource, subresource, Aspect::stencil);
        const Strip& stored = depth.strip(tile.y);
        const bool layout = kinds.htile_stencil_layout;
        info.word = htile_word(stored.states ? stored.states->depth_bounds[tile.x] : encode_bounds({}, layout),
                               code_at(depth, tile), stencil != nullptr ? code_at(*stencil, tile) : smem_plain, layout);
        if (state_at(depth, tile) == TileState::planes) {
            info.planes = std::get<DepthStrip>(*stored.samples).plane_count(tile.x);
        }
        const DepthBounds bounds = decode_bounds(info.word, layout);
        info.min_depth = static_cast<float>(bounds.min) / DepthBounds::top;
        info.max_depth = static_cast<float>(bounds.max) / DepthBounds::top;
    }
    return info;
}

std::optional<std::uint32_t> fmask_word(const Resource& resource, int subresource, Point pixel) {
    if (!metadata_kinds(resource, subresource).fmask) {
        return std::nullopt;
    }
    const int count = resource.desc().samples;
    const TileStates& states = *resource.plane(subresource).strip(pixel.y / tile_size).states;
    const int tile = pixel.x / tile_size;
    const bool identity = !states.cleared(tile) && has_pixel(states.expanded[tile], pixel);
    std::vector<Texel> samples(count);
    for (int sample = 0; sample < count; ++sample) {
        samples[sample] = resource.texel(subresource, pixel, sample);
    }
    const Fragments fragments = assign_slots<Texel>(samples);
    std::uint32_t word = 0;
    for (int sample = 0; sample < count; ++sample) {
        word |= static_cast<std::uint32_t>(identity ? sample : fragments.slot_of[sample])
                << (sample * fmask_bits_per_sample(count, count));
    }
    return word;
}

std::vector<std::uint8_t> fragment_counts(const Resource& resource, int subresource) {
    const Plane& plane = resource.plane(subresource);
    plane.settle();
    const PlaneShape& shape = plane.shape();
    std::vector<std::uint8_t> counts(static_cast<std::size_t>(shape.width) * shape.height, 1);
    for_each_strip(shape, shape.bounds(), [&](int strip) {
        std::vector<std::byte> scratch(shape.bytes_of(shape.width) * shape.samples);
        for (int y = strip * tile_size; y < shape.strip_rect(strip).bottom; ++y) {
            with_texel_type(shape.layout.bytes, [&]<class T>(T) {
                count_fragments<T>(plane, y, scratch, &counts[static_cast<std::size_t>(y) * shape.width]);
            });
        }
    });
    return counts;
}

ByteCount bytes_held(const Resource& resource) {
    ByteCount count{.plain = plain_bytes(resource.desc())};
    for (int index = 0; index < resource.subresource_count(); ++index) {
        const Plane& plane = resource.plane(index);
        for (int strip = 0; strip < plane.shape().strip_count(); ++strip) {
            const Strip& stored = plane.strip(strip);
            count.actual += stored_bytes(plane.shape(), *stored.samples, plane.shape().rows_of(strip));
            count.actual += stored.states ? metadata_bytes(*stored.states) : 0;
        }
    }
    return count;
}

ByteCount bytes_read(const Resource& resource, int subresource, const Rect& rect) {
    const Plane& plane = resource.plane(subresource);
    const PlaneShape& shape = plane.shape();
    const Rect area = rect.intersection(shape.bounds());
    if (area.empty()) {
        return {};
    }
    ByteCount count{.plain = shape.bytes_of(area.width()) * area.height() * shape.samples};
    for (int strip = area.top / tile_size; strip < tiles_over(area.bottom); ++strip) {
        count.actual += strip_bytes_read(shape, plane.strip(strip), strip, area.intersection(shape.strip_rect(strip)));
    }
    return count;
}

}  // namespace samplescope
