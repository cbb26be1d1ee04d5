#include <samplescope/sample_positions.h>

#include <fmt/format.h>

#include <algorithm>

namespace samplescope {
namespace {

// D3D11.3 functional specification, 19.2.4. The pattern of n samples starts at index n - 1.
// clang-format off
constexpr auto standard_patterns = std::to_array<SampleOffset>({
    {0, 0},
    {4, 4}, {-4, -4},
    {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
});
// clang-format on

SamplePositions repeat_over_quad(int samples, std::span<const SampleOffset> offsets) {
    SamplePositions positions;
    for (std::size_t pixel = 0; pixel < positions.quad.size(); ++pixel) {
        std::ranges::copy(offsets.subspan(pixel * samples % offsets.size(), samples), positions.quad[pixel].begin());
    }
    return positions;
}

}  // namespace

SamplePositions SamplePositions::standard(int samples) {
    return is_sample_count(samples)
               ? repeat_over_quad(samples, std::span(standard_patterns).subspan(samples - 1, samples))
               : SamplePositions{};
}

SamplePositions SamplePositions::flipped(int samples) {
    SamplePositions positions = standard(samples);
    for (auto& pixel : positions.quad) {
        for (SampleOffset& offset : pixel) {
            offset.y = static_cast<std::int8_t>(-offset.y);
        }
    }
    return positions;
}

Result<SamplePositions> SamplePositions::programmable(int samples, std::span<const SampleOffset> offsets) {
    const auto refuse = [](std::string message) {
        constexpr int set_sample_positions_invalid_args = 1049;
        return std::unexpected(
            Error{ErrorCode::invalid_argument, std::move(message), set_sample_positions_invalid_args});
    };
    const auto count = std::ssize(offsets);
    if (!is_sample_count(samples) || (count != samples && count != 4 * samples) || count > max_samples) {
        return refuse(
            fmt::format("{} positions do not fit {} samples. Give those of one pixel or of a 2x2 quad, 16 at most.",
                        count, samples));
    }
    for (const SampleOffset offset : offsets) {
        if (std::min(offset.x, offset.y) < -8 || std::max(offset.x, offset.y) > 7) {
            return refuse(fmt::format("The position {},{} is outside its pixel. Use sixteenths from -8 to 7.",
                                      int{offset.x}, int{offset.y}));
        }
    }
    return repeat_over_quad(samples, offsets);
}

}  // namespace samplescope
