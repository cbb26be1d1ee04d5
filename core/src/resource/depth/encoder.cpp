#include "resource/depth/encoder.h"

#include "base/texel_size.h"
#include "resource/depth/evaluate.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace samplescope {
namespace {

// GPUs may flush denormals, and no sum of such coefficients is denormal or infinite.
bool is_portable(const DepthPlane& plane) {
    return std::ranges::all_of(std::array{plane.z0, plane.dzdx, plane.dzdy},
                               [](float c) { return c == 0 || (std::abs(c) >= 0x1p-60F && std::abs(c) <= 0x1p60F); });
}

/// For each sample of a tile, a bit for each pixel.
using SampleMasks = std::array<std::uint64_t, max_samples>;

/// Gives each sample of a tile to the first plane that reproduces it.
class Claims {
public:
    Claims(const TileSamples& samples, std::span<const TileGrid> grids, int bits)
        : samples_(samples), grids_(grids), bits_(bits) {
        std::fill_n(unclaimed_.begin(), grids.size(), samples.inside());
    }

    [[nodiscard]] bool complete() const { return unclaimed_ == SampleMasks{}; }
    [[nodiscard]] std::span<const DepthPlane> planes() const { return std::span(planes_).first(count_); }

    /// Keeps the plane if it reproduces a sample that no earlier one did.
    void offer(const DepthPlane& plane) {
        if (count_ == planes_.size() || !is_portable(plane)) {
            return;
        }
        std::uint64_t any = 0;
        for (int sample = 0; sample < std::ssize(grids_); ++sample) {
            const std::uint64_t open = unclaimed_[sample];
            const std::uint64_t won =
                open == 0 ? 0 : open & pixels_on_plane(plane, bits_, grids_[sample], samples_.codes_of(sample));
            claimed_[count_][sample] = won;
            unclaimed_[sample] ^= won;
            any |= won;
        }
        if (any != 0) {
            planes_[count_++] = plane;
        }
    }

    /// Offers a constant plane for each distinct code that is left, unless there is no room for them all.
    void offer_constants() {
        std::array<std::uint32_t, max_depth_planes> distinct{};
        std::size_t found = 0;
        for (int sample = 0; sample < std::ssize(grids_); ++sample) {
            for (std::uint64_t open = unclaimed_[sample]; open != 0; open &= open - 1) {
                const std::uint32_t code = samples_.codes_of(sample)[std::countr_zero(open)];
                // Neighbours mostly have the code that was found last.
                if (std::ranges::contains(std::span(distinct).first(found) | std::views::reverse, code)) {
                    continue;
                }
                if (count_ + found == planes_.size()) {
                    return;
                }
                distinct[found++] = code;
            }
        }
        for (const std::uint32_t code : std::span(distinct).first(found)) {
            offer({static_cast<float>(depth_value(code, bits_))});
        }
    }

    /// A pixel past the surface selects plane 0.
    void write_selectors(std::byte* out) const {
        const int bits = selector_bits(static_cast<int>(count_));
        for (std::size_t sample = 0; sample < grids_.size() && bits > 0; ++sample) {
            for (int y = 0; y < tile_size; ++y, out += bits) {
                std::uint32_t row = 0;
                for (std::uint32_t index = 1; index < count_; ++index) {
                    row |= index * spread_bits[bits - 1][(claimed_[index][sample] >> (y * tile_size)) & 0xFF];
                }
                for (int byte = 0; byte < bits; ++byte) {
                    out[byte] = static_cast<std::byte>(row >> (8 * byte));
                }
            }
        }
    }

private:
    /// Entry [n][byte] has the byte's bits n + 1 apart.
    static constexpr auto spread_bits = [] {
        std::array<std::array<std::uint32_t, 256>, 4> spread{};
        for (std::uint32_t gap = 0; gap < 4; ++gap) {
            for (std::uint32_t byte = 1; byte < 256; ++byte) {
                spread[gap][byte] = (spread[gap][byte / 2] << (gap + 1)) | (byte % 2);
            }
        }
        return spread;
    }();

    const TileSamples& samples_;
    std::span<const TileGrid> grids_;
    int bits_;
    std::size_t count_ = 0;
    SampleMasks unclaimed_{};
    std::array<DepthPlane, max_depth_planes> planes_{};
    std::array<SampleMasks, max_depth_planes> claimed_;
};

}  // namespace

DepthEncoder::DepthEncoder(const PlaneShape& shape) : shape_(shape) {
    for (int sample = 0; sample < shape.samples; ++sample) {
        grids_.emplace_back(shape.positions, sample);
    }
    result_.words.resize(shape.tiles_across());
}

int DepthEncoder::add_encoded(const TileSamples& samples, std::span<const DepthPlane> candidates) {
    Claims claims(samples, grids_, shape_.layout.bits[0]);
    for (std::size_t i = 0; i < candidates.size() && !claims.complete(); ++i) {
        claims.offer(candidates[i]);
    }
    claims.offer_constants();
    const auto count = static_cast<int>(claims.planes().size());
    if (!claims.complete() || payload_words(shape_, count) > payload_words(shape_, 0)) {
        add_plain(samples);
        return 0;
    }
    auto* payload = reinterpret_cast<std::byte*>(append(count));
    std::memcpy(payload, claims.planes().data(), claims.planes().size_bytes());
    claims.write_selectors(payload + (plane_slots(count) * sizeof(DepthPlane)));
    return count;
}

void DepthEncoder::add_plain(const TileSamples& samples) {
    auto* payload = reinterpret_cast<std::byte*>(append(0));
    if (shape_.layout.bytes == 4) {
        std::memcpy(payload, samples.codes().data(), samples.codes().size_bytes());
        return;
    }
    for (std::size_t i = 0; i < samples.codes().size(); ++i) {
        store_at(payload, i, static_cast<std::uint16_t>(samples.codes()[i]));
    }
}

void DepthEncoder::add_copy(const DepthStrip& from) {
    const int count = from.plane_count(next_tile_);
    const std::uint32_t* payload = from.payload(next_tile_);
    std::copy_n(payload, payload_words(shape_, count), append(count));
}

std::optional<DepthStrip> DepthEncoder::finish() && {
    if (!any_planes_) {
        return std::nullopt;
    }
    result_.words.push_back(0);  // Readers load selectors a whole word at a time.
    result_.words.shrink_to_fit();
    return std::move(result_);
}

std::uint32_t* DepthEncoder::append(int plane_count) {
    const std::size_t offset = result_.words.size();
    result_.words[next_tile_++] = static_cast<std::uint32_t>((offset << DepthStrip::plane_count_bits) | plane_count);
    result_.words.resize(offset + payload_words(shape_, plane_count));
    any_planes_ |= plane_count > 0;
    return &result_.words[offset];
}

}  // namespace samplescope
