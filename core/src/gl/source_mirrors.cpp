#include "gl/source_mirrors.h"

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::gl {

/// Undo keeps many planes alive that are never read again.
constexpr std::size_t most_mirrors = 8;

Result<std::span<Page>> SourceMirrors::pages_of(const Plane& plane) {
    std::erase_if(mirrors_, [](const Mirror& mirror) { return mirror.lineage.expired(); });
    const auto known =
        std::ranges::find(mirrors_, plane.lineage(), [](const Mirror& mirror) { return mirror.lineage.lock(); });
    if (known != mirrors_.end()) {
        std::rotate(known, known + 1, mirrors_.end());
        return mirrors_.back().pages;
    }

    const PlaneShape& shape = plane.shape();
    const std::size_t bookkeeping = 512 + (8 * static_cast<std::size_t>(shape.tiles_across()));
    const std::size_t largest_strip = (shape.pitch() * tile_size * shape.samples) + bookkeeping;
    const int per_page = static_cast<int>(std::min<std::size_t>(max_block_bytes_ / largest_strip, max_extent)) - 2;
    if (per_page < 1) {
        return fail(ErrorCode::over_limit,
                    fmt::format("OpenGL storage blocks of {} bytes cannot hold 24 rows of this surface. Use the CPU.",
                                max_block_bytes_));
    }
    Mirror mirror{.lineage = plane.lineage()};
    for (int strip = 0; strip < shape.strip_count(); strip += per_page) {
        mirror.pages.emplace_back(shape, strip, std::min(strip + per_page, shape.strip_count()));
    }
    if (mirrors_.size() == most_mirrors) {
        mirrors_.erase(mirrors_.begin());
    }
    return mirrors_.emplace_back(std::move(mirror)).pages;
}

}  // namespace samplescope::gl
