#include "model/document/document.h"

#include "model/document/panes.h"

#include <algorithm>
#include <iterator>

namespace samplescope::app {
namespace {

// The margin makes the first drag of the destination point a legal one.
Rect inset(const Rect& bounds) {
    const int margin = std::min(bounds.width(), bounds.height()) / 12;
    return {margin, margin, bounds.right - margin, bounds.bottom - margin};
}

void fit_call_to_source(Document& document, const std::optional<SubresourceInfo>& before) {
    const SubresourceInfo now = document.source_info();
    if (!before || before->bounds() != now.bounds()) {
        document.call.rect = document.source()->desc().samples > 1 ? inset(now.bounds()) : now.bounds();
        document.call.point.reset();
        document.call.blank_size.reset();
        document.view.camera.reset();
        document.view.picked.reset();
    }
    if (!before || before->view != now.view) {
        document.call.format.reset();
        document.call.blank_format.reset();
        document.view.look.range.reset();
    }
}

std::optional<SubresourceInfo> source_info_if_any(const Document& document) {
    return document.source() != nullptr ? std::optional(document.source_info()) : std::nullopt;
}

int clamp_subresource(int index, const Surface* surface) {
    return surface != nullptr ? std::clamp(index, 0, surface->resource->subresource_count() - 1) : 0;
}

void match_destination_plane(Document& document) {
    if (const Surface* destination = document.find(document.call.destination)) {
        const int plane = std::min(document.source_info().plane, format_info(destination->desc().format).planes() - 1);
        const SubresourceInfo target = destination->resource->info(document.call.dst_subresource);
        document.call.dst_subresource = destination->resource->subresource(target.mip, target.layer, plane);
    }
}

void normalise_view(View& view, const Document& document) {
    view.wipe = std::clamp(view.wipe, 0.0F, 1.0F);
    view.look.exposure = std::clamp(view.look.exposure, -max_exposure, max_exposure);
    if (view.look.range && view.look.range->low == view.look.range->high) {
        view.look.range.reset();
    }
    if (view.camera) {
        constexpr double reach = 2.0 * max_extent;
        view.camera = Camera{std::clamp(view.camera->x, -reach, reach), std::clamp(view.camera->y, -reach, reach),
                             std::clamp(view.camera->zoom, min_zoom, max_zoom)};
    }
    const Surface* source = document.source();
    if (view.sample && (source == nullptr || *view.sample < 0 || *view.sample >= source->desc().samples)) {
        view.sample.reset();
    }
    if (view.picked && (source == nullptr || !document.source_info().bounds().contains(*view.picked))) {
        view.picked.reset();
    }
}

}  // namespace

const Surface* Content::find(SurfaceId id) const {
    const auto found = std::ranges::find(surfaces, id, &Surface::id);
    return found != surfaces.end() ? &*found : nullptr;
}

void choose_source(Document& document, SurfaceId id, int subresource) {
    if (document.find(id) == nullptr) {
        return;
    }
    const std::optional<SubresourceInfo> before = source_info_if_any(document);
    const bool same_surface = document.call.source == id;
    document.call.source = id;
    document.call.src_subresource = clamp_subresource(subresource, document.source());
    fit_call_to_source(document, before);
    match_destination_plane(document);
    if (!same_surface || document.explained == no_surface) {
        stop_explaining(document);
    }
}

void choose_destination(Document& document, SurfaceId id) {
    document.call.destination = id;
    document.call.dst_subresource = 0;
    document.call.in_place = document.call.in_place && document.call.tool == Tool::resolve;
    match_destination_plane(document);
    if (id != no_surface && id == document.explained) {
        stop_explaining(document);
    }
}

void close_surface(Document& document, SurfaceId id) {
    const auto other = std::ranges::find_if(document.surfaces, [&](const Surface& s) { return s.id != id; });
    if (id == document.call.source && other != document.surfaces.end()) {
        choose_source(document, other->id);
    }
    std::erase_if(document.surfaces, [&](const Surface& surface) { return surface.id == id; });
}

void explain_surface(Document& document, SurfaceId id) {
    document.explained = id;
    document.call.tool = Tool::resolve;
    document.panes = {
        {.kind = PaneKind::surface, .surface = id}, {.kind = PaneKind::expected}, {.kind = PaneKind::difference}};
    document.view.active_pane = 0;
    document.view.other_pane = 1;
    document.view.layout = Layout::grid;
}

void stop_explaining(Document& document) {
    fit_panes_to_source(document);
    document.explained = no_surface;
}

void add_surfaces(Document& document, std::vector<Surface> surfaces) {
    if (surfaces.empty()) {
        return;
    }
    const auto has_samples = [](const Surface& surface) { return surface.desc().samples > 1; };
    const auto with_samples = std::ranges::find_if(surfaces, has_samples);
    const bool one_result = std::ranges::count(surfaces, false, has_samples) == 1;
    const Surface& result = one_result ? *std::ranges::find(surfaces, false, has_samples) : surfaces.front();
    const SurfaceId result_id = one_result ? result.id : no_surface;
    const SurfaceId first_new = surfaces.front().id;

    SurfaceId source = with_samples != surfaces.end() ? with_samples->id : first_new;
    const Surface* old = document.source();
    if (with_samples == surfaces.end() && one_result && old != nullptr && has_samples(*old) &&
        (old->file || document.source_info().bounds() == result.resource->info(0).bounds())) {
        source = old->id;
    }

    std::ranges::move(surfaces, std::back_inserter(document.surfaces));
    if (source >= first_new) {
        choose_source(document, source);
        // A scene's stars are no bugs, and marks would only hide the picture.
        document.view.look.mark_anomalies = document.source()->file.has_value();
        std::erase_if(document.surfaces,
                      [&](const Surface& s) { return s.id < first_new && !s.origin.scene.empty() && !s.edited; });
    }
    if (result_id != no_surface && result_id != source) {
        explain_surface(document, result_id);
    }
}

void replace_surface(Document& document, const Surface& surface) {
    const auto found = std::ranges::find(document.surfaces, surface.id, &Surface::id);
    if (found == document.surfaces.end()) {
        return;
    }
    const std::optional<SubresourceInfo> before = source_info_if_any(document);
    *found = surface;
    if (surface.id == document.call.source) {
        document.call.src_subresource = clamp_subresource(document.call.src_subresource, &surface);
        fit_call_to_source(document, before);
    }
}

void normalise(Document& document) {
    Call& call = document.call;
    if (document.find(call.destination) == nullptr) {
        call.destination = no_surface;
    }
    call.dst_subresource = clamp_subresource(call.dst_subresource, document.find(call.destination));
    if (document.source() == nullptr && !document.surfaces.empty()) {
        choose_source(document, document.surfaces.front().id);
    }
    call.src_subresource = clamp_subresource(call.src_subresource, document.source());

    // Illegal places stay illegal, but sums of them cannot overflow.
    constexpr int reach = 1 << 20;
    for (int* edge : {&call.rect.left, &call.rect.top, &call.rect.right, &call.rect.bottom}) {
        *edge = std::clamp(*edge, -reach, reach);
    }
    if (call.point) {
        call.point = Point{std::clamp(call.point->x, -reach, reach), std::clamp(call.point->y, -reach, reach)};
    }
    normalise_panes(document);
    normalise_view(document.view, document);
}

}  // namespace samplescope::app
