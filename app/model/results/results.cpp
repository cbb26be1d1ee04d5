#include "model/results/results.h"

#include "model/results/whole_resolve.h"
#include "model/work/engines.h"

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app {
namespace {

std::string resolve_title(const Pane& pane) {
    if (pane.engine == Engine::driver) {
        return "Driver";
    }
    const ModeInfo& mode = *find_mode(pane.mode);
    const std::string diameter = mode.kind == ModeKind::kernel ? fmt::format(" {:.3g} px", pane.diameter) : "";
    return fmt::format("{}{}, {}", mode.label, diameter, engine_name(pane.engine));
}

Placement placement_of(const Verdict& verdict) {
    return {verdict.rect, verdict.at, verdict.flipped};
}

}  // namespace

void Results::update(const Document& document, const Image& on_screen) {
    panes_.clear();
    call_status_ = {};
    if (document.source() == nullptr) {
        source_ = {};
        source_image_ = {};
        source_key_ = {};
    } else {
        update_source_image(document);
        const bool decompress = document.call.tool == Tool::decompress;
        source_ = inspect(decompress ? "Before" : "Source", source_image_, document.view, inspected_[0]);
        source_is_painted_ = !source_.layer.image || source_.layer.image == on_screen;
    }
    update_explanation(document);
    if (const Explained* explained = explanation_.current_value()) {
        for (const Rect& tile : explained->verdict.stale_tiles) {
            const Point pixel = explained->verdict.source_pixel(tile.corner());
            source_.marked_tiles.push_back({pixel.x / tile_size, pixel.y / tile_size});
        }
    }
    update_placement(document);
    update_reference(document);
    update_resolves(document);
    update_decompress(document);
    update_difference(document);
}

void Results::update_source_image(const Document& document) {
    const std::tuple key{Image{document.source()->resource, document.call.src_subresource}, document.call.format};
    if (key != source_key_) {
        source_key_ = key;
        source_image_ = std::apply(viewed_as, key);
    }
    look_ = document.view.look;
    if (look_.range || !holds_depth(source_image_.info())) {
        fitted_range_.clear();
        return;
    }
    fitted_range_.update(background_, Lane::resolves, source_image_, [image = source_image_](const Progress&) {
        return Result<Range>(statistics(*image.resource, image.subresource, image.info().bounds()).fit());
    });
    if (const Range* range = fitted_range_.value()) {
        look_.range = *range;
    }
}

Shown Results::whole(std::string title, const Image& image) const {
    Shown shown{.title = std::move(title), .bounds = source_image_.info().bounds()};
    if (image) {
        shown.bounds = shown.part = image.info().bounds();
        shown.layer = {.image = image, .look = look_};
    }
    return shown;
}

Shown Results::inspect(std::string title, const Image& image, const View& view, Inspected& inspected) {
    Shown shown = whole(std::move(title), image);
    if (view.in_memory) {
        inspected.memory.update(background_, Lane::resolves, image, [image](const Progress&) {
            return as_in_memory(*image.resource).transform([&](Resource memory) {
                return Image{share(std::move(memory)), image.subresource};
            });
        });
        const Image* memory = inspected.memory.value();
        shown.layer.image = memory != nullptr ? *memory : Image{};
        shown.depend_on(inspected.memory);
    } else {
        inspected.memory.clear();
    }
    if (view.overlay != Overlay::none) {
        inspected.overlay.update(background_, Lane::resolves, {image, view.overlay},
                                 [image, kind = view.overlay](const Progress&) { return make_overlay(image, kind); });
        const SharedOverlay* overlay = inspected.overlay.value();
        shown.layer.overlay = overlay != nullptr ? *overlay : nullptr;
        shown.depend_on(inspected.overlay);
    } else {
        inspected.overlay.clear();
    }
    if (shown.layer.image && view.sample && *view.sample < shown.layer.image.samples()) {
        shown.layer.sample = view.sample;
    }
    return shown;
}

void Results::update_explanation(const Document& document) {
    const Surface* result = document.find(document.explained);
    if (result == nullptr || !document.shows_resolves()) {
        explanation_.clear();
        return;
    }
    const auto work = [source = source_image_, result = result->resource](const Progress& progress) {
        return explain(*source.resource, *result, progress).transform([&](const Explanation& explanation) {
            std::vector<Verdict> others = explanation.verdicts;
            std::ranges::stable_sort(others, {}, &Verdict::explained);
            auto own = std::ranges::find(others, source.subresource, &Verdict::src_subresource);
            own = own != others.end() ? own : others.begin();
            const Verdict verdict = *own;
            others.erase(own);
            return Explained{verdict,
                             {share(reference_picture(*source.resource, *result, verdict)), verdict.result_subresource},
                             std::move(others)};
        });
    };
    explanation_.update(background_, Lane::verdicts, {source_image_, result->resource}, work);
}

void Results::update_placement(const Document& document) {
    const Call& call = document.call;
    const bool only_explains = document.explained != no_surface && document.shows_resolves() &&
                               std::ranges::none_of(document.panes, [](const Pane& pane) {
                                   return pane.kind == PaneKind::resolve || pane.kind == PaneKind::reference;
                               });
    placement_is_fixed_ = only_explains || (call.tool == Tool::decompress && call.every_subresource);
    if (!placement_is_fixed_) {
        placement_ = {call.rect, call.at()};
    } else if (const Explained* explained = explanation_.current_value()) {
        placement_ = placement_of(explained->verdict);
    } else {
        placement_ = {source_.bounds};
    }
}

void Results::update_reference(const Document& document) {
    if (!document.shows_resolves() ||
        (!document.view.scores && !std::ranges::contains(document.panes, PaneKind::reference, &Pane::kind))) {
        reference_.clear();
        return;
    }
    Origin origin = document.source()->origin;
    origin.format = source_image_.info().view;
    origin.samples.reset();
    origin.pattern.reset();
    reference_.update(background_, Lane::verdicts, origin,
                      [origin](const Progress& progress) { return make_reference(origin, progress); });
}

void Results::update_resolves(const Document& document) {
    const std::size_t count = document.shows_resolves() ? document.panes.size() : 0;
    for (std::size_t i = 0; i < resolves_.size(); ++i) {
        if (i < count && document.panes[i].kind == PaneKind::resolve) {
            panes_.push_back(resolve_pane(document, document.panes[i], resolves_[i]));
            continue;
        }
        resolves_[i].clear();
        if (i < count) {
            panes_.push_back(picture_pane(document, document.panes[i]));
        }
    }
    if (count > 0) {
        call_status_ = panes_[document.view.active_pane].status;
    }
}

Shown Results::resolve_pane(const Document& document, const Pane& pane, WholeResolve& resolved) {
    const Call& call = document.call;
    const BoundResolve bound = bind_resolve(document, pane);
    Shown shown{.title = resolve_title(pane),
                .bounds = {0, 0, bound.blank.width, bound.blank.height},
                .layer = {.look = look_},
                .part = call.rect,
                .shift = {call.at().x - call.rect.left, call.at().y - call.rect.top},
                .placement = {call.rect, call.at()},
                .is_region = true,
                .status = check(bound, memory_budget_)};
    if (bound.dst) {
        shown.backdrop = {.image = {bound.dst, bound.region.dst_subresource}, .look = look_};
        shown.bounds = shown.backdrop.image.info().bounds();
    }
    const ResolveRegion whole_call{.src_subresource = call.src_subresource,
                                   .format = call.format,
                                   .mode = bound.region.mode,
                                   .diameter = bound.region.diameter};
    if (source_is_painted_) {
        resolved.update(background_, pane.engine == Engine::cpu ? Lane::resolves : Lane::opengl,
                        {bound.src, whole_call, pane.engine},
                        [src = bound.src, whole_call, engine = pane.engine, budget = memory_budget_](
                            const Progress& p) { return resolve_whole(*src, whole_call, engine, budget, p); });
        shown.depend_on(resolved);
    } else {
        shown.busy = true;
    }
    if (const Image* image = resolved.value()) {
        shown.layer.image = *image;
    }
    return shown;
}

Shown Results::picture_pane(const Document& document, const Pane& pane) const {
    const Explained* explained = explanation_.current_value();
    Shown shown;
    if (pane.kind == PaneKind::surface) {
        const Surface& surface = *document.find(pane.surface);
        const int subresource = std::min(document.call.src_subresource, surface.resource->subresource_count() - 1);
        explained = surface.id == document.explained ? explained : nullptr;
        shown = whole(surface.name, {surface.resource, explained ? explained->expected.subresource : subresource});
        shown.placement = placement_;
    } else if (pane.kind == PaneKind::expected) {
        shown = whole("Expected", explained != nullptr ? explained->expected : Image{});
        shown.depend_on(explanation_);
    } else if (pane.kind == PaneKind::reference) {
        shown = whole("Reference", reference_.value() != nullptr ? reference_.value()->ideal : Image{});
        // It stands in for the call's region, so that it lines up with the resolves.
        shown.part = document.call.rect;
        shown.placement = {document.call.rect, document.call.at()};
        shown.shift = shown.placement.to_pane({});
        shown.is_region = true;
        shown.depend_on(reference_);
        return shown;
    }
    if (explained != nullptr) {
        shown.placement = placement_of(explained->verdict);
    }
    return shown;
}

void Results::update_decompress(const Document& document) {
    if (document.source() == nullptr || document.call.tool != Tool::decompress) {
        decompressed_.clear();
        inspected_[1] = {};
        inspected_[2] = {};
        return;
    }
    const Call& call = document.call;
    const BoundDecompress bound = bind_decompress(document);
    call_status_ = check(bound, memory_budget_);
    decompressed_.update(background_, Lane::resolves, bound,
                         [bound, budget = memory_budget_](const Progress&) { return run(bound, budget); });
    const Outcome* outcome = decompressed_.value();
    if (outcome != nullptr && decompressed_.key().src != bound.src) {
        outcome = nullptr;
    }
    const bool apart = bound.dst != bound.src;
    Shown after = inspect(apart ? "Source after" : "After", {outcome ? outcome->src : bound.src, call.src_subresource},
                          document.view, inspected_[1]);
    if (outcome != nullptr) {
        const auto touched = std::ranges::find(outcome->touched, call.src_subresource, &TouchedTiles::subresource);
        if (touched != outcome->touched.end()) {
            after.marked_tiles = touched->tiles;
        }
    }
    if (!call_status_) {
        after.status = call_status_;
    }
    after.depend_on(decompressed_);
    panes_.push_back(std::move(after));
    if (apart) {
        const SharedResource& dst = outcome != nullptr ? outcome->dst : bound.dst;
        const int index = call.every_subresource ? call.src_subresource : bound.region.dst_subresource;
        Shown shown = dst ? inspect("Destination after", {dst, std::min(index, dst->subresource_count() - 1)},
                                    document.view, inspected_[2])
                          : whole("Destination after", {});
        shown.placement = placement_;
        panes_.push_back(std::move(shown));
    }
}

void Results::update_difference(const Document& document) {
    const View& view = document.view;
    if (!document.shows_resolves() ||
        (view.layout == Layout::grid && !std::ranges::contains(document.panes, PaneKind::difference, &Pane::kind))) {
        difference_.reset();
        return;
    }
    if (!difference_) {
        difference_.emplace();
    }
    difference_->update(background_, panes_[view.active_pane], panes_[view.other_pane]);
    for (std::size_t i = 0; i < panes_.size(); ++i) {
        if (document.panes[i].kind == PaneKind::difference) {
            panes_[i] = difference_->shown();
        }
    }
}

}  // namespace samplescope::app
