// The open surfaces and what is being done with them.
#pragma once

#include "model/document/settings.h"

#include <memory>
#include <string>
#include <vector>

namespace samplescope::app {

/// Never changed once made, so the pointer identifies the samples.
using SharedResource = std::shared_ptr<const Resource>;

[[nodiscard]] inline SharedResource share(Resource resource) {
    return std::make_shared<const Resource>(std::move(resource));
}

/// When each of a surface's files was last written; the earliest time for one that is missing.
using FileStamps = std::vector<std::filesystem::file_time_type>;

struct Surface {
    SurfaceId id = no_surface;
    std::string name;
    Origin origin;
    SharedResource resource;
    std::optional<FileInfo> file{};  ///< Nothing for a scene or a new destination.
    FileStamps stamps{};
    bool count_is_guess = false;  ///< The sample count awaits confirmation.
    bool edited = false;          ///< A call was applied, so the origin no longer gives these samples.

    [[nodiscard]] const ResourceDesc& desc() const { return resource->desc(); }

    bool operator==(const Surface& other) const {
        return id == other.id && resource == other.resource && origin == other.origin &&
               count_is_guess == other.count_is_guess;
    }
};

/// The part of a document that undo restores.
struct Content {
    std::vector<Surface> surfaces;
    Call call;
    std::vector<Pane> panes;
    SurfaceId explained = no_surface;  ///< Somebody else's resolve of the source.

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
};

/// True for depth, and for R32_FLOAT, as which older RenderDoc saves depth.
[[nodiscard]] bool holds_depth(const SubresourceInfo& info);

[[nodiscard]] SamplePositions positions_of(Pattern pattern, int samples);

enum class PaneSet : std::uint8_t { color, depth, integer, back_ends, kernels };

[[nodiscard]] std::vector<Pane> pane_set(PaneSet set);

/// Makes a surface the source. The rect and the view are kept where the size stays the same, and the panes
/// unless they are the usual ones for another kind of data.
void choose_source(Document& document, SurfaceId id, int subresource = 0);

/// `no_surface` chooses a blank destination.
void choose_destination(Document& document, SurfaceId id);

/// Another surface, if there is one, becomes the source in its place.
void close_surface(Document& document, SurfaceId id);

/// Shows a result beside what it should be, and their difference.
void explain_surface(Document& document, SurfaceId id);

/// Appends surfaces that have their ids. The first with samples becomes the source, and a lone single-sampled
/// one is explained. Built-in scenes that are untouched make way for the new ones.
void add_surfaces(Document& document, std::vector<Surface> surfaces);

/// Puts a surface in the place of the one with its id.
void replace_surface(Document& document, const Surface& surface);

/// Brings every id, index and number back into range. Edits and workspaces need not keep them so.
void normalise(Document& document);

}  // namespace samplescope::app
