#pragma once

#include <samplescope/error.h>
#include <samplescope/geometry.h>

#include <array>
#include <cstdint>
#include <span>

namespace samplescope {

inline constexpr int max_samples = 16;

[[nodiscard]] constexpr bool is_sample_count(int samples) {
    return samples >= 1 && samples <= max_samples && (samples & (samples - 1)) == 0;
}

/// Sixteenths of a pixel from its centre, -8 to 7, x rightward and y downward. A flipped pattern can hold +8.
struct SampleOffset {
    std::int8_t x = 0;
    std::int8_t y = 0;

    bool operator==(const SampleOffset&) const = default;
};

/// Where the samples lie in each pixel of a 2x2 quad. Left as it is made, it is the centre pattern.
struct SamplePositions {
    /// By pixel of the quad in row order, then by sample; entries past the sample count are zero.
    std::array<std::array<SampleOffset, max_samples>, 4> quad{};

    /// Direct3D's standard pattern for 1, 2, 4, 8 or 16 samples.
    [[nodiscard]] static SamplePositions standard(int samples);
    /// The standard pattern mirrored vertically, as in an image exported from OpenGL.
    [[nodiscard]] static SamplePositions flipped(int samples);
    /// As SetSamplePositions: the offsets of one pixel, or of the four pixels of a quad.
    [[nodiscard]] static Result<SamplePositions> programmable(int samples, std::span<const SampleOffset> offsets);

    [[nodiscard]] SampleOffset at(Point pixel, int sample) const {
        return quad[((pixel.y & 1) * 2) + (pixel.x & 1)][sample];
    }

    bool operator==(const SamplePositions&) const = default;
};

}  // namespace samplescope
