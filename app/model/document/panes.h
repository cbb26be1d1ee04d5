// Changes to the result panes, and to which of them are compared as A and B. An index of no pane is ignored.
#pragma once

#include "model/document/document.h"

namespace samplescope::app {

enum class PaneSet : std::uint8_t { color, depth, integer, back_ends, kernels };

[[nodiscard]] std::vector<Pane> pane_set(PaneSet set);

/// Shows a set in place of the panes, with its first two as A and B.
void use_panes(Document& document, PaneSet set);

/// Gives the source the usual panes for its kind of data, unless the user has chosen others.
void fit_panes_to_source(Document& document);

/// Adds the first mode that is not shown yet, if there is room.
void add_pane(Document& document);

/// The pane becomes A.
void set_pane(Document& document, int index, const Pane& pane);

/// A and B stay with their panes.
void close_pane(Document& document, int index);

/// Where the pane has the other role, A and B swap.
void choose_pane_a(Document& document, int index);
void choose_pane_b(Document& document, int index);

/// Moves B to the next pane that can be compared with A; `step` is 1 or -1.
void step_pane_b(Document& document, int step);

/// The part of `normalise` that drops panes whose surface is gone, and finds an A and a B.
void normalise_panes(Document& document);

}  // namespace samplescope::app
