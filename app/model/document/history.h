#pragma once

#include "model/document/document.h"

#include <deque>

namespace samplescope::app {

/// Undo and redo, as whole states: they share their surfaces' samples, so they are cheap.
class History {
public:
    /// Adds a step back to `before`. The oldest steps go where they alone keep more than `memory_budget` alive.
    void record(Content before, std::uint64_t memory_budget);

    /// Both do nothing where there is no step to take.
    void undo(Content& content) { step(past_, future_, content); }
    void redo(Content& content) { step(future_, past_, content); }

    [[nodiscard]] bool can_undo() const { return !past_.empty(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }

private:
    static void step(std::deque<Content>& from, std::deque<Content>& to, Content& content);

    std::deque<Content> past_;
    std::deque<Content> future_;
};

}  // namespace samplescope::app
