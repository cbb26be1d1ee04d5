#include "io/surface/strip_bytes.h"

#include "io/bytes/errors.h"

#include <algorithm>

namespace samplescope {
namespace {

using Count = std::uint32_t;

/// XORs every later sample's image with the first, which leaves zeros wherever they agree. It is its own inverse.
void toggle_differences(std::span<std::byte> samples, int count) {
    const std::size_t image_bytes = samples.size() / count;
    const std::byte* const first = samples.data();
    for (int sample = 1; sample < count; ++sample) {
        std::byte* const image = samples.data() + (sample * image_bytes);
        for (std::size_t i = 0; i < image_bytes; ++i) {
            image[i] ^= first[i];
        }
    }
}

template <class Item>
void append_list(std::vector<std::byte>& out, const std::vector<Item>& items) {
    const auto count = static_cast<Count>(items.size());
    const auto append = [&](std::span<const std::byte> bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); };
    append(std::as_bytes(std::span(&count, 1)));
    append(std::as_bytes(std::span(items)));
}

/// Moves the front of `in` to `out`; false where it is too short.
bool take(std::span<const std::byte>& in, std::span<std::byte> out) {
    if (in.size() < out.size()) {
        return false;
    }
    std::ranges::copy(in.first(out.size()), out.begin());
    in = in.subspan(out.size());
    return true;
}

template <class Item>
bool take_list(std::span<const std::byte>& in, std::vector<Item>& items) {
    Count count = 0;
    if (!take(in, std::as_writable_bytes(std::span(&count, 1))) || count > in.size() / sizeof(Item)) {
        return false;
    }
    items.resize(count);
    return take(in, std::as_writable_bytes(std::span(items)));
}

bool take_metadata(std::span<const std::byte> in, StripRecord& record) {
    std::vector<std::uint8_t> plane_counts;
    std::vector<DepthPlane> planes;
    if (!take_list(in, record.states.codes) || !take_list(in, record.states.depth_bounds) ||
        !take_list(in, record.states.expanded) || !take_list(in, plane_counts) || !take_list(in, planes)) {
        return false;
    }
    std::span rest(planes);
    for (const std::size_t count : plane_counts) {
        if (count > rest.size()) {
            return false;
        }
        record.planes.emplace_back(rest.data(), rest.data() + count);
        rest = rest.subspan(count);
    }
    return in.empty() && rest.empty();
}

}  // namespace

std::vector<std::byte> encode_strip(const PlaneShape& shape, StripRecord record) {
    std::vector<std::uint8_t> plane_counts;
    std::vector<DepthPlane> planes;
    for (const std::vector<DepthPlane>& tile : record.planes) {
        plane_counts.push_back(static_cast<std::uint8_t>(tile.size()));
        planes.insert(planes.end(), tile.begin(), tile.end());
    }
    std::vector<std::byte> bytes = std::move(record.samples);
    toggle_differences(bytes, shape.samples);
    append_list(bytes, record.states.codes);
    append_list(bytes, record.states.depth_bounds);
    append_list(bytes, record.states.expanded);
    append_list(bytes, plane_counts);
    append_list(bytes, planes);
    return bytes;
}

Result<StripRecord> decode_strip(const PlaneShape& shape, int strip, std::vector<std::byte> bytes) {
    const std::size_t sample_bytes = shape.bytes_of(shape.width) * shape.strip_rect(strip).height() * shape.samples;
    StripRecord record;
    if (bytes.size() < sample_bytes || !take_metadata(std::span(bytes).subspan(sample_bytes), record)) {
        return damaged("a strip does not have the size that its contents need");
    }
    bytes.resize(sample_bytes);
    toggle_differences(bytes, shape.samples);
    record.samples = std::move(bytes);
    return record;
}

std::size_t max_encoded_strip_bytes(const PlaneShape& shape) {
    constexpr std::size_t tile_metadata = 1 + 4 + 8 + 1 + (max_depth_planes * sizeof(DepthPlane));
    return (shape.bytes_of(shape.width) * tile_size * shape.samples) + (shape.tiles_across() * tile_metadata) +
           (5 * sizeof(Count));
}

}  // namespace samplescope
