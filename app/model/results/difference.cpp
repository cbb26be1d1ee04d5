#include "model/results/difference.h"

namespace samplescope::app {
namespace {

/// From the pixels of a pane's image to its own.
Rect in_pane(const Shown& shown, const Rect& rect) {
    return rect.moved_to({rect.left + shown.shift.x, rect.top + shown.shift.y});
}

Rect in_image(const Shown& shown, const Rect& rect) {
    return rect.moved_to({rect.left - shown.shift.x, rect.top - shown.shift.y});
}

/// Where both panes have pixels, shown or not.
Rect overlap_of(const Shown& a, const Shown& b) {
    if (&a == &b || !a.layer.image || !b.layer.image) {
        return {};
    }
    return in_pane(a, a.layer.image.info().bounds()).intersection(in_pane(b, b.layer.image.info().bounds()));
}

}  // namespace

void Difference::update(Background& background, const Shown& a, const Shown& b) {
    shown_ = a;
    shown_.title = a.title + " − " + b.title;
    shown_.backdrop = shown_.layer = {};
    shown_.busy = a.busy || b.busy;
    shown_.status = {};
    const Rect overlap = overlap_of(a, b);
    const Rect region = overlap.intersection(a.placed()).intersection(b.placed());
    if (region.empty()) {
        comparison_.clear();
        if (!shown_.busy) {
            shown_.status = fail(ErrorCode::invalid_argument, "A comparison needs two pictures that overlap.");
        }
        return;
    }
    const auto pair_over = [&](const Rect& rect) {
        return Pair{
            a.layer.image.resource,
            b.layer.image.resource,
            {a.layer.image.subresource, b.layer.image.subresource, in_image(a, rect), in_image(b, rect).corner()}};
    };
    const Pair measured = pair_over(region);
    comparison_.update(background, Lane::figures, measured,
                       [measured](const Progress&) { return compare(*measured.a, *measured.b, measured.region); });
    // The heat map covers the whole overlap, so that dragging the rect needs no new one.
    const Pair mapped = pair_over(overlap);
    heat_map_.update(background, Lane::resolves, mapped,
                     [mapped](const Progress&) { return make_difference(*mapped.a, *mapped.b, mapped.region); });
    shown_.part = in_image(a, region);
    if (const SharedOverlay* map = heat_map_.value()) {
        shown_.layer = a.layer;
        shown_.layer.overlay = *map;
    }
    shown_.depend_on(heat_map_);
}

std::optional<Point> Difference::worst_pixel() const {
    const Comparison* found = comparison_.value();
    if (found == nullptr || !found->worst) {
        return std::nullopt;
    }
    const Point pixel = found->worst->pixel;
    return shown_.placement.to_source({pixel.x + shown_.shift.x, pixel.y + shown_.shift.y});
}

}  // namespace samplescope::app
