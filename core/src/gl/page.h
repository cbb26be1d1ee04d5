#pragma once

#include "gl/programs.h"
#include "gl/staging.h"

namespace samplescope::gl {

/// What some strips of a page have among them, which tells shaders what they need not look up.
struct PageContents {
    StripKinds kinds{};
    bool any_cleared = false;
};

/// As many strips of a plane as one storage block holds, on the GPU; page.glsl reads it. It also holds the strip
/// on either side of its own, so that a kernel never needs a second page.
///
/// Compressed strips lie in the buffer, and each dense one in a layer of an array texture: NVIDIA's driver reads
/// buffers a third slower once those in use pass about 512 MiB, and textures not.
class Page {
public:
    Page(const PlaneShape& shape, int first_own_strip, int end_own_strip);

    /// Uploads those strips under rows `top` to `bottom` that differ from what the page holds.
    [[nodiscard]] Result<PageContents> update(const Plane& plane, Staging& staging, int top, int bottom);

    void bind() const;
    [[nodiscard]] const Rect& own_rows() const { return own_rows_; }
    /// `arguments[1]` and `arguments[2]` of page.glsl.
    [[nodiscard]] std::array<Quad, 2> arguments(const PageContents& contents) const;

private:
    struct Slot {
        /// The weak pointer keeps the address from being used again, without keeping the bytes.
        const StripSamples* address = nullptr;
        std::weak_ptr<const StripSamples> samples;
        std::uint64_t revision = 0;
        std::shared_ptr<const std::vector<PixelRun>> cleared;
        StripKind kind = StripKind::dense;

        [[nodiscard]] bool holds_samples(const Strip& strip) const {
            return address == strip.samples.get() && revision == strip.revision;
        }
    };

    /// Where a slot's strip goes: into the buffer while it is compressed, and into the texture while it is dense.
    struct Room {
        std::size_t offset = 0;
        std::size_t bytes = 0;
        std::optional<int> layer;
    };

    [[nodiscard]] bool has_room(const Plane& plane, int strip) const;
    void lay_out(const Plane& plane);
    void send_samples(const Plane& plane, Staging& staging, std::span<const int> strips) const;
    void describe(const Plane& plane, int strip);
    [[nodiscard]] Result<void> upload(const Plane& plane, Staging& staging, int first, int end);

    Rect own_rows_;
    int first_strip_;
    GLuint cleared_stride_;
    GLuint groups_per_row_;
    std::vector<Slot> slots_;
    std::vector<Room> rooms_;  ///< By slot.
    /// Where a strip lies then follows from its index, so a shader can read it without waiting for its entry.
    bool has_every_layer_ = false;
    bool has_even_rooms_ = false;
    std::vector<GLuint> header_;
    Buffer buffer_;
    Texture texture_;
};

}  // namespace samplescope::gl
