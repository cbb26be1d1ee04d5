#pragma once

#include <samplescope/error.h>
#include <samplescope/format.h>
#include <samplescope/geometry.h>
#include <samplescope/sample_positions.h>
#include <samplescope/texel.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace samplescope {

class Plane;

inline constexpr int max_extent = 16384;
inline constexpr int max_layers = 2048;
inline constexpr std::uint64_t default_memory_budget = std::uint64_t{8} << 30;

/// D3D11_BIND_FLAG, as far as it matters here: only render targets and depth buffers compress.
enum class Bind : std::uint8_t { shader_resource, render_target, depth_stencil };

/// The three D3D11X_RESOURCE_MISC_NO_*_COMPRESSION flags.
struct NoCompression {
    bool color = false;
    bool depth = false;
    bool stencil = false;

    bool operator==(const NoCompression&) const = default;
};

struct ResourceDesc {
    Format format = Format::unknown;
    int width = 1;
    int height = 1;
    int samples = 1;
    int layers = 1;
    int mips = 1;
    Bind bind = Bind::shader_resource;
    NoCompression no_compression{};
    /// Gives a depth-only format HTile's depth-and-stencil layout, which compressed stencil always has.
    bool htile_stencil_layout = false;

    bool operator==(const ResourceDesc&) const = default;
};

/// The bytes that every sample of a valid description takes without compression.
[[nodiscard]] std::uint64_t plain_bytes(const ResourceDesc& desc);

/// Checks a description against the API's rules and our limits, allocating nothing.
[[nodiscard]] Result<void> validate(const ResourceDesc& desc, std::uint64_t memory_budget = default_memory_budget);

enum class Aspect : std::uint8_t { color, depth, stencil };

[[nodiscard]] std::string_view aspect_name(Aspect aspect);

struct SubresourceInfo {
    int mip = 0;
    int layer = 0;
    int plane = 0;
    int width = 0;
    int height = 0;
    Aspect aspect = Aspect::color;
    Format view = Format::unknown;  ///< See `default_view`.
    TexelLayout layout;             ///< Of `view`.

    [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
    [[nodiscard]] std::size_t row_bytes() const { return static_cast<std::size_t>(width) * layout.bytes; }
};

/// A 2D texture array with its samples and compression state. Depth and stencil are separate planes.
///
/// Copies are cheap and independent: they share strips of 8 rows until one is written. Any number of threads
/// may read one resource. Reads give decoded samples, as the GPU sees them. Indices and rects are
/// preconditions here; the calls of resolve.h and decompress.h check theirs.
class Resource {
public:
    /// Zero-filled, with the standard sample positions. Memory is taken as strips are written.
    [[nodiscard]] static Result<Resource> create(const ResourceDesc& desc,
                                                 std::uint64_t memory_budget = default_memory_budget);

    Resource(const Resource& other);
    Resource(Resource&& other) noexcept;
    Resource& operator=(const Resource& other);
    Resource& operator=(Resource&& other) noexcept;
    ~Resource();

    [[nodiscard]] const ResourceDesc& desc() const { return desc_; }

    [[nodiscard]] int subresource_count() const;
    /// As D3D12CalcSubresource.
    [[nodiscard]] int subresource(int mip, int layer, int plane) const;
    [[nodiscard]] SubresourceInfo info(int subresource) const;

    [[nodiscard]] const SamplePositions& positions() const;
    /// Changes no sample's value.
    void set_positions(const SamplePositions& positions);

    /// The same bits under another format of the same family. Compression state is dropped where colour
    /// turns into depth or back.
    [[nodiscard]] Result<Resource> reinterpreted(Format format) const;

    [[nodiscard]] Texel texel(int subresource, Point pixel, int sample = 0) const;

    /// Copies one sample of a rect to tightly packed rows, on the calling thread.
    void read(int subresource, int sample, const Rect& rect, std::span<std::byte> out) const;

    /// One sample of a whole row, without a copy where storage allows; otherwise it is decoded to `scratch`.
    [[nodiscard]] std::span<const std::byte> row(int subresource, int sample, int y,
                                                 std::vector<std::byte>& scratch) const;

    /// Writes one sample of a rect from tightly packed rows. The tiles that it touches become plain.
    void write(int subresource, int sample, const Rect& rect, std::span<const std::byte> texels);

    /// Replaces a whole subresource. `source` fills each row of each sample, called from several threads.
    void fill(int subresource, const std::function<void(int sample, int y, std::span<std::byte> row)>& source);

    /// Replaces a whole subresource by a view of tightly packed samples, one image after another, which
    /// must stay as they are while `owner` lives. Writes go to copies.
    void borrow(int subresource, std::span<const std::byte> samples, const std::shared_ptr<const void>& owner);

    /// True where the compression state was computed from samples instead of arising from clears and draws.
    [[nodiscard]] bool modelled() const { return modelled_; }
    void set_modelled(bool modelled) { modelled_ = modelled; }

    /// The library's own way in: `Plane` is not public.
    [[nodiscard]] const Plane& plane(int subresource) const;
    [[nodiscard]] Plane& plane(int subresource);

private:
    explicit Resource(const ResourceDesc& desc);

    ResourceDesc desc_;
    bool modelled_ = false;
    std::vector<Plane> planes_;
};

}  // namespace samplescope
