#pragma once

#include "gl/objects.h"
#include "ops/transfer.h"

#include <array>
#include <map>

namespace samplescope::gl {

/// Shaders move 16 bytes at a time.
inline constexpr std::size_t chunk_bytes = 16;

/// The kinds of strip, beside dense ones, that a shader must be able to read.
struct StripKinds {
    bool packed = false;
    bool depth_tiles = false;
};

/// Compute shaders, specialised from the format table and built on first use.
class Programs {
public:
    [[nodiscard]] Result<GLuint> find(const Transfer& transfer, StripKinds kinds);

    /// The work groups that cover `rows` rows of `chunks` chunks.
    [[nodiscard]] static std::array<GLuint, 3> work_groups(const Transfer& transfer, StripKinds kinds, int chunks,
                                                           int rows);

private:
    using Key = std::tuple<Reduction, NumberType, std::array<int, 4>, std::string_view, int, bool, bool>;
    std::map<Key, GLuint> by_key_;
    /// Many formats come down to one text, such as R8 UNORM and R8 UINT under min.
    std::map<std::string, Program> by_text_;
};

}  // namespace samplescope::gl
