#pragma once

#include "resource/strip.h"
#include "texels/columns.h"

#include <bit>
#include <optional>
#include <span>

namespace samplescope {

/// For each tile of a strip, a bit for each pixel, in row order, whose samples are not all equal.
[[nodiscard]] std::vector<std::uint64_t> find_edges(const PlaneShape& shape, const DenseStrip& samples, int rows);

/// `marks` is laid out like the result of `find_edges`, and must include it. Nothing where packing saves
/// no memory.
[[nodiscard]] std::optional<PackedStrip> pack(const PlaneShape& shape, const DenseStrip& samples, int rows,
                                              std::span<const std::uint64_t> marks);

/// How many marked pixels of the strip come before pixel `x` of row `y`; `x` may be the row's end.
[[nodiscard]] inline std::size_t marks_before(const PackedStrip& strip, int x, int y) {
    const MarkGroup& group = strip.marks(y)[x / MarkGroup::pixels];
    return group.before + std::popcount(group.bits & ((1U << (x % MarkGroup::pixels)) - 1));
}

}  // namespace samplescope
