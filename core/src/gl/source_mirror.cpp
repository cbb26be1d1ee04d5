#include "gl/source_mirror.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstring>

namespace samplescope::gl {
namespace {

/// Undo keeps many planes alive that are never read again.
constexpr std::size_t most_mirrors = 8;
constexpr std::size_t entry_words = 4;

/// Uploads go through the staging buffer in batches of about this size.
constexpr std::size_t batch_bytes = std::size_t{32} << 20;

GLuint cleared_words(const PlaneShape& shape) {
    return (shape.tiles_across() + 31) / 32;
}

/// The bytes of a compressed strip, which are uploaded as they are; none for a dense one.
std::span<const std::byte> compressed_bytes(const StripSamples& samples) {
    if (const auto* packed = std::get_if<PackedStrip>(&samples)) {
        return {packed->storage.data(), packed->storage.size()};
    }
    const auto* depth = std::get_if<DepthStrip>(&samples);
    return depth != nullptr ? std::as_bytes(std::span(depth->words)) : std::span<const std::byte>{};
}

std::size_t uploaded_size(const Plane& plane, int strip) {
    const std::size_t compressed = compressed_bytes(*plane.strip(strip).samples).size();
    return compressed > 0 ? round_up(compressed, chunk_bytes)
                          : plane.shape().pitch() * plane.shape().rows_of(strip) * plane.shape().samples;
}

void copy_for_upload(const Plane& plane, int strip, std::byte* out) {
    const PlaneShape& shape = plane.shape();
    const StripSamples& samples = *plane.strip(strip).samples;
    if (const auto* dense = std::get_if<DenseStrip>(&samples)) {
        const int rows = shape.rows_of(strip);
        for (int row = 0; row < rows * shape.samples; ++row) {
            std::memcpy(out + (row * shape.pitch()), dense->row(row / rows, row % rows), shape.bytes_of(shape.width));
        }
    } else {
        std::ranges::copy(compressed_bytes(samples), out);
    }
}

}  // namespace

Page::Page(const PlaneShape& shape, int first_own_strip, int end_own_strip)
    : own_rows_{0, first_own_strip * tile_size, shape.width, end_own_strip * tile_size},
      first_strip_(std::max(first_own_strip - 1, 0)),
      cleared_stride_(cleared_words(shape)),
      groups_per_row_(static_cast<GLuint>(PackedStrip::groups_for(shape.width))),
      slots_(std::min(end_own_strip + 1, shape.strip_count()) - first_strip_),
      header_(slots_.size() * (entry_words + cleared_stride_)) {}

std::array<GLuint, 4> Page::arguments() const {
    return {static_cast<GLuint>(first_strip_), static_cast<GLuint>(slots_.size() * entry_words), cleared_stride_,
            groups_per_row_};
}

void Page::lay_out(const Plane& plane) {
    constexpr std::size_t alignment = 128;
    std::size_t size = std::span(header_).size_bytes();
    for (int i = 0; i < std::ssize(slots_); ++i) {
        // A slot never shrinks, so copies of a plane that take turns settle on one layout.
        slots_[i] = {.offset = round_up(size, alignment),
                     .capacity = std::max(slots_[i].capacity, uploaded_size(plane, first_strip_ + i))};
        size = slots_[i].offset + slots_[i].capacity;
    }
    buffer_ = {};
    buffer_ = make_buffer(GL_COPY_WRITE_BUFFER, size, nullptr, GL_DYNAMIC_COPY);
}

void Page::send_samples(const Plane& plane, Staging& staging, std::span<const int> strips) const {
    while (!strips.empty()) {
        std::vector<std::size_t> offsets{0};
        while (offsets.size() <= strips.size() && offsets.back() < batch_bytes) {
            offsets.push_back(offsets.back() + uploaded_size(plane, strips[offsets.size() - 1]));
        }
        const std::size_t count = offsets.size() - 1;
        staging.bind(GL_COPY_READ_BUFFER, offsets.back());
        auto* mapped = static_cast<std::byte*>(
            glMapBufferRange(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(offsets.back()), GL_MAP_WRITE_BIT));
        if (mapped == nullptr) {
            return;  // The caller finds the OpenGL error.
        }
        tbb::parallel_for(std::size_t{0}, count,
                          [&](std::size_t i) { copy_for_upload(plane, strips[i], mapped + offsets[i]); });
        glUnmapBuffer(GL_COPY_READ_BUFFER);
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
        for (std::size_t i = 0; i < count; ++i) {
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offsets[i]),
                                static_cast<GLintptr>(slots_[strips[i] - first_strip_].offset),
                                static_cast<GLsizeiptr>(offsets[i + 1] - offsets[i]));
        }
        strips = strips.subspan(count);
    }
}

void Page::describe(const Plane& plane, int strip) {
    const Strip& stored = plane.strip(strip);
    const std::size_t index = strip - first_strip_;
    Slot& slot = slots_[index];
    slot = {slot.offset,     slot.capacity,  stored.samples.get(),   stored.samples,
            stored.revision, stored.cleared, stored.samples->index()};

    const auto in_chunks = [](std::size_t bytes) { return static_cast<GLuint>(bytes / chunk_bytes); };
    GLuint* entry = &header_[index * entry_words];
    entry[0] = static_cast<GLuint>(slot.kind);
    entry[1] = in_chunks(slot.offset);
    if (const auto* packed = std::get_if<PackedStrip>(stored.samples.get())) {
        entry[2] = in_chunks(slot.offset + packed->edges_offset);
        entry[3] = in_chunks(packed->edge_stride);
    }
    GLuint* cleared = &header_[(slots_.size() * entry_words) + (index * cleared_stride_)];
    std::fill_n(cleared, cleared_stride_, 0);
    for (int tile = 0; stored.cleared && tile < plane.shape().tiles_across(); ++tile) {
        cleared[tile / 32] |= static_cast<GLuint>(stored.states->cleared(tile)) << (tile % 32);
    }
}

Result<StripKinds> Page::update(const Plane& plane, Staging& staging, int top, int bottom) {
    const int first = std::max(top, 0) / tile_size;
    const int end = tiles_over(std::min(bottom, plane.shape().height));
    const auto is_current = [&](int strip) {
        const Slot& slot = slots_[strip - first_strip_];
        return slot.holds_samples(plane.strip(strip)) && slot.cleared == plane.strip(strip).cleared;
    };
    bool changed = false;
    bool outgrown = false;
    for (int strip = first; strip < end; ++strip) {
        if (!is_current(strip)) {
            changed = true;
            outgrown |= uploaded_size(plane, strip) > slots_[strip - first_strip_].capacity;
        }
    }
    if (changed) {
        if (outgrown) {
            lay_out(plane);
        }
        std::vector<int> unsent;
        for (int strip = first; strip < end; ++strip) {
            if (!slots_[strip - first_strip_].holds_samples(plane.strip(strip))) {
                unsent.push_back(strip);
            }
        }
        send_samples(plane, staging, unsent);
        for (int strip = first; strip < end; ++strip) {
            describe(plane, strip);
        }
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(std::as_bytes(std::span(header_))), header_.data());
        if (Result<void> sent = check_errors("uploading the source"); !sent) {
            std::ranges::fill(slots_, Slot{});
            return std::unexpected(sent.error());
        }
    }
    StripKinds kinds{};
    for (int strip = first; strip < end; ++strip) {
        kinds[slots_[strip - first_strip_].kind] = true;
    }
    return kinds;
}

Result<std::span<Page>> SourceMirrors::pages_of(const Plane& plane) {
    std::erase_if(mirrors_, [](const Mirror& mirror) { return mirror.lineage.expired(); });
    const auto known =
        std::ranges::find(mirrors_, plane.lineage(), [](const Mirror& mirror) { return mirror.lineage.lock(); });
    if (known != mirrors_.end()) {
        std::rotate(known, known + 1, mirrors_.end());
        return mirrors_.back().pages;
    }

    const PlaneShape& shape = plane.shape();
    const std::size_t bookkeeping = 256 + (8 * static_cast<std::size_t>(shape.tiles_across()));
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
