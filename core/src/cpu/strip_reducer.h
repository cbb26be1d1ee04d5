#pragma once

#include "cpu/reduce/reduce.h"

namespace samplescope {

/// Reduces each pixel's own samples, from every kind of strip as it is stored. The destination is open for
/// overwriting. Threads may share one.
class StripReducer {
public:
    explicit StripReducer(const Transfer& transfer);

    /// `part` lies within the transfer's rect and one strip.
    void operator()(const Rect& part) const;

private:
    void reduce(const DenseStrip& strip, const Rect& part) const;
    void reduce(const PackedStrip& strip, const Rect& part) const;
    void reduce(const DepthStrip& strip, const Rect& part) const;

    /// What reducing would give where each texel stood for all the samples of its pixel.
    void copy_normalised(const std::byte* texels, int count, std::byte* out) const;

    /// Has `produce(left, right, out)` make each piece of a row, then lays the cleared tiles over it.
    /// `next_row` is the start of the source row that the next call will copy, if any.
    template <class Produce>
    void write_row(int y, int row_left, int row_right, const std::byte* next_row, Produce produce) const;

    const Transfer& transfer_;
    const PlaneShape& shape_;
    Reducers reducers_;
    bool streams_;
    Texel cleared_{};
};

}  // namespace samplescope
