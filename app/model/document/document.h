// The open surfaces and what is being done with them.
#pragma once

#include "model/document/surface.h"

#include <vector>

namespace samplescope::app {

/// The part of a document that undo restores.
struct Content {
    std::vector<Surface> surfaces;
    Call call;
    std::vector<Pane> panes;
    SurfaceId explained = no_surface;  ///< Somebody else's resolve of the source.
    int workspace = 0;  ///< Counts up with each one that is opened, so that undo brings back the file to save to.

    [[nodiscard]] const Surface* find(SurfaceId id) const;
    /// Null only while nothing is open.
    [[nodiscard]] const Surface* source() const { return find(call.source); }

    bool operator==(const Content&) const = default;
};

struct Document : Content {
    View view;

    /// The source's chosen subresource. Needs a source.
    [[nodiscard]] SubresourceInfo source_info() const { return source()->resource->info(call.src_subresource); }
    /// False where the source has no samples to resolve, and is only viewed.
    [[nodiscard]] bool shows_resolves() const {
        return call.tool == Tool::resolve && source() != nullptr && source()->desc().samples > 1;
    }
    [[nodiscard]] const Pane& active_pane() const { return panes[view.active_pane]; }
    /// The active pane, where it is on show and holds a resolve.
    [[nodiscard]] const Pane* active_resolve() const {
        return shows_resolves() && active_pane().kind == PaneKind::resolve ? &active_pane() : nullptr;
    }
    /// There is a resolve or a decompress to apply.
    [[nodiscard]] bool has_call() const {
        return active_resolve() != nullptr || (source() != nullptr && call.tool == Tool::decompress);
    }
};

/// Makes a surface the source. The rect and the view are kept where the size stays the same, and the panes
/// unless they are the usual ones for another kind of data.
void choose_source(Document& document, SurfaceId id, int subresource = 0);

/// `no_surface` chooses a blank destination.
void choose_destination(Document& document, SurfaceId id);

/// Another surface, if there is one, becomes the source in its place.
void close_surface(Document& document, SurfaceId id);

/// Shows a result beside what it should be, and their difference.
void explain_surface(Document& document, SurfaceId id);

/// Goes back to the resolves.
void stop_explaining(Document& document);

/// Appends surfaces that have their ids. The first with samples becomes the source, and a lone single-sampled
/// one is explained. Built-in scenes that are untouched make way for the new ones.
void add_surfaces(Document& document, std::vector<Surface> surfaces);

/// Puts a surface in the place of the one with its id.
void replace_surface(Document& document, const Surface& surface);

/// Brings every id, index and number back into range. Edits and workspaces need not keep them so.
void normalise(Document& document);

}  // namespace samplescope::app
