// What each pane shows, worked out in the background as the document changes.
//
// A region's resolve equals the same part of a whole resolve. So a pane resolves the whole source once, and
// a drag only moves the part of it that is shown.
#pragma once

#include "model/document/calls.h"
#include "model/results/difference.h"
#include "model/results/scores.h"

#include <samplescope/explain.h>

#include <tuple>

namespace samplescope::app {

class Results {
public:
    Results(Background& background, std::uint64_t memory_budget)
        : background_(background), memory_budget_(memory_budget) {}

    /// Call in every frame, before anything is read. `on_screen` is what the source pane has painted: the
    /// resolves of another source wait for its picture, which comes sooner with every core to itself.
    void update(const Document& document, const Image& on_screen);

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

    /// Null unless a pane or the layout compares A and B.
    [[nodiscard]] const Difference* difference() const { return difference_ ? &*difference_ : nullptr; }
    /// Of that comparison, in the source.
    [[nodiscard]] std::optional<Point> worst_pixel() const {
        return difference_ ? difference_->worst_pixel() : std::nullopt;
    }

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
    bool source_is_painted_ = false;
    Look look_;
    Placement placement_;
    bool placement_is_fixed_ = false;
    Shown source_;
    std::vector<Shown> panes_;
    std::optional<Difference> difference_;
    Result<Warnings> call_status_;

    Latest<Image, Range> fitted_range_;
    std::array<Inspected, 3> inspected_;
    std::array<WholeResolve, max_panes> resolves_;
    Latest<BoundDecompress, Outcome> decompressed_;
    Latest<ExplainKey, Explained> explanation_;
    Latest<Origin, Reference> reference_;
};

}  // namespace samplescope::app
