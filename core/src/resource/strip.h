// The storage of 8 rows of one plane. Strips are shared between copies of a resource until written.
#pragma once

#include <samplescope/resource.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <variant>
#include <vector>

namespace samplescope {

template <class T>
[[nodiscard]] constexpr T round_up(T value, T step) {
    return (value + step - 1) / step * step;
}

inline constexpr std::size_t cache_line = 64;
inline constexpr int tile_pixels = tile_size * tile_size;

/// Uninitialised memory that starts on a cache line.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::size_t size)
        : data_(static_cast<std::byte*>(::operator new(size, std::align_val_t{cache_line}))), size_(size) {}

    [[nodiscard]] std::byte* data() const { return data_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Free {
        void operator()(std::byte* data) const { ::operator delete(data, std::align_val_t{cache_line}); }
    };
    std::unique_ptr<std::byte, Free> data_;
    std::size_t size_ = 0;
};

/// What every strip of a plane has in common.
struct PlaneShape {
    int width = 0;
    int height = 0;
    int samples = 1;
    Aspect aspect = Aspect::color;
    TexelLayout layout;
    SamplePositions positions;

    [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
    [[nodiscard]] int strip_count() const { return tiles_over(height); }
    [[nodiscard]] int tiles_across() const { return tiles_over(width); }
    [[nodiscard]] Rect strip_rect(int strip) const {
        return {0, strip * tile_size, width, std::min(height, (strip + 1) * tile_size)};
    }
    [[nodiscard]] int rows_of(int strip) const { return strip_rect(strip).height(); }
    [[nodiscard]] Rect tile_rect(int strip, int tile) const {
        return strip_rect(strip).intersection({tile * tile_size, 0, (tile + 1) * tile_size, height});
    }
    [[nodiscard]] std::size_t bytes_of(int pixels) const { return static_cast<std::size_t>(pixels) * layout.bytes; }
    /// Rows that we allocate hold whole tiles and whole 16-byte loads.
    [[nodiscard]] std::size_t pitch() const { return round_up<std::size_t>(bytes_of(round_up(width, tile_size)), 16); }
    [[nodiscard]] bool has_fmask() const { return aspect == Aspect::color && samples > 1 && samples < max_samples; }
};

/// An image for each sample, in memory of its own or borrowed.
struct DenseStrip {
    Bytes storage;
    std::shared_ptr<const void> lender;
    const std::byte* first = nullptr;
    std::size_t pitch = 0;
    std::size_t sample_stride = 0;

    /// Uninitialised.
    [[nodiscard]] static DenseStrip allocate(const PlaneShape& shape);

    /// `y` counts from the top of the strip.
    [[nodiscard]] const std::byte* row(int sample, int y) const {
        return first + (sample * sample_stride) + (y * pitch);
    }
    /// Only for a strip that owns its memory.
    [[nodiscard]] std::byte* writable_row(int sample, int y) const {
        return storage.data() + (sample * sample_stride) + (y * pitch);
    }
};

/// A bit for each of 32 pixels that keeps all of its samples, and how many such pixels come before them in
/// the strip. For colour, these are the pixels whose FMask word is not 0.
struct MarkGroup {
    static constexpr int pixels = 32;
    std::uint32_t bits = 0;
    std::uint32_t before = 0;
};

/// The image of sample 0, then the marks, then for each sample the marked pixels in raster order. A resolve
/// reduces those runs like any dense row. Shaders read the same bytes.
struct PackedStrip {
    Bytes storage;
    std::size_t pitch = 0;
    std::size_t groups_per_row = 0;
    std::size_t marks_offset = 0;
    std::size_t edges_offset = 0;
    std::size_t edge_stride = 0;
    std::size_t columns_offset = 0;

    /// One more than the pixels need, so that a row's end has a count too.
    [[nodiscard]] static std::size_t groups_for(int width) {
        return ((width + MarkGroup::pixels - 1) / MarkGroup::pixels) + 1;
    }

    /// The bytes of `count` marked pixels, or of enough more to fill the widest vector. That many may be read
    /// from any marked pixel on.
    [[nodiscard]] static std::size_t padded_run(std::size_t count, std::size_t texel_bytes) {
        return std::max(count * texel_bytes, texel_bytes == 12 ? 72 : cache_line);
    }

    [[nodiscard]] const std::byte* row(int y) const { return storage.data() + (y * pitch); }
    [[nodiscard]] const MarkGroup* marks(int y) const {
        return reinterpret_cast<const MarkGroup*>(storage.data() + marks_offset) + (y * groups_per_row);
    }
    /// The x of each marked pixel, which spares the CPU a mispredicted search through the marks.
    [[nodiscard]] const std::uint16_t* columns() const {
        return reinterpret_cast<const std::uint16_t*>(storage.data() + columns_offset);
    }
    [[nodiscard]] const std::byte* edges(int sample) const {
        return storage.data() + edges_offset + (sample * edge_stride);
    }
};

/// A word for each tile, `offset << plane_count_bits | planes`, then the tiles' payloads at those word
/// offsets. With no planes, a payload is the tile's samples. Shaders read the same words.
struct DepthStrip {
    static constexpr int plane_count_bits = 5;
    std::vector<std::uint32_t> words;

    [[nodiscard]] int plane_count(int tile) const {
        return static_cast<int>(words[tile] & ((1U << plane_count_bits) - 1));
    }
    [[nodiscard]] const std::uint32_t* payload(int tile) const { return &words[words[tile] >> plane_count_bits]; }
};

using StripSamples = std::variant<DenseStrip, PackedStrip, DepthStrip>;

/// The metadata of a strip's tiles. It is read before the samples, so a cleared tile can keep stale ones.
struct TileStates {
    /// CMask code, ZMask or SMem, by aspect. In all three, 0 means cleared.
    std::vector<std::uint8_t> codes;
    /// Depth: the bits of each HTile word that state the tile's bounds.
    std::vector<std::uint32_t> depth_bounds;
    /// Colour with FMask: a bit for each pixel, in row order, whose word is the identity. The other pixels'
    /// words follow from their samples, with slots numbered in order of first use.
    std::vector<std::uint64_t> expanded;

    [[nodiscard]] bool cleared(int tile) const { return codes[tile] == 0; }
    /// True where none of the tile's `pixels` has colour expansion left to do.
    [[nodiscard]] bool is_expanded(int tile, std::uint64_t pixels) const {
        return expanded.empty() || (!cleared(tile) && (pixels & ~expanded[tile]) == 0);
    }

    bool operator==(const TileStates&) const = default;
};

struct PixelRun {
    int left = 0;
    int right = 0;
};

struct Strip {
    std::shared_ptr<const StripSamples> samples;
    /// Counts writes in place, so that an uploaded copy knows when it is out of date.
    std::uint64_t revision = 0;
    /// Null in a plane without metadata.
    std::shared_ptr<const TileStates> states;
    /// The runs of cleared tiles, left to right: what resolves need of `states`. Null where there is none.
    std::shared_ptr<const std::vector<PixelRun>> cleared;
};

[[nodiscard]] std::size_t stored_bytes(const PlaneShape& shape, const StripSamples& samples, int rows);

/// Copies one sample of pixels `left` to `right` of a strip's row, stale or not.
void read_stored(const PlaneShape& shape, const StripSamples& samples, int sample, int y, int left, int right,
                 std::byte* out);

/// The stored samples, stale or not, in memory of their own.
[[nodiscard]] DenseStrip unpack(const PlaneShape& shape, const StripSamples& samples, int rows);

void fill_texels(std::byte* out, int count, const Texel& texel, int texel_bytes);

/// Sets every sample of `area`, which is in the plane's coordinates and lies within the strip.
void fill_area(const PlaneShape& shape, const DenseStrip& samples, const Rect& area, const Texel& texel);

/// The value of every sample of such an area, where they are all equal.
[[nodiscard]] std::optional<Texel> uniform_value(const PlaneShape& shape, const DenseStrip& samples, const Rect& area);

}  // namespace samplescope
