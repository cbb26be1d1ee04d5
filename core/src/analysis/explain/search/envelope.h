// Whatever the rule, a resolved pixel lies between its lowest and its highest sample. That allows a search for
// the place of a result before its rule is known.
#pragma once

#include "analysis/explain/pair.h"

#include <cstdint>
#include <vector>

namespace samplescope {

/// A range of values, coarsened to a byte at each end.
struct KeyRange {
    std::uint8_t low = 0;
    std::uint8_t high = 255;
};

/// Green, and the larger and the smaller of red and blue, which swapping them does not change.
/// A format without blue has its own channels here.
using Keys = std::array<KeyRange, 3>;

/// The range of every source pixel, on a scale fitted to the picture.
class Envelope {
public:
    explicit Envelope(const Pair& pair);

    [[nodiscard]] int key_count() const { return static_cast<int>(channels_.size()); }
    [[nodiscard]] const Keys* row(int y) const { return &keys_[static_cast<std::size_t>(y) * width_]; }

    /// The range that must meet a source pixel's for it to have become `result`. See `Model::origin`.
    [[nodiscard]] Keys origin(const Value& result, int extra_encodes) const;

private:
    void fit_scale();
    [[nodiscard]] double warped(double value) const;
    [[nodiscard]] Keys keys_of(const Value& low, const Value& high) const;
    [[nodiscard]] Keys keys_of(const PixelPair& pixel) const;

    const Pair& pair_;
    int width_;
    std::vector<int> channels_;
    float knee_;  ///< The scale is linear below this value and logarithmic above.
    double start_ = 0;
    double keys_per_unit_ = 0;
    std::vector<std::uint16_t> every_column_;
    std::vector<Keys> keys_;
};

}  // namespace samplescope
