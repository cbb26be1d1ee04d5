#include "resource/plane.h"

#include "resource/compression/tile_codes.h"
#include "resource/for_each.h"

#include <atomic>
#include <cstring>

namespace samplescope {
namespace {

std::shared_ptr<const StripSamples> zero_strip(const PlaneShape& shape) {
    // Every row of every sample is the same row of zeros.
    DenseStrip strip;
    auto zeros = std::make_shared<const std::vector<std::byte>>(shape.pitch());
    strip.first = zeros->data();
    strip.lender = std::move(zeros);
    return std::make_shared<const StripSamples>(std::move(strip));
}

bool is_writable(const Strip& strip) {
    const auto* dense = std::get_if<DenseStrip>(strip.samples.get());
    return dense != nullptr && dense->storage.data() != nullptr && strip.samples.use_count() == 1;
}

}  // namespace

Plane::Plane(const PlaneShape& shape, bool has_metadata, bool htile_stencil_layout)
    : shape_(shape),
      has_metadata_(has_metadata),
      htile_stencil_layout_(htile_stencil_layout),
      strips_(shape.strip_count(),
              {.samples = zero_strip(shape),
               .states = has_metadata ? std::make_shared<const TileStates>(plain_states()) : nullptr}) {}

Plane::Plane(const Plane& other)
    : shape_(other.shape_),
      has_metadata_(other.has_metadata_),
      htile_stencil_layout_(other.htile_stencil_layout_),
      clear_value_(other.clear_value_),
      lineage_(other.lineage_),
      strips_(other.strips_) {
    other.settle();
}

Plane& Plane::operator=(const Plane& other) {
    *this = Plane(other);
    return *this;
}

TileStates Plane::plain_states() const {
    const int tiles = shape_.tiles_across();
    TileStates states;
    states.codes.assign(tiles, plain_code(shape_));
    states.depth_bounds.assign(shape_.aspect == Aspect::depth ? tiles : 0, encode_bounds({}, htile_stencil_layout_));
    states.expanded.assign(shape_.has_fmask() ? tiles : 0, ~std::uint64_t{0});
    return states;
}

void Plane::set_samples(int index, StripSamples samples) {
    set_samples(index, std::make_shared<const StripSamples>(std::move(samples)));
}

void Plane::set_samples(int index, std::shared_ptr<const StripSamples> samples) {
    strips_[index].samples = std::move(samples);
}

void Plane::set_states(int index, TileStates states) {
    std::vector<PixelRun> runs;
    for (int tile = 0; tile < shape_.tiles_across(); ++tile) {
        if (states.cleared(tile)) {
            if (tile == 0 || !states.cleared(tile - 1)) {
                runs.push_back({tile * tile_size});
            }
            runs.back().right = (tile + 1) * tile_size;
        }
    }
    auto cleared = runs.empty() ? nullptr : std::make_shared<const std::vector<PixelRun>>(std::move(runs));
    strips_[index].states = std::make_shared<const TileStates>(std::move(states));
    strips_[index].cleared = std::move(cleared);
}

void Plane::read_row(int sample, int y, int left, int right, std::byte* out) const {
    read_stored(shape_, *strips_[y / tile_size].samples, sample, y % tile_size, left, right, out);
    overlay_cleared(y / tile_size, left, right, clear_value_, out);
}

void Plane::read_part(const Rect& part, int samples, const std::function<std::byte*(int, int)>& place) const {
    const int strip = part.top / tile_size;
    const StripSamples& stored = *strips_[strip].samples;
    // Depth tiles come several times faster whole than a row at a time.
    const bool unpacks = std::holds_alternative<DepthStrip>(stored) &&
                         3 * part.width() * part.height() * samples >= shape_.width * tile_size * shape_.samples;
    const StripSamples unpacked = unpacks ? unpack(shape_, stored, shape_.rows_of(strip)) : DenseStrip{};
    for (int sample = 0; sample < samples; ++sample) {
        for (int y = part.top; y < part.bottom; ++y) {
            std::byte* const out = place(sample, y);
            read_stored(shape_, unpacks ? unpacked : stored, sample, y % tile_size, part.left, part.right, out);
            overlay_cleared(strip, part.left, part.right, clear_value_, out);
        }
    }
}

const std::byte* Plane::view_row(int sample, int y, int left, int right, std::byte* scratch) const {
    const Strip& strip = strips_[y / tile_size];
    if (const auto* dense = std::get_if<DenseStrip>(strip.samples.get()); dense != nullptr && !strip.cleared) {
        return dense->row(sample, y % tile_size) + shape_.bytes_of(left);
    }
    read_row(sample, y, left, right, scratch);
    return scratch;
}

void Plane::overlay_cleared(int strip, int left, int right, const Texel& value, std::byte* out) const {
    if (!strips_[strip].cleared) {
        return;
    }
    const std::vector<PixelRun>& runs = *strips_[strip].cleared;
    for (auto run = std::ranges::upper_bound(runs, left, {}, &PixelRun::right); run != runs.end() && run->left < right;
         ++run) {
        const int from = std::max(left, run->left);
        fill_texels(out + shape_.bytes_of(from - left), std::min(right, run->right) - from, value, shape_.layout.bytes);
    }
}

/// Cleared tiles outside `area` keep their stale bytes.
DenseStrip Plane::decoded_copy(int index, const Rect& area) const {
    const Strip& strip = strips_[index];
    DenseStrip copy = unpack(shape_, *strip.samples, shape_.rows_of(index));
    for_each_tile(shape_, index, area, [&](int tile, const Rect&) {
        if (strip.cleared && strip.states->cleared(tile)) {
            fill_area(shape_, copy, shape_.tile_rect(index, tile), clear_value_);
        }
    });
    return copy;
}

void Plane::open(const Rect& area, bool keeps_samples) {
    if (resident_ && (keeps_samples || !area.contains(resident_->area()))) {
        settle();
    }
    const int first = area.top / tile_size;
    const std::span<Strip> opened = std::span(strips_).subspan(first, tiles_over(area.bottom) - first);
    const auto in_place = [](const Strip& strip) { return is_writable(strip) && !strip.cleared; };
    if (!std::ranges::all_of(opened, in_place)) {
        std::vector<std::shared_ptr<const StripSamples>> copies(opened.size());
        for_each_strip(shape_, {0, area.top, shape_.width, area.bottom}, [&](int index) {
            if (!in_place(strips_[index])) {
                const bool keeps = keeps_samples || !area.contains(shape_.strip_rect(index));
                copies[index - first] = std::make_shared<const StripSamples>(keeps ? decoded_copy(index, area)
                                                                                   : DenseStrip::allocate(shape_));
            }
        });
        for (std::size_t i = 0; i < opened.size(); ++i) {
            if (copies[i]) {
                opened[i].samples = std::move(copies[i]);
            }
        }
    }
    // Another thread may just have dropped the last other reference; its reads must come before our writes.
    std::atomic_thread_fence(std::memory_order_acquire);
    for (Strip& strip : opened) {
        ++strip.revision;
    }
    resident_.reset();
}

}  // namespace samplescope
