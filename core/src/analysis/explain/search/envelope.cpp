#include "analysis/explain/search/envelope.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace samplescope {

Envelope::Envelope(const Pair& pair)
    : pair_(pair),
      width_(pair.source.bounds().width()),
      knee_(is_float(pair.source.layout()) ? 0.125F : 1),
      every_column_(width_),
      keys_(pixel_count(pair.source.bounds())) {
    std::iota(every_column_.begin(), every_column_.end(), std::uint16_t{0});
    for (int c = 0; c < 4; ++c) {
        if (pair.model.judges(c) && (c != alpha || channels_.empty())) {
            channels_.push_back(c);
        }
    }
    fit_scale();
    for_each_band(pair.source.bounds(), [&](int, const Rect& band) {
        SampleRow samples(pair);
        PixelPair pixel;
        for (int y = band.top; y < band.bottom; ++y) {
            samples.read({0, y}, width_);
            samples.select(every_column_);
            Keys* keys = &keys_[static_cast<std::size_t>(y) * width_];
            for (int x = 0; x < width_; ++x) {
                if (samples.repeats(x)) {
                    keys[x] = keys[x - 1];
                } else {
                    samples.get(x, pixel);
                    keys[x] = keys_of(pixel);
                }
            }
        }
    });
}

/// Spreads the keys over the values of a few rows; the rare ones beyond share the first and the last key.
void Envelope::fit_scale() {
    const int height = pair_.source.bounds().height();
    SampleRow samples(pair_);
    PixelPair pixel;
    Range range{HUGE_VAL, -HUGE_VAL};
    for (int y = 0; y < height; y += (height / 32) + 1) {
        samples.read({0, y}, width_);
        samples.select(every_column_);
        for (int x = 0; x < width_; ++x) {
            samples.get(x, pixel);
            for (const int c : channels_) {
                if (const double value = pixel.values[0][c]; std::isfinite(value)) {
                    range = {std::min(range.low, value), std::max(range.high, value)};
                }
            }
        }
    }
    if (!(range.low < range.high)) {
        range = {};
    }
    start_ = warped(range.low);
    keys_per_unit_ = 253 / std::max(warped(range.high) - start_, 1.0);
}

/// The bits of a float are close to its logarithm.
double Envelope::warped(double value) const {
    const float size = static_cast<float>(std::min(std::abs(value), 1e38)) + knee_;
    return std::copysign(std::bit_cast<std::int32_t>(size) - std::bit_cast<std::int32_t>(knee_), value);
}

Keys Envelope::keys_of(const Value& low, const Value& high) const {
    const auto key = [&](double value) {
        return static_cast<std::uint8_t>(std::clamp(1.5 + ((warped(value) - start_) * keys_per_unit_), 0.0, 255.0));
    };
    Keys keys;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        keys[i] = {key(low[channels_[i]]), key(high[channels_[i]])};
    }
    if (channels_.size() == 3) {
        const KeyRange red = keys[0];
        const KeyRange blue = keys[2];
        keys[0] = {std::max(red.low, blue.low), std::max(red.high, blue.high)};
        keys[2] = {std::min(red.low, blue.low), std::min(red.high, blue.high)};
    }
    return keys;
}

Keys Envelope::keys_of(const PixelPair& pixel) const {
    Value low = pixel.values[0];
    Value high = low;
    double sum = 0;
    for (const Value& sample : pixel.samples()) {
        for (int c = 0; c < 4; ++c) {
            low[c] = std::min(low[c], sample[c]);
            high[c] = std::max(high[c], sample[c]);
        }
        sum += (sample[0] + sample[1]) + (sample[2] + sample[alpha]);
    }
    if (!std::isfinite(sum)) {
        return {};
    }
    if (pixel.is_edge() && pair_.model.has_tone_weighted_rules()) {
        // Lottes's rule alone can leave the range, where samples differ in hue.
        const Value lottes = pair_.model.resolve({Rule::lottes}, pixel.samples());
        for (int c = 0; c < alpha; ++c) {
            low[c] = std::min(low[c], lottes[c]);
            high[c] = std::max(high[c], lottes[c]);
        }
    }
    return keys_of(low, high);
}

Keys Envelope::origin(const Value& result, int extra_encodes) const {
    Value low{};
    Value high{};
    for (const int c : channels_) {
        const Range range = pair_.model.origin(c, result, extra_encodes);
        low[c] = range.low;
        high[c] = range.high;
    }
    return keys_of(low, high);
}

}  // namespace samplescope
