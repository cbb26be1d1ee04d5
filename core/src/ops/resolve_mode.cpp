#include <samplescope/resolve_mode.h>

#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace samplescope {
namespace {

using M = ResolveMode;
using K = ModeKind;

constexpr auto modes = std::to_array<ModeInfo>({
    {M::average, "average", "Average", K::direct3d, "The mean of the samples, in linear light for sRGB."},
    {M::min, "min", "Min", K::direct3d, "The lowest sample of each channel."},
    {M::max, "max", "Max", K::direct3d, "The highest sample of each channel."},
    {M::decompress, "decompress", "Decompress", K::direct3d, "Every sample, copied without compression."},
    {M::sample0, "sample0", "Sample 0", K::beyond_api,
     "The first sample, as Vulkan and OpenGL blits take for depth and integers."},
    {M::average_of_codes, "average-of-codes", "Average of codes", K::beyond_api,
     "The sRGB mistake: the mean of the stored codes, which darkens edges."},
    {M::karis, "karis", "Karis", K::tone_weighted,
     "Weights each sample by 1 / (1 + luma), which keeps HDR edges smooth."},
    {M::lottes, "lottes", "Lottes", K::tone_weighted,
     "Tonemaps by the largest channel, averages, and inverts the tonemap."},
    {M::box, "box", "Box", K::kernel, "Equal weights. At diameter 1 it is the average."},
    {M::triangle, "triangle", "Triangle", K::kernel, "Weights fall in a straight line."},
    {M::gaussian, "gaussian", "Gaussian", K::kernel, "A bell whose sigma is half the radius."},
    {M::blackman_harris, "blackman-harris", "Blackman-Harris", K::kernel, "A narrow bell that ends at zero."},
    {M::smoothstep, "smoothstep", "Smoothstep", K::kernel, "Weights fall along an S-curve."},
    {M::b_spline, "b-spline", "B-spline", K::kernel, "The softest cubic; it never rings."},
    {M::catmull_rom, "catmull-rom", "Catmull-Rom", K::kernel, "A sharp cubic with negative lobes."},
    {M::mitchell, "mitchell", "Mitchell", K::kernel, "The cubic with B = C = 1/3, between soft and sharp."},
    {M::cubic, "cubic", "Cubic", K::kernel, "MSAAFilter's general cubic at its defaults, B = C = 0.33."},
    {M::sinc, "sinc", "Sinc", K::kernel, "An unwindowed sinc: the sharpest, and it rings the most."},
});

}  // namespace

std::span<const ModeInfo> all_modes() {
    return modes;
}

const ModeInfo* find_mode(ResolveMode mode) {
    const auto found = std::ranges::find(modes, mode, &ModeInfo::mode);
    return found == modes.end() ? nullptr : &*found;
}

Result<ResolveMode> parse_mode(std::string_view text) {
    const std::string name = normal_name(text);
    std::vector<std::string_view> names;
    for (const ModeInfo& info : modes) {
        const std::string known = normal_name(info.name);
        if (name == known || name == normal_name(info.label) || name == "d3d12_resolve_mode_" + known) {
            return info.mode;
        }
        names.push_back(info.name);
    }
    if (name.ends_with("sampler_feedback")) {
        return fail(ErrorCode::unsupported,
                    "Sampler feedback is not supported: it transcodes texture-streaming maps and involves no samples.");
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("\"{}\" is not a resolve mode. Use one of: {}.", text, fmt::join(names, ", ")));
}

}  // namespace samplescope
