#include <samplescope/metadata_words.h>

#include "resource/compression/tile_codes.h"

#include <fmt/format.h>

namespace samplescope {

std::vector<FMaskLayout> fmask_layouts() {
    std::vector<FMaskLayout> layouts;
    for (int fragments = 1; fragments <= 8; fragments *= 2) {
        for (int samples = std::max(fragments, 2); samples <= max_samples; samples *= 2) {
            const int bits = fmask_bits_per_sample(samples, fragments);
            std::uint64_t identity = 0;
            for (int sample = 0; sample < samples; ++sample) {
                identity |= static_cast<std::uint64_t>(std::min(sample, fragments)) << (sample * bits);
            }
            layouts.push_back({samples, fragments, bits, std::max(8, samples * bits), identity, expanded_cmask(bits)});
        }
    }
    return layouts;
}

Result<FMaskLayout> fmask_layout(int samples, int fragments) {
    for (const FMaskLayout& layout : fmask_layouts()) {
        if (layout.samples == samples && layout.fragments == fragments) {
            return layout;
        }
    }
    return fail(
        ErrorCode::invalid_argument,
        fmt::format("No FMask layout has {} samples and {} fragments. Use 2, 4, 8 or 16 samples, and 1, 2, 4 or 8 "
                    "fragments but no more than samples.",
                    samples, fragments));
}

std::uint64_t fmask_as_shaders_see_it(const FMaskLayout& layout, std::uint64_t word) {
    std::uint64_t wide = 0;
    for (int sample = 0; sample < layout.samples; ++sample) {
        wide |= bits_of(word, sample * layout.bits_per_sample, layout.bits_per_sample) << (4 * sample);
    }
    return wide;
}

}  // namespace samplescope
