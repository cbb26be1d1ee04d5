// ID3D12GraphicsCommandList1::ResolveSubresourceRegion.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/resolve_mode.h>
#include <samplescope/resource.h>

#include <optional>
#include <vector>

namespace samplescope {

inline constexpr double default_diameter = 2;
inline constexpr double max_diameter = 6;

struct ResolveRegion {
    int dst_subresource = 0;
    Point dst_point{};
    int src_subresource = 0;
    std::optional<Rect> src_rect{};  ///< The whole subresource by default.
    std::optional<Format> format{};  ///< The source's own by default; for depth and stencil, the plane's view.
    ResolveMode mode = ResolveMode::average;
    double diameter = default_diameter;  ///< Of a kernel, in pixels.
    /// Refuses what the documentation forbids but the runtime lets through, instead of warning.
    bool strict = false;
    /// What SetSamplePositions holds. Resolving depth under other positions than its own gives a warning.
    std::optional<SamplePositions> positions{};

    bool operator==(const ResolveRegion&) const = default;
};

/// Reduces the samples of a source rect to one value per destination pixel, or for DECOMPRESS copies them
/// all. Compressed sources are read as they are. `dst` and `src` may be one object.
/// A refused call leaves `dst` untouched and names the rule that it broke.
[[nodiscard]] Result<Warnings> resolve_subresource_region(Backend& backend, Resource& dst, const Resource& src,
                                                          const ResolveRegion& call);

/// What `resolve_subresource_region` would answer, without doing the work.
[[nodiscard]] Result<Warnings> check_resolve(const Resource& dst, const Resource& src, const ResolveRegion& call);

/// A zero-filled destination in the call's colour format or else the source's, just large enough for the call's region
/// at its point and with the sample count that its mode needs. It has one layer and one mip, so the source's plane
/// number is the subresource to write. Gives the call's own refusal where its source side is wrong.
[[nodiscard]] Result<Resource> make_destination(const Resource& src, const ResolveRegion& call,
                                                std::uint64_t memory_budget = default_memory_budget);

/// The share that one sample has in a resolved pixel.
struct SampleWeight {
    Point pixel;
    int sample = 0;
    double weight = 0;
};

/// The samples behind the result for one source pixel. MIN and MAX name the winner of the first channel.
/// Empty where the call is illegal or is DECOMPRESS.
[[nodiscard]] std::vector<SampleWeight> sample_weights(const Resource& src, const ResolveRegion& call, Point pixel);

}  // namespace samplescope
