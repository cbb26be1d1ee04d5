#include "model/document/panes.h"

#include <algorithm>

namespace samplescope::app {
namespace {

PaneSet usual_panes(const Document& document) {
    if (document.source() == nullptr) {
        return PaneSet::color;
    }
    const SubresourceInfo info = document.source_info();
    if (info.layout.is_integer()) {
        return PaneSet::integer;
    }
    return holds_depth(info) ? PaneSet::depth : PaneSet::color;
}

bool has_pane(const Document& document, int index) {
    return index >= 0 && index < std::ssize(document.panes);
}

/// A difference pane has nothing of its own to compare.
bool can_compare(const Document& document, int index) {
    return has_pane(document, index) && document.panes[index].kind != PaneKind::difference;
}

/// The first pane from `start` on, round the circle, that can be compared and is not `taken`.
std::optional<int> next_to_compare(const Document& document, int start, int step, std::optional<int> taken) {
    const int count = static_cast<int>(document.panes.size());
    for (int tried = 0; tried < count; ++tried) {
        if (const int index = (start + (tried * step) + count) % count;
            index != taken && can_compare(document, index)) {
            return index;
        }
    }
    return std::nullopt;
}

void give_role(const Document& document, int index, int& role, int& other_role) {
    if (can_compare(document, index)) {
        other_role = other_role == index ? role : other_role;
        role = index;
    }
}

}  // namespace

std::vector<Pane> pane_set(PaneSet set) {
    using enum ResolveMode;
    switch (set) {
        case PaneSet::color: return {{.mode = average}, {.mode = karis}, {.mode = min}, {.mode = max}};
        case PaneSet::depth: return {{.mode = sample0}, {.mode = min}, {.mode = max}, {.mode = average}};
        case PaneSet::integer: return {{.mode = sample0}, {.mode = min}, {.mode = max}};
        case PaneSet::back_ends:
            return {{}, {.engine = Engine::opengl}, {.engine = Engine::driver}, {.kind = PaneKind::difference}};
        case PaneSet::kernels: return {{}, {.mode = triangle}, {.mode = b_spline}, {.mode = catmull_rom}};
    }
    return {};
}

void use_panes(Document& document, PaneSet set) {
    document.panes = pane_set(set);
    document.explained = no_surface;
    document.view.active_pane = 0;
    document.view.other_pane = 1;
}

void fit_panes_to_source(Document& document) {
    const auto is_shown = [&](PaneSet set) { return document.panes == pane_set(set); };
    if (document.panes.empty() || document.explained != no_surface ||
        std::ranges::any_of(std::array{PaneSet::color, PaneSet::depth, PaneSet::integer}, is_shown)) {
        document.panes = pane_set(usual_panes(document));
    }
}

void add_pane(Document& document) {
    const auto unused = std::ranges::find_if(all_modes(), [&](const ModeInfo& mode) {
        return mode.mode != ResolveMode::decompress && !std::ranges::contains(document.panes, Pane{.mode = mode.mode});
    });
    if (std::ssize(document.panes) < max_panes) {
        document.panes.push_back({.mode = unused->mode});
    }
}

void set_pane(Document& document, int index, const Pane& pane) {
    if (has_pane(document, index)) {
        document.panes[index] = pane;
        choose_pane_a(document, index);
    }
}

void close_pane(Document& document, int index) {
    if (has_pane(document, index)) {
        document.panes.erase(document.panes.begin() + index);
        for (int* role : {&document.view.active_pane, &document.view.other_pane}) {
            *role -= *role > index ? 1 : 0;
        }
    }
}

void choose_pane_a(Document& document, int index) {
    give_role(document, index, document.view.active_pane, document.view.other_pane);
}

void choose_pane_b(Document& document, int index) {
    give_role(document, index, document.view.other_pane, document.view.active_pane);
}

void step_pane_b(Document& document, int step) {
    View& view = document.view;
    view.other_pane =
        next_to_compare(document, view.other_pane + step, step, view.active_pane).value_or(view.other_pane);
}

void normalise_panes(Document& document) {
    if (document.find(document.explained) == nullptr) {
        document.explained = no_surface;
    }
    const auto gone = std::erase_if(document.panes, [&](const Pane& pane) {
        return (pane.kind == PaneKind::surface && document.find(pane.surface) == nullptr) ||
               (pane.kind == PaneKind::expected && document.explained == no_surface);
    });
    if (document.panes.empty() || (gone > 0 && document.panes.front().kind == PaneKind::difference)) {
        document.panes = pane_set(usual_panes(document));
    }
    for (Pane& pane : document.panes) {
        pane.diameter = std::clamp(pane.diameter, 0.0, max_diameter);
    }
    View& view = document.view;
    const int last = static_cast<int>(document.panes.size()) - 1;
    view.active_pane = next_to_compare(document, std::clamp(view.active_pane, 0, last), 1, std::nullopt).value_or(0);
    view.other_pane =
        next_to_compare(document, std::clamp(view.other_pane, 0, last), 1, view.active_pane).value_or(view.active_pane);
}

}  // namespace samplescope::app
