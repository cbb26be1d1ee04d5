#include "ui/actions.h"

#include <algorithm>

namespace samplescope::app {

void go_to_pixel(const Frame& frame, Point pixel) {
    const double close_up = std::min(frame.ui.canvas_size.x, frame.ui.canvas_size.y) / 3.4;
    const Point placed = frame.results.placement().to_pane(pixel);
    frame.ui.result_pan = {placed.x - pixel.x, placed.y - pixel.y};
    frame.edits.set(&View::picked, pixel);
    frame.edits.set(&View::camera, Camera{pixel.x + 0.5, pixel.y + 0.5, std::max(frame.ui.target.zoom, close_up)});
}

void go_to_anomaly(const Frame& frame, bool backwards) {
    const AnomalyFigures* anomalies = frame.figures.anomalies();
    if (anomalies == nullptr) {
        return;
    }
    for (const Anomaly kind : {frame.ui.sought, Anomaly::nan, Anomaly::infinite, Anomaly::negative, Anomaly::firefly}) {
        if (const std::optional<Point> next = anomalies->found.next(frame.document.view.picked, kind, backwards)) {
            go_to_pixel(frame, *next);
            return;
        }
    }
    frame.edits.add(Notice{Notice::Level::done, "The source has no NaN, infinite, negative or firefly samples."});
}

void fit_range(const Frame& frame) {
    if (const RectFigures* figures = frame.figures.of_rect().value()) {
        frame.edits.set(&Look::range, figures->statistics.fit(lone_channel(frame.document.view.look.channels)));
        frame.edits.set(&Look::exposure, 0);
    }
}

void request_quit(const Session& session, Edits& edits, UiState& ui) {
    if (session.has_unsaved_work()) {
        ui.dialog = Dialog::quit;
    } else {
        edits.add(Quit{});
    }
}

}  // namespace samplescope::app
