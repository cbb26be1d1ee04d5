#pragma once

#include "resource/strip.h"

#include <functional>
#include <memory>
#include <vector>

namespace samplescope {

/// A result that a back end still holds, and writes into the plane's strips when asked.
class ResidentWrite {
public:
    explicit ResidentWrite(const Rect& area) : area_(area) {}
    ResidentWrite(const ResidentWrite&) = delete;
    ResidentWrite& operator=(const ResidentWrite&) = delete;
    virtual ~ResidentWrite() = default;

    [[nodiscard]] const Rect& area() const { return area_; }
    /// Does nothing the second time.
    virtual void deliver() = 0;

private:
    Rect area_;
};

/// The samples and metadata of one subresource. Different threads may change different strips.
class Plane {
public:
    /// Zero-filled. With metadata, every tile starts plain.
    Plane(const PlaneShape& shape, bool has_metadata, bool htile_stencil_layout);
    Plane(const Plane& other);
    Plane(Plane&&) noexcept = default;
    Plane& operator=(const Plane& other);
    Plane& operator=(Plane&&) noexcept = default;
    ~Plane() = default;

    [[nodiscard]] const PlaneShape& shape() const { return shape_; }
    [[nodiscard]] bool has_metadata() const { return has_metadata_; }
    [[nodiscard]] bool htile_stencil_layout() const { return htile_stencil_layout_; }
    /// Shared by a plane and its copies, which is how a back end finds what it has uploaded before.
    [[nodiscard]] const std::shared_ptr<const int>& lineage() const { return lineage_; }

    [[nodiscard]] const Texel& clear_value() const { return clear_value_; }
    void set_clear_value(const Texel& value) { clear_value_ = value; }

    /// Depth planes are evaluated at the positions, so the caller must encode their strips again.
    void set_positions(const SamplePositions& positions) { shape_.positions = positions; }
    /// Only between formats of one family, and between aspects only without metadata.
    void retype(Aspect aspect, const TexelLayout& layout) {
        shape_.aspect = aspect;
        shape_.layout = layout;
    }

    /// Fetches a resident result. Call it before handing strips to other threads.
    void settle() const {
        if (resident_) {
            resident_->deliver();
        }
    }

    [[nodiscard]] const Strip& strip(int index) const { return strips_[index]; }
    void set_samples(int index, StripSamples samples);
    void set_samples(int index, std::shared_ptr<const StripSamples> samples);
    void set_states(int index, TileStates states);
    /// The metadata of a strip that needs no decompression.
    [[nodiscard]] TileStates plain_states() const;

    /// Copies one decoded sample of pixels `left` to `right` of row `y`.
    void read_row(int sample, int y, int left, int right, std::byte* out) const;
    /// Copies the first `samples` decoded samples of a rect within one strip. `place(sample, y)` is where a row goes.
    void read_part(const Rect& part, int samples, const std::function<std::byte*(int, int)>& place) const;
    /// As `read_row`, without a copy where the strip is dense and has no cleared tile; else in `scratch`.
    [[nodiscard]] const std::byte* view_row(int sample, int y, int left, int right, std::byte* scratch) const;
    /// Writes `value` over those of pixels `left` to `right` that lie in cleared tiles of the strip.
    void overlay_cleared(int strip, int left, int right, const Texel& value, std::byte* out) const;

    /// Makes the strips under `area` dense and this plane's own. The caller must then write every sample of
    /// `area`, and update the metadata. Throws std::bad_alloc with nothing changed.
    void open_for_overwrite(const Rect& area) { open(area, false); }
    /// The same, but `area` keeps its decoded samples, so the caller need not write them all.
    void open_for_edit(const Rect& area) { open(area, true); }
    /// Only inside an area that was opened.
    [[nodiscard]] std::byte* writable_row(int sample, int y) const {
        return std::get<DenseStrip>(*strips_[y / tile_size].samples).writable_row(sample, y % tile_size);
    }
    void set_resident(std::shared_ptr<ResidentWrite> write) { resident_ = std::move(write); }

private:
    void open(const Rect& area, bool keeps_samples);
    [[nodiscard]] DenseStrip decoded_copy(int index, const Rect& area) const;

    PlaneShape shape_;
    bool has_metadata_;
    bool htile_stencil_layout_;
    Texel clear_value_{};
    std::shared_ptr<const int> lineage_ = std::make_shared<const int>();
    std::vector<Strip> strips_;
    std::shared_ptr<ResidentWrite> resident_;
};

}  // namespace samplescope
