#include "resource/depth_encoder.h"

#include "base/texel_size.h"
#include "format/small_float.h"
#include "resource/tile_codes.h"

#include <algorithm>
#include <cmath>

namespace samplescope {
namespace {

constexpr std::int32_t unclaimed = -1;

// GPUs may flush denormals, and no sum of such coefficients is denormal or infinite.
bool is_portable(const DepthPlane& plane) {
    return std::ranges::all_of(std::array{plane.z0, plane.dzdx, plane.dzdy},
                               [](float c) { return c == 0 || (std::abs(c) >= 0x1p-60F && std::abs(c) <= 0x1p60F); });
}

template <class CodeAt>
int claim_matches(CodeAt code_at, const std::uint32_t* codes, std::int32_t* selectors, int index) {
    int claimed = 0;
    for (int i = 0; i < tile_pixels; ++i) {
        const int match = static_cast<int>(code_at(i) == codes[i]) & static_cast<int>(selectors[i] == unclaimed);
        selectors[i] += -match & (index - unclaimed);
        claimed += match;
    }
    return claimed;
}

template <int Bits>
int claim_plane(DepthPlane plane, const TileGrid& grid, const std::uint32_t* codes, std::int32_t* selectors,
                int index) {
    if (plane.dzdx == 0 && plane.dzdy == 0) {
        return claim_matches([code = depth_code(plane, 0, 0, Bits)](int) { return code; }, codes, selectors, index);
    }
    return claim_matches([&](int i) { return depth_code(plane, grid.x[i], grid.y[i], Bits); }, codes, selectors, index);
}

/// The distinct codes that no plane has claimed, in order; none where there are more than `most`.
std::vector<std::uint32_t> unclaimed_codes(std::span<const std::uint32_t> codes, const std::int32_t* selectors,
                                           int most) {
    std::vector<std::uint32_t> distinct;
    distinct.reserve(most);
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (selectors[i] == unclaimed && !std::ranges::contains(distinct, codes[i])) {
            if (std::ssize(distinct) == most) {
                return {};
            }
            distinct.push_back(codes[i]);
        }
    }
    return distinct;
}

}  // namespace

double depth_value(std::uint32_t code, int bits) {
    return bits == 32 ? std::bit_cast<float>(code) : (code & low_bits(bits)) * (1.0 / low_bits(bits));
}

TileSamples::TileSamples(const PlaneShape& shape, const DenseStrip& samples, int strip, int tile)
    : count_(std::size_t{tile_pixels} * shape.samples), inside_(pixel_mask(shape.tile_rect(strip, tile))) {
    const Rect area = shape.tile_rect(strip, tile);
    std::uint32_t* out = codes_.data();
    for (int sample = 0; sample < shape.samples; ++sample) {
        for (int y = 0; y < tile_size; ++y, out += tile_size) {
            const std::byte* row = samples.row(sample, std::min(y, area.height() - 1)) + shape.bytes_of(area.left);
            if (shape.layout.bytes == 4 && area.width() == tile_size) {
                std::memcpy(out, row, tile_size * sizeof *out);
                continue;
            }
            for (int x = 0; x < tile_size; ++x) {
                const int inside = std::min(x, area.width() - 1);
                out[x] =
                    shape.layout.bytes == 2 ? load_at<std::uint16_t>(row, inside) : load_at<std::uint32_t>(row, inside);
            }
        }
    }
}

DepthEncoder::DepthEncoder(const PlaneShape& shape) : shape_(shape) {
    for (int sample = 0; sample < shape.samples; ++sample) {
        grids_.emplace_back(shape.positions, sample);
    }
    result_.words.resize(shape.tiles_across());
}

int DepthEncoder::claim(const DepthPlane& plane, int index, const TileSamples& samples, Selectors& selectors) const {
    const int bits = shape_.layout.bits[0];
    const auto claim_sample = bits == 16 ? claim_plane<16> : bits == 24 ? claim_plane<24> : claim_plane<32>;
    int claimed = 0;
    for (int sample = 0; sample < shape_.samples && is_portable(plane); ++sample) {
        const std::size_t first = std::size_t{tile_pixels} * sample;
        claimed += claim_sample(plane, grids_[sample], &samples.codes()[first], &selectors[first], index);
    }
    return claimed;
}

int DepthEncoder::add_encoded(const TileSamples& samples, std::span<const DepthPlane> candidates) {
    const std::span<const std::uint32_t> codes = samples.codes();
    Selectors selectors;
    std::fill_n(selectors.begin(), codes.size(), unclaimed);
    auto left = std::ssize(codes);
    for (std::size_t i = 0; i < codes.size() && !samples.is_whole(); ++i) {
        if (!samples.is_inside(i)) {
            selectors[i] = 0;
            --left;
        }
    }

    std::array<DepthPlane, max_depth_planes> planes{};
    int count = 0;
    const auto use = [&](const DepthPlane& plane) {
        const int claimed = count < max_depth_planes ? claim(plane, count, samples, selectors) : 0;
        if (claimed > 0) {
            planes[count++] = plane;
            left -= claimed;
        }
        return claimed > 0;
    };
    for (std::size_t i = 0; i < candidates.size() && left > 0; ++i) {
        use(candidates[i]);
    }
    if (left > 0) {
        for (const std::uint32_t code : unclaimed_codes(codes, selectors.data(), max_depth_planes - count)) {
            use({static_cast<float>(depth_value(code, shape_.layout.bits[0]))});
        }
    }
    if (left > 0 || payload_words(shape_, count) > payload_words(shape_, 0)) {
        add_plain(samples);
        return 0;
    }

    std::uint32_t* payload = append(count);
    std::memcpy(payload, planes.data(), count * sizeof(DepthPlane));
    auto* packed = reinterpret_cast<std::byte*>(payload + (3 * plane_slots(count)));
    const int bits = selector_bits(count);
    for (std::size_t first = 0; first < codes.size() && bits > 0; first += tile_size, packed += bits) {
        std::uint32_t row = 0;
        for (int x = 0; x < tile_size; ++x) {
            row |= static_cast<std::uint32_t>(selectors[first + x]) << (x * bits);
        }
        std::memcpy(packed, &row, bits);
    }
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

std::vector<DepthPlane> DepthEncoder::fit(const TileSamples& samples) const {
    constexpr int most_codes_off = 2;
    const int bits = shape_.layout.bits[0];
    const DepthPlane plane = least_squares(samples);
    for (const int pixel : {0, tile_size - 1, tile_pixels / 2 + 4, tile_pixels - tile_size, tile_pixels - 1}) {
        const std::int64_t fitted = depth_code(plane, grids_[0].x[pixel], grids_[0].y[pixel], bits);
        if (std::abs(fitted - samples.codes()[pixel]) > most_codes_off) {
            return {};
        }
    }
    const float step = bits == 32 ? std::nextafter(plane.z0, 2.0F) - plane.z0 : 1.0F / static_cast<float>(1 << bits);
    std::vector<DepthPlane> planes;
    for (const float codes_off : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F}) {
        planes.push_back({plane.z0 + (codes_off * step), plane.dzdx, plane.dzdy});
    }
    return planes;
}

DepthPlane DepthEncoder::least_squares(const TileSamples& samples) const {
    // Within one sample's grid x and y are uncorrelated, so each slope is a regression of its own.
    constexpr double middle = (tile_size - 1) / 2.0;
    const int bits = shape_.layout.bits[0];
    const double origin = depth_value(samples.codes()[0], bits);
    std::array<double, tile_pixels> sums{};
    double mean_x = 0;
    double mean_y = 0;
    for (int sample = 0; sample < shape_.samples; ++sample) {
        const std::uint32_t* codes = &samples.codes()[std::size_t{tile_pixels} * sample];
        for (int i = 0; i < tile_pixels; ++i) {
            sums[i] += depth_value(codes[i], bits) - origin;
        }
        mean_x += (grids_[sample].x[0] + middle) / shape_.samples;
        mean_y += (grids_[sample].y[0] + middle) / shape_.samples;
    }
    double total = 0;
    double along_x = 0;
    double along_y = 0;
    for (int y = 0; y < tile_size; ++y) {
        for (int x = 0; x < tile_size; ++x) {
            const double sum = sums[(y * tile_size) + x];
            total += sum;
            along_x += sum * (x - middle);
            along_y += sum * (y - middle);
        }
    }
    const auto count = static_cast<double>(samples.codes().size());
    constexpr double variance = (tile_pixels - 1) / 12.0;
    const double dzdx = along_x / (count * variance);
    const double dzdy = along_y / (count * variance);
    return {static_cast<float>(origin + (total / count) - (dzdx * mean_x) - (dzdy * mean_y)), static_cast<float>(dzdx),
            static_cast<float>(dzdy)};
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
