// Finding some texels of a run, and moving them by their columns.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace samplescope {

/// Two runs of texels that are set against each other.
using RunPair = std::array<const std::byte*, 2>;

/// Lists, in rising order, those of `count` texels that differ in any of the pairs. `found` has room for all.
[[nodiscard]] std::span<std::uint16_t> find_differing_texels(std::span<const RunPair> pairs, int texel_bytes, int count,
                                                             std::uint16_t* found);

/// The same for the texels that are not equal in all of `runs`, such as the samples of a row.
[[nodiscard]] std::span<std::uint16_t> find_unequal_texels(std::span<const std::byte* const> runs, int texel_bytes,
                                                           int count, std::uint16_t* found);

/// Copies the texels at `columns` of a row to consecutive places.
void gather(std::span<const std::uint16_t> columns, const std::byte* row, int texel_bytes, std::byte* out);

/// Writes consecutive `values` to their `columns` of a row; `out` is the row's pixel `left`.
void scatter(std::span<const std::uint16_t> columns, const std::byte* values, int texel_bytes, int left,
             std::byte* out);

}  // namespace samplescope
