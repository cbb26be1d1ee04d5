#pragma once

#include "gl/staging.h"
#include "ops/transfer.h"

namespace samplescope::gl {

/// What one dispatch wrote: for each sample, some rows of the source rect, widened to whole chunks.
struct ResultPiece {
    std::shared_ptr<SizedBuffer> storage;
    Rect rect;
    std::size_t first_chunk = 0;
    std::size_t end_chunk = 0;
};

/// Owns the buffers that results wait in, and brings them to their planes. A plane may die on any thread, so
/// buffers are only ever deleted here.
class ResultStore {
public:
    explicit ResultStore(Staging& staging) : staging_(staging) {}
    ResultStore(const ResultStore&) = delete;
    ResultStore& operator=(const ResultStore&) = delete;
    ~ResultStore();

    /// Room for the result of `rect`, a part of the transfer's rect.
    [[nodiscard]] ResultPiece reserve(const Transfer& transfer, const Rect& rect);

    /// Waits for earlier dispatches only where one of them may still be writing the piece's buffer. Others overlap.
    void bind_for_writing(const ResultPiece& piece);

    /// Opens the destination and leaves the pieces as its resident result.
    void attach(const Transfer& transfer, std::vector<ResultPiece> pieces);

    /// Also reports a failure of an earlier delivery that a read set off.
    [[nodiscard]] Result<void> deliver_all();

private:
    class Resident;

    std::vector<std::shared_ptr<SizedBuffer>> pool_;
    std::vector<GLuint> written_since_barrier_;
    Staging& staging_;
    std::vector<std::weak_ptr<Resident>> waiting_;
    Result<void> outcome_;
};

}  // namespace samplescope::gl
