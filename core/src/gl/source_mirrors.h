#pragma once

#include "gl/page.h"

namespace samplescope::gl {

/// The uploaded copies of the planes that were read last.
class SourceMirrors {
public:
    explicit SourceMirrors(std::size_t max_block_bytes) : max_block_bytes_(max_block_bytes) {}

    /// The pages of a plane, top to bottom, valid until the next call. A plane shares them with its copies.
    [[nodiscard]] Result<std::span<Page>> pages_of(const Plane& plane);

private:
    struct Mirror {
        std::weak_ptr<const int> lineage;
        std::vector<Page> pages;
    };

    std::size_t max_block_bytes_;
    std::vector<Mirror> mirrors_;  ///< The most recently used comes last.
};

}  // namespace samplescope::gl
