#include "gl/page.h"

#include "base/check.h"
#include "gl/state_guard.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace samplescope::gl {
namespace {

constexpr std::size_t entry_words = 4;
constexpr std::size_t slot_alignment = 128;

/// Uploads go through the staging buffer in batches of about this size.
constexpr std::size_t batch_bytes = std::size_t{32} << 20;

GLuint in_chunks(std::size_t bytes) {
    return static_cast<GLuint>(bytes / chunk_bytes);
}

StripKind kind_of(const Plane& plane, int strip) {
    return static_cast<StripKind>(plane.strip(strip).samples->index());
}

/// The bytes of a compressed strip, which are uploaded as they are; none for a dense one.
std::span<const std::byte> compressed_bytes(const Plane& plane, int strip) {
    const StripSamples& samples = *plane.strip(strip).samples;
    if (const auto* packed = std::get_if<PackedStrip>(&samples)) {
        return {packed->storage.data(), packed->storage.size()};
    }
    const auto* depth = std::get_if<DepthStrip>(&samples);
    return depth != nullptr ? std::as_bytes(std::span(depth->words)) : std::span<const std::byte>{};
}

std::size_t uploaded_size(const Plane& plane, int strip) {
    return kind_of(plane, strip) == StripKind::dense ? plane.shape().pitch() * tile_size * plane.shape().samples
                                                     : round_up(compressed_bytes(plane, strip).size(), chunk_bytes);
}

void copy_for_upload(const Plane& plane, int strip, std::byte* out) {
    const PlaneShape& shape = plane.shape();
    const auto* dense = std::get_if<DenseStrip>(plane.strip(strip).samples.get());
    if (dense == nullptr) {
        std::ranges::copy(compressed_bytes(plane, strip), out);
        return;
    }
    for (int sample = 0; sample < shape.samples; ++sample) {
        for (int y = 0; y < shape.rows_of(strip); ++y) {
            std::memcpy(out + (((sample * tile_size) + y) * shape.pitch()), dense->row(sample, y),
                        shape.bytes_of(shape.width));
        }
    }
}

/// A texel is a chunk, and a layer has the strip's rows for one sample after another.
Texture make_layers(const PlaneShape& shape, int layers) {
    Texture texture = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA32UI, static_cast<GLsizei>(in_chunks(shape.pitch())),
                   tile_size * shape.samples, layers);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // Until the GPU has touched a texture, NVIDIA's driver keeps it in host memory, and uploads take ten times as long.
    glCopyImageSubData(texture.name(), GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, texture.name(), GL_TEXTURE_2D_ARRAY, 0, 0, 1, 0,
                       1, 1, 1);
    return texture;
}

}  // namespace

Page::Page(const PlaneShape& shape, int first_own_strip, int end_own_strip)
    : own_rows_{0, first_own_strip * tile_size, shape.width, end_own_strip * tile_size},
      first_strip_(std::max(first_own_strip - 1, 0)),
      cleared_stride_((shape.tiles_across() + 31) / 32),
      groups_per_row_(static_cast<GLuint>(PackedStrip::groups_for(shape.width))),
      slots_(std::min(end_own_strip + 1, shape.strip_count()) - first_strip_),
      rooms_(slots_.size()),
      header_(slots_.size() * (entry_words + cleared_stride_)) {}

void Page::bind() const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, page_binding, buffer_.name());
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.name());
}

std::array<Quad, 2> Page::arguments(const PageContents& contents) const {
    const bool has_dense = contents.kinds[std::to_underlying(StripKind::dense)];
    const bool regular =
        std::ranges::count(contents.kinds, true) == 1 && (has_dense ? has_every_layer_ : has_even_rooms_);
    return {quad_of(first_strip_, slots_.size() * entry_words, cleared_stride_, groups_per_row_),
            quad_of(in_chunks(rooms_[0].offset), in_chunks(rooms_[0].bytes), regular, contents.any_cleared)};
}

bool Page::has_room(const Plane& plane, int strip) const {
    const Room& room = rooms_[strip - first_strip_];
    return kind_of(plane, strip) == StripKind::dense ? room.layer.has_value()
                                                     : uploaded_size(plane, strip) <= room.bytes;
}

void Page::lay_out(const Plane& plane) {
    // No slot loses room, so copies of a plane that take turns settle on one layout.
    int layers = 0;
    std::size_t needed = 0;
    for (int index = 0; index < std::ssize(rooms_); ++index) {
        Room& room = rooms_[index];
        room.bytes =
            std::max(room.bytes, round_up(compressed_bytes(plane, first_strip_ + index).size(), slot_alignment));
        needed += room.bytes;
        if (room.layer || kind_of(plane, first_strip_ + index) == StripKind::dense) {
            room.layer = layers++;
        }
    }
    const std::size_t largest = std::ranges::max(rooms_, {}, &Room::bytes).bytes;
    has_every_layer_ = layers == std::ssize(rooms_);
    has_even_rooms_ = largest * rooms_.size() <= needed + (needed / 4);
    std::size_t size = round_up(std::span(header_).size_bytes(), slot_alignment);
    for (Room& room : rooms_) {
        room.offset = size;
        room.bytes = has_even_rooms_ ? largest : room.bytes;
        size += room.bytes;
    }
    std::ranges::fill(slots_, Slot{});
    buffer_ = {};
    texture_ = {};
    buffer_ = make_buffer(GL_COPY_WRITE_BUFFER, size, nullptr, GL_DYNAMIC_COPY);
    if (layers > 0) {
        texture_ = make_layers(plane.shape(), layers);
    }
}

void Page::send_samples(const Plane& plane, Staging& staging, std::span<const int> strips) const {
    const PlaneShape& shape = plane.shape();
    const TightUnpacking unpacking;
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.name());
    while (!strips.empty()) {
        std::vector<std::size_t> offsets{0};
        while (offsets.size() <= strips.size() && offsets.back() < batch_bytes) {
            offsets.push_back(offsets.back() + uploaded_size(plane, strips[offsets.size() - 1]));
        }
        const std::size_t count = offsets.size() - 1;
        staging.bind(GL_PIXEL_UNPACK_BUFFER, offsets.back());
        auto* mapped = static_cast<std::byte*>(
            glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(offsets.back()), GL_MAP_WRITE_BIT));
        if (mapped == nullptr) {
            return;  // The caller finds the OpenGL error.
        }
        tbb::parallel_for(std::size_t{0}, count,
                          [&](std::size_t i) { copy_for_upload(plane, strips[i], mapped + offsets[i]); });
        glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
        for (std::size_t i = 0, end = 0; i < count; i = end) {
            const std::size_t index = strips[i] - first_strip_;
            end = i + 1;
            if (kind_of(plane, strips[i]) != StripKind::dense) {
                glCopyBufferSubData(GL_PIXEL_UNPACK_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offsets[i]),
                                    static_cast<GLintptr>(rooms_[index].offset),
                                    static_cast<GLsizeiptr>(offsets[end] - offsets[i]));
                continue;
            }
            while (end < count && strips[end] == strips[end - 1] + 1 &&
                   kind_of(plane, strips[end]) == StripKind::dense) {
                ++end;
            }
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, rooms_[index].layer.value_or(0),
                            static_cast<GLsizei>(in_chunks(shape.pitch())), tile_size * shape.samples,
                            static_cast<GLsizei>(end - i), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                            std::bit_cast<const void*>(offsets[i]));
        }
        strips = strips.subspan(count);
    }
}

void Page::describe(const Plane& plane, int strip) {
    const Strip& stored = plane.strip(strip);
    const std::size_t index = strip - first_strip_;
    slots_[index] = {stored.samples.get(), stored.samples, stored.revision, stored.cleared, kind_of(plane, strip)};

    GLuint* entry = &header_[index * entry_words];
    entry[0] = std::to_underlying(slots_[index].kind);
    entry[1] =
        slots_[index].kind == StripKind::dense ? rooms_[index].layer.value_or(0) : in_chunks(rooms_[index].offset);
    if (const auto* packed = std::get_if<PackedStrip>(stored.samples.get())) {
        entry[2] = in_chunks(rooms_[index].offset + packed->edges_offset);
        entry[3] = in_chunks(packed->edge_stride);
    }
    GLuint* cleared = &header_[(slots_.size() * entry_words) + (index * cleared_stride_)];
    std::fill_n(cleared, cleared_stride_, 0);
    for (int tile = 0; stored.cleared && tile < plane.shape().tiles_across(); ++tile) {
        cleared[tile / 32] |= static_cast<GLuint>(stored.states->cleared(tile)) << (tile % 32);
    }
}

Result<void> Page::upload(const Plane& plane, Staging& staging, int first, int end) {
    const auto strips = std::views::iota(first, end);
    if (!std::ranges::all_of(strips, [&](int strip) { return has_room(plane, strip); })) {
        lay_out(plane);
    }
    std::vector<int> unsent;
    std::ranges::copy_if(strips, std::back_inserter(unsent),
                         [&](int strip) { return !slots_[strip - first_strip_].holds_samples(plane.strip(strip)); });
    send_samples(plane, staging, unsent);
    for (const int strip : strips) {
        describe(plane, strip);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(std::as_bytes(std::span(header_))), header_.data());
    Result<void> sent = check_errors("uploading the source");
    if (!sent) {
        *this = Page(plane.shape(), own_rows_.top / tile_size, own_rows_.bottom / tile_size);
    }
    return sent;
}

Result<PageContents> Page::update(const Plane& plane, Staging& staging, int top, int bottom) {
    const int first = std::max(top, 0) / tile_size;
    const int end = tiles_over(std::min(bottom, plane.shape().height));
    const auto is_current = [&](int strip) {
        const Slot& slot = slots_[strip - first_strip_];
        return slot.holds_samples(plane.strip(strip)) && slot.cleared == plane.strip(strip).cleared;
    };
    if (!std::ranges::all_of(std::views::iota(first, end), is_current)) {
        SAMPLESCOPE_CHECK(upload(plane, staging, first, end));
    }
    PageContents contents;
    for (const Slot& slot : std::span(slots_).subspan(first - first_strip_, end - first)) {
        contents.kinds[std::to_underlying(slot.kind)] = true;
        contents.any_cleared |= slot.cleared != nullptr;
    }
    return contents;
}

}  // namespace samplescope::gl
