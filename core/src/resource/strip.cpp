#include "resource/strip.h"

#include "base/texel_size.h"
#include "resource/depth/evaluate.h"
#include "resource/packed_strip.h"

namespace samplescope {
namespace {

void read_depth_row(const PlaneShape& shape, const DepthStrip& strip, int sample, int y, int left, int right,
                    std::byte* out) {
    for (int x = left; x < right;) {
        std::byte* const place = out + shape.bytes_of(x - left);
        const int tile = x / tile_size;
        if (x % tile_size == 0 && right / tile_size > tile) {
            expand_depth_tiles(shape, strip, {{tile, y, right / tile_size, y + 1}, sample}, {place});
            x = right / tile_size * tile_size;
        } else {
            std::array<std::uint32_t, tile_size> run{};
            auto* const texels = reinterpret_cast<std::byte*>(run.data());
            expand_depth_tiles(shape, strip, {{tile, y, tile + 1, y + 1}, sample}, {texels});
            const int count = std::min(right - x, tile_size - (x % tile_size));
            std::memcpy(place, texels + shape.bytes_of(x % tile_size), shape.bytes_of(count));
            x += count;
        }
    }
}

}  // namespace

DenseStrip DenseStrip::allocate(const PlaneShape& shape) {
    DenseStrip strip;
    strip.pitch = shape.pitch();
    // An odd number of cache lines apart, the samples of a pixel never compete for one cache set.
    strip.sample_stride = round_up(strip.pitch * std::min(shape.height, tile_size), cache_line) | cache_line;
    strip.storage = Bytes(strip.sample_stride * shape.samples);
    strip.first = strip.storage.data();
    return strip;
}

std::size_t stored_bytes(const PlaneShape& shape, const StripSamples& samples, int rows) {
    if (const auto* packed = std::get_if<PackedStrip>(&samples)) {
        return packed->storage.size();
    }
    if (const auto* depth = std::get_if<DepthStrip>(&samples)) {
        return std::span(depth->words).size_bytes();
    }
    return shape.bytes_of(shape.width) * rows * shape.samples;
}

void read_stored(const PlaneShape& shape, const StripSamples& samples, int sample, int y, int left, int right,
                 std::byte* out) {
    if (const auto* dense = std::get_if<DenseStrip>(&samples)) {
        std::memcpy(out, dense->row(sample, y) + shape.bytes_of(left), shape.bytes_of(right - left));
    } else if (const auto* packed = std::get_if<PackedStrip>(&samples)) {
        std::memcpy(out, packed->row(y) + shape.bytes_of(left), shape.bytes_of(right - left));
        if (sample != 0) {
            const std::size_t first = marks_before(*packed, left, y);
            scatter({packed->columns() + first, marks_before(*packed, right, y) - first},
                    packed->edges(sample) + (first * shape.layout.bytes), shape.layout.bytes, left, out);
        }
    } else {
        read_depth_row(shape, std::get<DepthStrip>(samples), sample, y, left, right, out);
    }
}

DenseStrip unpack(const PlaneShape& shape, const StripSamples& samples, int rows) {
    DenseStrip dense = DenseStrip::allocate(shape);
    if (const auto* depth = std::get_if<DepthStrip>(&samples)) {
        expand_depth_tiles(shape, *depth, {.tiles = {0, 0, shape.tiles_across(), rows}, .samples = shape.samples},
                           {dense.storage.data(), dense.pitch, dense.sample_stride});
        return dense;
    }
    for (int sample = 0; sample < shape.samples; ++sample) {
        for (int y = 0; y < rows; ++y) {
            read_stored(shape, samples, sample, y, 0, shape.width, dense.writable_row(sample, y));
        }
    }
    return dense;
}

void fill_texels(std::byte* out, int count, const Texel& texel, int texel_bytes) {
    with_texel_type(texel_bytes, [&]<class T>(T) {
        const auto value = load_at<T>(reinterpret_cast<const std::byte*>(texel.data()), 0);
        for (int i = 0, end = count; i < end; ++i) {
            store_at(out, i, value);
        }
    });
}

void fill_area(const PlaneShape& shape, const DenseStrip& samples, const Rect& area, const Texel& texel) {
    for (int sample = 0; sample < shape.samples; ++sample) {
        for (int y = area.top; y < area.bottom; ++y) {
            fill_texels(samples.writable_row(sample, y % tile_size) + shape.bytes_of(area.left), area.width(), texel,
                        shape.layout.bytes);
        }
    }
}

std::optional<Texel> uniform_value(const PlaneShape& shape, const DenseStrip& samples, const Rect& area) {
    const auto row = [&](int sample, int y) { return samples.row(sample, y % tile_size) + shape.bytes_of(area.left); };
    const bool uniform = with_texel_type(shape.layout.bytes, [&]<class T>(T) {
        // Most areas that are not uniform show it within their first row.
        const std::byte* first = row(0, area.top);
        for (int x = 1; x < area.width(); ++x) {
            if (load_at<T>(first, x) != load_at<T>(first, 0)) {
                return false;
            }
        }
        for (int sample = 0; sample < shape.samples; ++sample) {
            for (int y = area.top; y < area.bottom; ++y) {
                // A length known at compile time spares a call.
                if ((area.width() == tile_size ? std::memcmp(row(sample, y), first, tile_size * sizeof(T))
                                               : std::memcmp(row(sample, y), first, area.width() * sizeof(T))) != 0) {
                    return false;
                }
            }
        }
        return true;
    });
    return uniform ? std::optional(load_texel(row(0, area.top), shape.layout.bytes)) : std::nullopt;
}

}  // namespace samplescope
