// The one reduction in scalar code: it is all table lookups, and plain loads do those faster than gathers.
#include "cpu/srgb_average.h"

#include "base/texel_size.h"
#include "format/srgb_tables.h"

#include <bit>

namespace samplescope {
namespace {

template <int Samples>
void average(const SampleRun run, std::byte* out) {
    const SrgbTables& tables = srgb_tables();
    const auto code_of = [&](std::uint32_t sum) {
        const std::uint32_t mean = sum * (max_samples / Samples);
        return (mean + tables.rounding[mean >> SrgbTables::bucket_bits]) >> SrgbTables::bucket_bits;
    };
    for (std::size_t at = 0; at < run.bytes; at += 4) {
        std::uint32_t red = 0;
        std::uint32_t green = 0;
        std::uint32_t blue = 0;
        std::uint32_t alpha = Samples / 2;
        for (int sample = 0; sample < Samples; ++sample) {
            const std::byte* texel = run.first + (sample * run.stride) + at;
            const auto red_green = load_at<std::uint16_t>(texel, 0);
            const auto blue_alpha = load_at<std::uint16_t>(texel, 1);
            red += tables.light[red_green & 0xFF];
            green += tables.light[red_green >> 8];
            blue += tables.light[blue_alpha & 0xFF];
            alpha += blue_alpha >> 8;
        }
        store_at(out + at, 0, code_of(red) | (code_of(green) << 8) | (code_of(blue) << 16) | (alpha / Samples << 24));
    }
}

}  // namespace

void average_srgb(const TexelLayout& /*layout*/, const SampleRun& run, std::byte* out) {
    constexpr std::array by_log2_samples{average<1>, average<2>, average<4>, average<8>, average<16>};
    by_log2_samples[std::countr_zero(static_cast<unsigned>(run.samples))](run, out);
}

}  // namespace samplescope
