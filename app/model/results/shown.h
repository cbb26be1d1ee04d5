#pragma once

#include "model/paint/painter.h"
#include "model/work/background.h"

namespace samplescope::app {

/// Where the source's pixels lie in a pane.
struct Placement {
    Rect rect{};
    Point at{};
    bool flipped = false;

    [[nodiscard]] Point to_pane(Point source) const {
        return {source.x - rect.left + at.x, at.y + (flipped ? rect.bottom - 1 - source.y : source.y - rect.top)};
    }
    [[nodiscard]] Point to_source(Point pane) const {
        return {pane.x - at.x + rect.left, flipped ? rect.bottom - 1 - (pane.y - at.y) : pane.y - at.y + rect.top};
    }
};

/// What one pane shows.
struct Shown {
    std::string title;
    Rect bounds{};     ///< Of the surface that the pane stands for.
    Layer backdrop{};  ///< What the call leaves of the destination; no image for a blank one.
    Layer layer{};
    Rect part{};    ///< The pixels of the layer's image that are shown,
    Point shift{};  ///< and how far they are moved.
    Placement placement{};
    bool is_region = false;  ///< The layer is what a call writes at the destination point.
    bool busy = false;       ///< The layer is missing or out of date.
    /// The call's refusal or warnings, or why there is no picture.
    Result<Warnings> status{};
    std::vector<Point> marked_tiles{};  ///< Touched by a decompress, or found stale.

    [[nodiscard]] Rect placed() const { return part.moved_to({part.left + shift.x, part.top + shift.y}); }
    /// The pixel of the layer's image that is shown at a place in the pane.
    [[nodiscard]] std::optional<Point> image_pixel(Point pane) const {
        const Point pixel{pane.x - shift.x, pane.y - shift.y};
        const bool shown = layer.image && part.contains(pixel) && layer.image.info().bounds().contains(pixel);
        return shown ? std::optional(pixel) : std::nullopt;
    }

    /// Makes the pane busy while `work` is, and gives it the error that the work ended in.
    template <class Key, class Value>
    void depend_on(const Latest<Key, Value>& work) {
        busy = busy || !work.current();
        if (work.current() && work.error() != nullptr && status) {
            status = std::unexpected(*work.error());
        }
    }
};

}  // namespace samplescope::app
