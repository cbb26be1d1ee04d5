#pragma once

#include "gl/objects.h"
#include "ops/transfer.h"

#include <array>
#include <map>

namespace samplescope::gl {

/// Shaders move 16 bytes at a time.
inline constexpr std::size_t chunk_bytes = 16;

/// A uvec4.
using Quad = std::array<GLuint, 4>;

template <class... Numbers>
[[nodiscard]] Quad quad_of(Numbers... numbers) {
    return {static_cast<GLuint>(numbers)...};
}

/// In the order of `StripSamples`.
enum class StripKind : std::uint8_t { dense, packed, depth_tiles };

/// Which kinds a part of a plane has, by `StripKind`.
using StripKinds = std::array<bool, 3>;

/// The kinds to run a shader for. A filter reads across strips, so one run takes them all.
[[nodiscard]] std::vector<StripKind> passes_over(const Transfer& transfer, const StripKinds& kinds);

/// Compute shaders, specialised from the format table and built on first use.
class Programs {
public:
    [[nodiscard]] Result<GLuint> find(const Transfer& transfer, StripKind kind);

    /// The work groups that cover `rows` rows of `chunks` chunks.
    [[nodiscard]] static std::array<GLuint, 3> work_groups(const Transfer& transfer, StripKind kind, int chunks,
                                                           int rows);

private:
    using Key = std::tuple<Reduction, NumberType, std::array<int, 4>, std::string_view, int, StripKind>;
    std::map<Key, GLuint> by_key_;
    /// Many formats come down to one text, such as R8 UNORM and R8 UINT under min.
    std::map<std::string, Program> by_text_;
};

}  // namespace samplescope::gl
