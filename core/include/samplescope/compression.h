// Making compression state, and looking at it.
#pragma once

#include <samplescope/resource.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace samplescope {

/// The same samples as a compressed render target or depth buffer, marked as modelled.
/// The no-compression flags of the description still hold.
[[nodiscard]] Result<Resource> compress(const Resource& resource, const Progress& progress = {});

/// Sets every sample of a rect, by default the whole subresource. Whole tiles of a compressed plane get a
/// fast clear, which leaves their old bytes in memory.
[[nodiscard]] Result<void> clear(Resource& resource, int subresource, const Texel& value,
                                 std::optional<Rect> rect = std::nullopt);

/// A plain resource that holds memory as it lies: stale bytes under cleared tiles, colour slots in place of
/// samples, plane equations in place of depth. Bytes that compression never wrote are zero.
[[nodiscard]] Result<Resource> as_in_memory(const Resource& resource);

/// Which metadata a subresource has. FMask exists at 2x, 4x and 8x only.
struct MetadataKinds {
    bool cmask = false;
    bool fmask = false;
    bool htile = false;
    bool htile_stencil_layout = false;

    [[nodiscard]] bool any() const { return cmask || htile; }
};

[[nodiscard]] MetadataKinds metadata_kinds(const Resource& resource, int subresource);

/// The value that cleared tiles stand for.
[[nodiscard]] Texel clear_value(const Resource& resource, int subresource);

enum class TileState : std::uint8_t {
    plain,  ///< Memory holds every sample in its own place.
    cleared,
    one_value,  ///< One colour for each pixel, or one stencil value for the tile.
    fragments,  ///< FMask maps samples to colour slots.
    planes,     ///< Depth plane equations.
};

struct TileInfo {
    TileState state = TileState::plain;
    std::uint32_t word = 0;  ///< The CMask code, or the HTile word that depth and stencil share.
    int planes = 0;
    float min_depth = 0;  ///< The bounds that the HTile word states.
    float max_depth = 1;
};

/// `tile` counts tiles, not pixels. A subresource without metadata has plain tiles with a word of 0.
[[nodiscard]] TileInfo tile_info(const Resource& resource, int subresource, Point tile);

/// The FMask word of a pixel as the GPU reads it; nothing where the subresource has no FMask.
[[nodiscard]] std::optional<std::uint32_t> fmask_word(const Resource& resource, int subresource, Point pixel);

/// How many distinct values each pixel holds, row by row.
[[nodiscard]] std::vector<std::uint8_t> fragment_counts(const Resource& resource, int subresource);

struct ByteCount {
    std::uint64_t actual = 0;  ///< Samples and metadata, as this library stores them.
    std::uint64_t plain = 0;   ///< The same without compression.
};

[[nodiscard]] ByteCount bytes_held(const Resource& resource);

/// What a resolve of `rect` reads from the source.
[[nodiscard]] ByteCount bytes_read(const Resource& resource, int subresource, const Rect& rect);

}  // namespace samplescope
