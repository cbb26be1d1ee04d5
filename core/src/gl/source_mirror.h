#pragma once

#include "gl/programs.h"
#include "gl/staging.h"

namespace samplescope::gl {

/// One storage block of a mirrored plane; page.glsl reads it. It also holds the strip on either side of its
/// own, so that a kernel never needs a second block.
class Page {
public:
    Page(const PlaneShape& shape, int first_own_strip, int end_own_strip);

    /// Uploads those strips under rows `top` to `bottom` that differ from what the page holds.
    [[nodiscard]] Result<StripKinds> update(const Plane& plane, Staging& staging, int top, int bottom);

    [[nodiscard]] GLuint buffer() const { return buffer_.name(); }
    [[nodiscard]] const Rect& own_rows() const { return own_rows_; }
    /// `arguments[1]` of page.glsl.
    [[nodiscard]] std::array<GLuint, 4> arguments() const;

private:
    struct Slot {
        std::size_t offset = 0;
        std::size_t capacity = 0;
        /// The weak pointer keeps the address from being used again, without keeping the bytes.
        const StripSamples* address = nullptr;
        std::weak_ptr<const StripSamples> samples;
        std::uint64_t revision = 0;
        std::shared_ptr<const std::vector<PixelRun>> cleared;
        std::size_t kind = 0;  ///< A `StripKind`.

        [[nodiscard]] bool holds_samples(const Strip& strip) const {
            return address == strip.samples.get() && revision == strip.revision;
        }
    };

    void lay_out(const Plane& plane);
    void send_samples(const Plane& plane, Staging& staging, std::span<const int> strips) const;
    void describe(const Plane& plane, int strip);

    Rect own_rows_;
    int first_strip_;
    GLuint cleared_stride_;
    GLuint groups_per_row_;
    std::vector<Slot> slots_;
    std::vector<GLuint> header_;
    Buffer buffer_;
};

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
