#include "model/results/figures.h"

#include <algorithm>
#include <cmath>

namespace samplescope::app {
namespace {

constexpr std::int64_t samples_within_a_frame = 1 << 21;
// Above this, a timing alone does not justify an upload to the GPU.
constexpr std::int64_t samples_worth_uploading = 1 << 23;

std::int64_t samples_in(const Rect& rect, const Image& image) {
    return rect.empty() ? 0 : std::int64_t{rect.width()} * rect.height() * image.samples();
}

Result<RectFigures> measure_rect(const Image& image, const Rect& rect, std::optional<int> sample,
                                 const Progress& progress) {
    const Resource& resource = *image.resource;
    RectFigures figures{.statistics = statistics(resource, image.subresource, rect),
                        .bins = {.bins = 96, .sample = sample},
                        .read = bytes_read(resource, image.subresource, rect),
                        .held = bytes_held(resource),
                        .pending = get_resource_compression(resource)};
    if (!progress(0.5)) {
        return cancellation();
    }
    const SubresourceInfo info = image.info();
    const Range fit = figures.statistics.fit();
    if (holds_depth(info) || info.layout.is_integer()) {
        figures.bins.range = fit;
    } else if (fit.high > 2) {
        figures.bins.range = {1.0 / 256, fit.high};
        figures.bins.logarithmic = true;
    } else {
        figures.bins.range = {std::min(fit.low, 0.0), std::max(fit.high, 1.0)};
    }
    figures.histogram = histogram(resource, image.subresource, rect, figures.bins);
    return figures;
}

AnomalyFigures find_landmarks(const Image& image) {
    AnomalyFigures figures{.found = find_anomalies(*image.resource, image.subresource, image.info().bounds())};
    const Anomalies& found = figures.found;
    constexpr int grid = 64;
    const bool thin =
        found.pixels.nan + found.pixels.infinite + found.pixels.negative + found.pixels.firefly > grid * grid;
    std::vector<bool> taken(grid * grid);
    const int width = found.rect.width();
    for (int index = 0; index < std::ssize(found.marks); ++index) {
        if (found.marks[index] == Anomaly::none) {
            continue;
        }
        const Point pixel{index % width, index / width};
        const int cell = (pixel.y * grid / found.rect.height() * grid) + (pixel.x * grid / width);
        if (!thin || !taken[cell]) {
            taken[cell] = true;
            figures.landmarks.push_back(pixel);
        }
    }
    return figures;
}

}  // namespace

void Figures::update(const Document& document, const Results& results, bool hurried) {
    const Image& image = results.source_image();
    if (!image) {
        rect_.clear();
        anomalies_.clear();
        timings_ = {};
        scores_.clear();
        return;
    }
    const Rect bounds = image.info().bounds();
    const Rect rect = results.placement().rect.intersection(bounds);

    const auto may_start = [&](const Rect& area) {
        return samples_in(area, image) <= samples_within_a_frame || !hurried;
    };

    if (anomalies_.value() != nullptr && anomalies_.key() != image) {
        anomalies_.clear();
    }
    if (may_start(bounds)) {
        anomalies_.update(background_, Lane::figures, image,
                          [image](const Progress&) { return Result<AnomalyFigures>(find_landmarks(image)); });
    }
    if (rect.empty()) {
        rect_.clear();
    } else if (may_start(rect)) {
        const std::optional<int> sample = document.view.sample;
        rect_.update(background_, Lane::figures, {image, rect, sample},
                     [=](const Progress& progress) { return measure_rect(image, rect, sample, progress); });
    }
    if (!hurried) {
        update_timings(document, results);
    }

    const Reference* reference = results.reference().current_value();
    if (!document.view.scores || reference == nullptr) {
        scores_.clear();
    } else if (!hurried) {
        const double diameter = document.active_pane().diameter;
        scores_.update(
            background_, Lane::verdicts, {image, reference->tonemapped, diameter},
            [image, reference = reference->tonemapped, diameter, budget = memory_budget_](const Progress& progress) {
                return score_modes(image, reference, diameter, budget, progress);
            });
    }
}

void Figures::update_timings(const Document& document, const Results& results) {
    const Pane* pane = document.active_resolve();
    if (pane == nullptr || pane->engine == Engine::driver || !results.call_status()) {
        timings_ = {};
        return;
    }
    const BoundResolve call = bind_resolve(document, *pane);
    const auto time_on = [&](Engine engine, Lane lane) {
        timings_[engine == Engine::cpu ? 0 : 1].update(
            background_, lane, call, [call, engine, budget = memory_budget_](const Progress& progress) {
                // The first run pays for uploads and shaders.
                Result<Outcome> outcome = run(call, engine, budget);
                if (outcome && progress(0.5)) {
                    outcome = run(call, engine, budget);
                }
                return outcome.transform([](const Outcome& done) { return done.milliseconds; });
            });
    };
    // The CPU is timed while nothing else of ours runs on it.
    if (timings_[0].busy() || !background_.busy(Lane::figures)) {
        time_on(Engine::cpu, Lane::figures);
    }
    if (samples_in(results.source_image().info().bounds(), results.source_image()) > samples_worth_uploading &&
        !std::ranges::contains(document.panes, Engine::opengl, &Pane::engine)) {
        timings_[1].clear();
    } else if (timings_[0].current()) {
        time_on(Engine::opengl, Lane::opengl);
    }
}

}  // namespace samplescope::app
