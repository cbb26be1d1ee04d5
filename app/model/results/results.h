// What each pane shows, worked out in the background as the document changes.
//
// A region's resolve equals the same part of a whole resolve. So a pane resolves the whole source once, and
// a drag only moves the part of it that is shown.
#pragma once

#include "model/document/calls.h"
#include "model/paint/painter.h"
#include "model/results/scores.h"
#include "model/work/background.h"

#include <samplescope/explain.h>

#include <tuple>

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
    [[nodiscard]] std::optional<Point> image_pixel(Point pane) const;
};

/// The whole subresource of `source` under a call's format and mode.
[[nodiscard]] Result<Image> resolve_whole(const Resource& source, ResolveRegion call, Engine engine,
                                          std::uint64_t memory_budget);

class Results {
public:
    Results(Background& background, std::uint64_t memory_budget)
        : background_(background), memory_budget_(memory_budget) {}

    /// Call in every frame, before anything is read.
    void update(const Document& document);

    /// The source under the call's format, as the GPU reads it.
    [[nodiscard]] const Image& source_image() const { return source_image_; }
    [[nodiscard]] const Shown& source() const { return source_; }
    /// One for each pane of the document; for a decompress, the resources afterwards.
    [[nodiscard]] const std::vector<Shown>& panes() const { return panes_; }
    /// The part of the source that the panes stand for, and where it lands.
    [[nodiscard]] const Placement& placement() const { return placement_; }
    /// The call's rect and point have no say in that: a verdict found the region, or every subresource is taken.
    [[nodiscard]] bool placement_is_fixed() const { return placement_is_fixed_; }
    /// The range that the pictures are shown in, where it is not 0 to 1.
    [[nodiscard]] const std::optional<Range>& range() const { return look_.range; }
    /// The refusal or warnings of the call that Apply would run.
    [[nodiscard]] const Result<Warnings>& call_status() const { return call_status_; }

    /// Pane A against pane B, while a pane or the layout compares them.
    [[nodiscard]] const Shown& difference() const { return difference_; }
    [[nodiscard]] const Comparison* comparison() const { return comparison_.value(); }
    /// In the source.
    [[nodiscard]] std::optional<Point> worst_pixel() const;

    struct Explained {
        Verdict verdict;  ///< On the source's subresource, where the result has a match for it.
        Image expected;
        std::vector<Verdict> others;  ///< On the other layers and planes; those that no rule explains come first.
    };
    using ExplainKey = std::tuple<Image, SharedResource>;
    [[nodiscard]] const Latest<ExplainKey, Explained>& explanation() const { return explanation_; }

    /// The supersampled picture of a built-in scene, while a pane or the scores need it.
    [[nodiscard]] const Latest<Origin, Reference>& reference() const { return reference_; }
    [[nodiscard]] const Outcome* decompressed() const { return decompressed_.value(); }

private:
    /// A multisampled surface with the view's overlay, possibly as it lies in memory.
    struct Inspected {
        Latest<Image, Image> memory;
        Latest<std::tuple<Image, Overlay>, SharedOverlay> overlay;
    };
    using WholeResolve = Latest<std::tuple<SharedResource, ResolveRegion, Engine>, Image>;
    using CompareKey = std::tuple<SharedResource, SharedResource, CompareRegion>;

    void update_source_image(const Document& document);
    void update_explanation(const Document& document);
    void update_placement(const Document& document);
    void update_reference(const Document& document);
    void update_resolves(const Document& document);
    void update_decompress(const Document& document);
    void update_difference(const Document& document);
    [[nodiscard]] Shown whole(std::string title, const Image& image) const;
    [[nodiscard]] Shown inspect(std::string title, const Image& image, const View& view, Inspected& inspected);
    [[nodiscard]] Shown resolve_pane(const Document& document, const Pane& pane, WholeResolve& resolved);
    [[nodiscard]] Shown picture_pane(const Document& document, const Pane& pane) const;

    Background& background_;
    std::uint64_t memory_budget_;

    std::tuple<Image, std::optional<Format>> source_key_;
    Image source_image_;
    Look look_;
    Placement placement_;
    bool placement_is_fixed_ = false;
    Shown source_;
    std::vector<Shown> panes_;
    Shown difference_;
    Result<Warnings> call_status_;

    Latest<Image, Range> fitted_range_;
    std::array<Inspected, 3> inspected_;
    std::array<WholeResolve, max_panes> resolves_;
    Latest<BoundDecompress, Outcome> decompressed_;
    Latest<CompareKey, Comparison> comparison_;
    Latest<CompareKey, SharedOverlay> heat_map_;
    Latest<ExplainKey, Explained> explanation_;
    Latest<Origin, Reference> reference_;
};

}  // namespace samplescope::app
