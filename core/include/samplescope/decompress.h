// ID3D11DeviceContextX::DecompressResource and its companions.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace samplescope {

/// D3D11X_DECOMPRESS_FLAG. The real numbers are not public, so these are our own.
enum class DecompressFlags : std::uint32_t {
    none = 0,
    clear = 1,         ///< Writes the clear colour into fast-cleared tiles.
    fmask = 2,         ///< Makes FMask an ordinary image. Includes `clear`.
    expand_color = 4,  ///< Gives every sample its own slot. Includes `fmask`.
    depth = 8,
    stencil = 16,
    all = 31,
};

[[nodiscard]] constexpr DecompressFlags operator|(DecompressFlags a, DecompressFlags b) {
    return static_cast<DecompressFlags>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// True where the two share a flag.
[[nodiscard]] constexpr bool has(DecompressFlags flags, DecompressFlags wanted) {
    return (static_cast<std::uint32_t>(flags) & static_cast<std::uint32_t>(wanted)) != 0;
}

/// The command line's names of the flags that are set.
[[nodiscard]] std::vector<std::string_view> flag_names(DecompressFlags flags);

/// Takes names joined by commas, spaces or `|`, in any letter case.
[[nodiscard]] Result<DecompressFlags> parse_decompress_flags(std::string_view text);

/// As either index, it asks for every subresource.
inline constexpr int all_subresources = -1;

/// The flags choose between depth and stencil, so the index of either plane stands for both.
struct DecompressRegion {
    int dst_subresource = 0;
    std::optional<Point> dst_point{};  ///< The rect's own corner by default.
    int src_subresource = 0;
    std::optional<Rect> src_rect{};  ///< The whole subresource by default.
    std::optional<Format> format{};  ///< Types a typeless resource. Bits are moved, never converted.
    DecompressFlags flags = DecompressFlags::all;

    bool operator==(const DecompressRegion&) const = default;
};

struct TouchedTiles {
    int subresource = 0;
    Rect area;                 ///< The rect grown to whole tiles, in pixels.
    std::vector<Point> tiles;  ///< Those whose state changed, in tile coordinates.
};

struct DecompressReport {
    Warnings warnings;
    std::vector<TouchedTiles> source;  ///< An entry for each source plane that changed.
    bool wrote_destination = false;    ///< Samples were copied to another place than their own.
};

/// Decompresses in place where `dst` and `src` are one object, with equal indices and no shift. Otherwise
/// only colour expansion and depth reach the destination, and the other flags update the source alone.
/// No decoded sample of the source region changes. A refused call changes nothing.
[[nodiscard]] Result<DecompressReport> decompress_resource(Backend& backend, Resource& dst, Resource& src,
                                                           const DecompressRegion& call);

/// The refusal or the warnings that `decompress_resource` would give, without doing the work.
[[nodiscard]] Result<Warnings> check_decompress(const Resource& dst, const Resource& src, const DecompressRegion& call);

/// GetResourceCompression: the flags that still have work to do anywhere in the resource.
[[nodiscard]] DecompressFlags get_resource_compression(const Resource& resource);

enum class BindSemantics : std::uint8_t {
    legacy,  ///< Binding decompresses the resource by itself.
    fast,    ///< The caller decompresses.
};

/// What a shader that knows nothing of compression reads once the resource is bound, as a plain resource.
[[nodiscard]] Result<Resource> bind_for_reading(Backend& backend, Resource& resource, BindSemantics semantics);

}  // namespace samplescope
