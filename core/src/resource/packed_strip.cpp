#include "resource/packed_strip.h"

#include "base/texel_size.h"

#include <bit>

namespace samplescope {
namespace {

constexpr int tiles_per_group = MarkGroup::pixels / tile_size;

std::vector<MarkGroup> group_marks(std::span<const std::uint64_t> marks, int rows, std::size_t groups_per_row) {
    std::vector<MarkGroup> groups(rows * groups_per_row);
    for (std::size_t tile = 0; tile < marks.size(); ++tile) {
        for (int y = 0; y < rows && marks[tile] != 0; ++y) {
            const auto run = static_cast<std::uint32_t>((marks[tile] >> (y * tile_size)) & 0xFF);
            groups[(y * groups_per_row) + (tile / tiles_per_group)].bits |= run << (tile % tiles_per_group * tile_size);
        }
    }
    for (std::size_t i = 1; i < groups.size(); ++i) {
        groups[i].before = groups[i - 1].before + std::popcount(groups[i - 1].bits);
    }
    return groups;
}

}  // namespace

std::vector<std::uint64_t> find_edges(const PlaneShape& shape, const DenseStrip& samples, int rows) {
    std::vector<std::uint64_t> edges(shape.tiles_across());
    std::vector<std::uint16_t> columns(shape.width);
    for (int y = 0; y < rows && shape.samples > 1; ++y) {
        std::array<const std::byte*, max_samples> runs{};
        for (int sample = 0; sample < shape.samples; ++sample) {
            runs[sample] = samples.row(sample, y);
        }
        for (const int x : find_unequal_texels(std::span(runs).first(shape.samples), shape.layout.bytes, shape.width,
                                               columns.data())) {
            edges[x / tile_size] |= std::uint64_t{1} << ((y * tile_size) + (x % tile_size));
        }
    }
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

    packed.storage = Bytes(std::max(size, packed.columns_offset + PackedStrip::padded_run(1, shape.layout.bytes)));
    std::byte* const data = packed.storage.data();
    std::fill(data + size, data + packed.storage.size(), std::byte{});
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

}  // namespace samplescope
