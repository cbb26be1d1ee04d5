#include "resource/strip_painter.h"

#include <algorithm>

namespace samplescope {

StripPainter::StripPainter(Plane& plane, int strip)
    : plane_(plane),
      strip_(strip),
      samples_(unpack(plane.shape(), *plane.strip(strip).samples, plane.shape().rows_of(strip))),
      changes_(plane.shape().tiles_across()) {}

void StripPainter::touch(int tile) {
    if (std::exchange(changes_[tile].drawn, true)) {
        return;
    }
    const Strip& strip = plane_.strip(strip_);
    if (strip.cleared && strip.states->cleared(tile)) {
        fill_area(plane_.shape(), samples_, plane_.shape().tile_rect(strip_, tile), plane_.clear_value());
    } else {
        changes_[tile].candidates = planes_of(*strip.samples, tile);
    }
}

void StripPainter::offer(int tile, const DepthPlane& plane) {
    std::vector<DepthPlane>& candidates = changes_[tile].candidates;
    if (candidates.empty() || candidates.front() != plane) {
        candidates.insert(candidates.begin(), plane);
    }
}

void StripPainter::commit() && {
    const auto dense = std::make_shared<const StripSamples>(std::move(samples_));
    const Strip before = plane_.strip(strip_);
    if (before.states) {
        repack(plane_, strip_, dense, *before.states, *before.samples, changes_);
    } else {
        plane_.set_samples(strip_, dense);
    }
}

}  // namespace samplescope
