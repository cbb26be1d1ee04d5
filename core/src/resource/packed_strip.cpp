#include "resource/packed_strip.h"

#include "base/texel_size.h"

#include <bit>

namespace samplescope {
namespace {

constexpr int tiles_per_group = MarkGroup::pixels / tile_size;

template <class T>
void find_row_edges(const PlaneShape& shape, const DenseStrip& samples, int y, std::span<std::uint64_t> edges) {
    const std::byte* first = samples.row(0, y);
    const std::size_t stride = samples.sample_stride;
    const int count = shape.samples;
    for (int left = 0; left < shape.width; left += tile_size) {
        const int pixels = std::min(tile_size, shape.width - left);
        const std::byte* texels = first + (left * sizeof(T));
        // Most runs of 8 pixels have no edge, which a few wide comparisons show.
        std::uint64_t difference = pixels == tile_size ? 0 : 1;
        for (int sample = 1; sample < count && difference == 0; ++sample) {
            for (std::size_t word = 0; word < sizeof(T); ++word) {
                difference |=
                    load_at<std::uint64_t>(texels, word) ^ load_at<std::uint64_t>(texels + (sample * stride), word);
            }
        }
        for (int x = 0; x < pixels && difference != 0; ++x) {
            bool differs = false;
            for (int sample = 1; sample < count; ++sample) {
                differs |= load_at<T>(texels, x) != load_at<T>(texels + (sample * stride), x);
            }
            edges[left / tile_size] |= std::uint64_t{differs} << ((y * tile_size) + x);
        }
    }
}

std::vector<MarkGroup> group_marks(std::span<const std::uint64_t> marks, int rows, std::size_t groups_per_row) {
    std::vector<MarkGroup> groups(rows * groups_per_row);
    for (int y = 0; y < rows; ++y) {
        for (std::size_t tile = 0; tile < marks.size(); ++tile) {
            const auto run = static_cast<std::uint32_t>((marks[tile] >> (y * tile_size)) & 0xFF);
            groups[(y * groups_per_row) + (tile / tiles_per_group)].bits |= run << (tile % tiles_per_group * tile_size);
        }
    }
    for (std::size_t i = 1; i < groups.size(); ++i) {
        groups[i].before = groups[i - 1].before + std::popcount(groups[i - 1].bits);
    }
    return groups;
}

void gather(std::span<const std::uint16_t> columns, const std::byte* row, int texel_bytes, std::byte* out) {
    with_texel_type(texel_bytes, [=]<class T>(T) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            store_at(out, i, load_at<T>(row, columns[i]));
        }
    });
}

}  // namespace

std::vector<std::uint64_t> find_edges(const PlaneShape& shape, const DenseStrip& samples, int rows) {
    std::vector<std::uint64_t> edges(shape.tiles_across());
    with_texel_type(shape.layout.bytes, [&]<class T>(T) {
        for (int y = 0; y < rows; ++y) {
            find_row_edges<T>(shape, samples, y, edges);
        }
    });
    return edges;
}

std::optional<PackedStrip> pack(const PlaneShape& shape, const DenseStrip& samples, int rows,
                                std::span<const std::uint64_t> marks) {
    PackedStrip packed;
    packed.pitch = shape.pitch();
    packed.groups_per_row = PackedStrip::groups_for(shape.width);
    const std::vector<MarkGroup> groups = group_marks(marks, rows, packed.groups_per_row);
    packed.marks_offset = rows * packed.pitch;
    packed.edges_offset = round_up<std::size_t>(packed.marks_offset + std::span(groups).size_bytes(), 16);
    packed.edge_stride = round_up<std::size_t>(shape.bytes_of(static_cast<int>(groups.back().before)), 16);
    packed.columns_offset = packed.edges_offset + (shape.samples * packed.edge_stride);
    const std::size_t size = packed.columns_offset + (groups.back().before * sizeof(std::uint16_t));
    if (size >= rows * packed.pitch * shape.samples) {
        return std::nullopt;
    }

    packed.storage = Bytes(size);
    std::byte* const data = packed.storage.data();
    std::memcpy(data + packed.marks_offset, groups.data(), std::span(groups).size_bytes());
    std::size_t edge = 0;
    for (int y = 0; y < rows; ++y) {
        std::memcpy(data + (y * packed.pitch), samples.row(0, y), shape.bytes_of(shape.width));
        const std::size_t first = edge;
        for (std::size_t group = 0; group < packed.groups_per_row; ++group) {
            for (std::uint32_t bits = packed.marks(y)[group].bits; bits != 0; bits &= bits - 1) {
                store_at(data + packed.columns_offset, edge++,
                         static_cast<std::uint16_t>((group * MarkGroup::pixels) + std::countr_zero(bits)));
            }
        }
        for (int sample = 0; sample < shape.samples; ++sample) {
            gather({packed.columns() + first, edge - first}, samples.row(sample, y), shape.layout.bytes,
                   data + packed.edges_offset + (sample * packed.edge_stride) + (first * shape.layout.bytes));
        }
    }
    return packed;
}

void scatter(std::span<const std::uint16_t> columns, const std::byte* values, int texel_bytes, int left,
             std::byte* out) {
    with_texel_type(texel_bytes, [=]<class T>(T) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            store_at(out, columns[i] - left, load_at<T>(values, i));
        }
    });
}

}  // namespace samplescope
