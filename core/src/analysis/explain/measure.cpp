#include "analysis/explain/measure.h"

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

/// Errors of the sRGB curve's table stay far below this many codes.
constexpr double hair = 0.005;

Range joined(const Range& a, const Range& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

void Departure::add(const Judgement& judgement, const PixelPair& pixel, int count) {
    if (judgement.fits) {
        return;
    }
    pixels += count;
    for (int c = 0; c < 4; ++c) {
        const double difference = std::abs(pixel.result[c] - judgement.expected[c]);
        if (judgement.errors[c] == 0 || !std::isfinite(difference)) {
            continue;
        }
        codes = std::max(codes, std::abs(judgement.errors[c]));
        value = std::max(value, difference);
        darker |= c != alpha && judgement.errors[c] < -3;
        brighter |= c != alpha && judgement.errors[c] > 3;
    }
}

void Departure::add(const Departure& other) {
    pixels += other.pixels;
    darker |= other.darker;
    brighter |= other.brighter;
    codes = std::max(codes, other.codes);
    value = std::max(value, other.value);
}

void RoundingTally::add(const Judgement& judgement, int count) {
    for (int c = 0; c < 4; ++c) {
        const double error = judgement.errors[c];
        const double outward = judgement.expected[c] < 0 ? -error : error;
        errors_ = joined(errors_, {error, error});
        outward_ = joined(outward_, {outward, outward});
        // An alpha of two bits has habits of its own.
        ties_up_ += c != alpha && std::abs(outward - 0.5) < 1e-6 ? count : 0;
        ties_down_ += c != alpha && std::abs(outward + 0.5) < 1e-6 ? count : 0;
    }
}

void RoundingTally::add(const RoundingTally& other) {
    errors_ = joined(errors_, other.errors_);
    outward_ = joined(outward_, other.outward_);
    ties_up_ += other.ties_up_;
    ties_down_ += other.ties_down_;
}

Rounding RoundingTally::rounding() const {
    const double worst = std::max(-errors_.low, errors_.high);
    if (worst < hair) {
        return Rounding::exact;
    }
    // Drivers are not quite consistent, so 19 ties in 20 make a habit.
    if (worst < 0.5 + hair && std::max(ties_up_, ties_down_) > 19 * std::min(ties_up_, ties_down_)) {
        return ties_up_ > ties_down_ ? Rounding::ties_up : Rounding::ties_down;
    }
    if (worst <= nearest_code) {
        return Rounding::nearest;
    }
    return outward_.high < 0.1 && outward_.low > -1 - hair ? Rounding::truncation : Rounding::approximate;
}

void Measures::add(const Measures& other) {
    edge_pixels += other.edge_pixels;
    rounding.add(other.rounding);
    misses.add(other.misses);
    from_usual.add(other.from_usual);
    exceeds_one |= other.exceeds_one;
    has_alpha |= other.has_alpha;
    if (other.proof_strength > proof_strength) {
        proof = other.proof;
        proof_strength = other.proof_strength;
    }
}

Measures measure(const Pair& pair, const Site& site, const Hypothesis& hypothesis, const Hypothesis& reference) {
    const Model& model = pair.model;
    const Hypothesis usual = reference == hypothesis ? hypothesis : hypothesis.with_rule(model.usual_rule());
    const Copies copies = copies_for(model, std::array{hypothesis, reference});
    const auto measure_band = [&](const Rect& band) {
        Measures found;
        for_each_run(pair, site, band, copies, [&](Point at, int length, const PixelPair& pixel) {
            const Judgement own = model.judge(hypothesis, pixel);
            if (own.fits) {
                found.rounding.add(own, length);
            }
            found.misses.add(own, pixel, length);
            found.edge_pixels += pixel.is_edge() ? 1 : 0;
            found.exceeds_one |= std::max({pixel.values[0][0], pixel.values[0][1], pixel.values[0][2]}) > 1;
            found.has_alpha |= pixel.values[0][alpha] != 1;

            const Judgement by_usual = pixel.is_edge() && usual != hypothesis ? model.judge(usual, pixel) : own;
            found.from_usual.add(by_usual, pixel, length);
            const Judgement by_reference = reference == hypothesis ? own
                                           : reference == usual    ? by_usual
                                                                   : model.judge(reference, pixel);
            std::pair strength{true, by_reference.worst};
            if (by_reference.fits) {
                // Any clear edge will do, so a few hundred of each band are enough to choose from.
                const bool wanted =
                    pixel.is_edge() && (found.edge_pixels <= 256 || found.proof_strength.second < clear_spread);
                strength = {false, wanted ? model.spread(pixel) : 0};
            }
            if (strength > found.proof_strength) {
                found.proof = at;
                found.proof_strength = strength;
            }
        });
        return found;
    };
    Measures total;
    for (const Measures& band : map_bands(site.area, measure_band)) {
        total.add(band);
    }
    return total;
}

}  // namespace samplescope
