#pragma once

#include "resource/strip.h"

#include <optional>
#include <span>

namespace samplescope {

/// For each tile of a strip, a bit for each pixel, in row order, whose samples are not all equal.
[[nodiscard]] std::vector<std::uint64_t> find_edges(const PlaneShape& shape, const DenseStrip& samples, int rows);

/// `marks` is laid out like the result of `find_edges`, and must include it. Nothing where packing saves
/// no memory.
[[nodiscard]] std::optional<PackedStrip> pack(const PlaneShape& shape, const DenseStrip& samples, int rows,
                                              std::span<const std::uint64_t> marks);

/// How many marked pixels of the strip come before pixel `x` of a row; `x` may be the row's end.
[[nodiscard]] std::size_t marks_before(const MarkGroup* row, int x);

/// Writes consecutive `values` over the marked ones among pixels `left` to `right`; `out` is pixel `left`.
void scatter_marked(const MarkGroup* row, int left, int right, const std::byte* values, int texel_bytes,
                    std::byte* out);

}  // namespace samplescope
