#include "gl/results.h"

#include "gl/programs.h"
#include "gl/state_guard.h"
#include "resource/for_each.h"

#include <algorithm>
#include <cstring>

namespace samplescope::gl {
namespace {

constexpr std::size_t most_idle_buffers = 8;

std::size_t pitch_of(const ResultPiece& piece) {
    return (piece.end_chunk - piece.first_chunk) * chunk_bytes;
}

bool is_idle(const std::shared_ptr<SizedBuffer>& buffer) {
    return buffer.use_count() == 1;
}

}  // namespace

class ResultStore::Resident final : public ResidentWrite {
public:
    Resident(ResultStore& store, const Transfer& transfer, std::vector<ResultPiece> pieces)
        : ResidentWrite(transfer.area()),
          store_(store),
          shape_(transfer.dst.shape()),
          shift_(transfer.at.y - transfer.rect.top),
          pieces_(std::move(pieces)) {
        strips_.reserve(tiles_over(area().bottom) - (area().top / tile_size));
    }

    /// The plane may move, but it settles before it shares or replaces these strips.
    void aim_at(const Plane& plane) {
        for (int strip = area().top / tile_size; strip < tiles_over(area().bottom); ++strip) {
            strips_.push_back(plane.strip(strip).samples.get());
        }
    }

    /// The buffer of an undelivered piece that `transfer` is about to replace, if it has one for `rect`.
    [[nodiscard]] std::shared_ptr<SizedBuffer> storage_replaced_by(const Transfer& transfer, const Rect& rect) const {
        const auto piece = std::ranges::find(pieces_, rect, &ResultPiece::rect);
        const bool replaced = piece != pieces_.end() && transfer.area() == area() &&
                              transfer.dst.strip(area().top / tile_size).samples.get() == strips_.front();
        return replaced ? piece->storage : nullptr;
    }

    void deliver() override {
        if (pieces_.empty()) {
            return;
        }
        const StateGuard guard;
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        for (const ResultPiece& piece : pieces_) {
            const auto size = static_cast<GLsizeiptr>(pitch_of(piece) * piece.rect.height() * shape_.samples);
            store_.staging_.bind(GL_COPY_WRITE_BUFFER, size);
            glBindBuffer(GL_COPY_READ_BUFFER, piece.storage->buffer.name());
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
            if (const void* mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, GL_MAP_READ_BIT)) {
                copy_rows(piece, static_cast<const std::byte*>(mapped));
                glUnmapBuffer(GL_COPY_WRITE_BUFFER);
            } else {
                store_.outcome_ = fail(ErrorCode::opengl,
                                       "OpenGL could not read a result back, so the destination region is undefined.");
            }
        }
        pieces_.clear();
    }

private:
    void copy_rows(const ResultPiece& piece, const std::byte* mapped) const {
        const std::byte* first = mapped + (shape_.bytes_of(piece.rect.left) - (piece.first_chunk * chunk_bytes));
        const Rect landing = piece.rect.moved_to({area().left, piece.rect.top + shift_});
        for_each_strip(shape_, landing, [&](int strip) {
            const auto& dense = std::get<DenseStrip>(*strips_[strip - (area().top / tile_size)]);
            const Rect part = landing.intersection(shape_.strip_rect(strip));
            for (int sample = 0; sample < shape_.samples; ++sample) {
                for (int y = part.top; y < part.bottom; ++y) {
                    std::memcpy(dense.writable_row(sample, y % tile_size) + shape_.bytes_of(part.left),
                                first + (((sample * landing.height()) + y - landing.top) * pitch_of(piece)),
                                shape_.bytes_of(part.width()));
                }
            }
        });
    }

    ResultStore& store_;
    PlaneShape shape_;
    int shift_;
    std::vector<ResultPiece> pieces_;
    std::vector<const StripSamples*> strips_;
};

ResultStore::~ResultStore() {
    std::ignore = deliver_all();
}

ResultPiece ResultStore::reserve(const Transfer& transfer, const Rect& rect) {
    const PlaneShape& shape = transfer.dst.shape();
    ResultPiece piece{nullptr, rect, shape.bytes_of(rect.left) / chunk_bytes,
                      round_up(shape.bytes_of(rect.right), chunk_bytes) / chunk_bytes};
    const std::size_t size = pitch_of(piece) * rect.height() * shape.samples;
    // Growing it now lets a lack of memory show before the destination is touched.
    staging_.bind(GL_COPY_WRITE_BUFFER, size);
    for (const std::weak_ptr<Resident>& waiting : waiting_) {
        const std::shared_ptr<Resident> resident = waiting.lock();
        piece.storage = resident ? resident->storage_replaced_by(transfer, rect) : nullptr;
        if (piece.storage) {
            return piece;
        }
    }
    const auto fitting =
        std::ranges::find_if(pool_, [&](const auto& buffer) { return is_idle(buffer) && buffer->size >= size; });
    if (fitting != pool_.end()) {
        piece.storage = *fitting;
        return piece;
    }
    if (std::cmp_greater_equal(std::ranges::count_if(pool_, is_idle), most_idle_buffers)) {
        std::erase_if(pool_, is_idle);
    }
    piece.storage = pool_.emplace_back(std::make_shared<SizedBuffer>(SizedBuffer::allocate(size, GL_DYNAMIC_COPY)));
    return piece;
}

void ResultStore::bind_for_writing(const ResultPiece& piece) {
    const GLuint buffer = piece.storage->buffer.name();
    if (std::ranges::contains(written_since_barrier_, buffer)) {
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        written_since_barrier_.clear();
    }
    written_since_barrier_.push_back(buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, result_binding, buffer);
}

void ResultStore::attach(const Transfer& transfer, std::vector<ResultPiece> pieces) {
    const auto resident = std::make_shared<Resident>(*this, transfer, std::move(pieces));
    std::erase_if(waiting_, [](const auto& earlier) { return earlier.expired(); });
    waiting_.push_back(resident);
    transfer.dst.open_for_overwrite(transfer.area());
    resident->aim_at(transfer.dst);
    transfer.dst.set_resident(resident);
}

Result<void> ResultStore::deliver_all() {
    for (const std::weak_ptr<Resident>& waiting : std::exchange(waiting_, {})) {
        if (const std::shared_ptr<Resident> resident = waiting.lock()) {
            resident->deliver();
        }
    }
    return std::exchange(outcome_, {});
}

}  // namespace samplescope::gl
