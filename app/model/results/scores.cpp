#include "model/results/scores.h"

#include "model/results/whole_resolve.h"
#include "model/work/progress.h"

#include <samplescope/convert.h>

#include <algorithm>
#include <cstring>

namespace samplescope::app {
namespace {

/// Undoes c / (1 + c) in an R32G32B32A32_FLOAT picture.
Resource untonemapped(const Resource& picture) {
    Resource result = picture;
    result.fill(0, [&](int /*sample*/, int y, std::span<std::byte> row) {
        std::vector<Color> colors(picture.desc().width);
        picture.read(0, 0, {0, y, picture.desc().width, y + 1}, std::as_writable_bytes(std::span(colors)));
        for (Color& color : colors) {
            std::transform(color.begin(), color.begin() + 3, color.begin(),
                           [](float c) { return c / std::max(1 - c, 1e-5F); });
        }
        std::memcpy(row.data(), colors.data(), row.size());
    });
    return result;
}

}  // namespace

Result<Reference> make_reference(const Origin& origin, const Progress& progress) {
    const FormatInfo& format = format_info(origin.format.value_or(Format::unknown));
    if (origin.scene.empty() || format.kind != FormatKind::color || format.layout.is_integer()) {
        return fail(ErrorCode::unsupported,
                    "Only the colour of a built-in scene has a reference. Open one with File > Built-in scene.");
    }
    const Tonemap tonemap = score_tonemap(format.format);
    const bool compresses = tonemap({1, 1, 1, 1})[0] < 1;
    return render_reference(origin.scene, origin.scene_size.width, origin.scene_size.height, tonemap, progress)
        .and_then([&](const Resource& mean) {
            return convert_format(compresses ? untonemapped(mean) : mean, format.format)
                .transform(
                    [&](Converted ideal) { return Reference{{share(mean)}, {share(std::move(ideal.resource))}}; });
        });
}

Result<std::vector<ModeScore>> score_modes(const Image& source, const Image& reference, double diameter,
                                           std::uint64_t memory_budget, const Progress& progress) {
    std::vector<ModeScore> scores;
    for (double index = 0; const ModeInfo& mode : all_modes()) {
        const Progress step = step_of(progress, index++, static_cast<double>(all_modes().size()));
        if (mode.mode == ResolveMode::decompress) {
            continue;
        }
        const ResolveRegion call{.src_subresource = source.subresource, .mode = mode.mode, .diameter = diameter};
        const Result<Score> scored =
            resolve_whole(*source.resource, call, Engine::cpu, memory_budget, step).and_then([&](const Image& picture) {
                return score(*picture.resource, *reference.resource);
            });
        if (scored) {
            scores.push_back({mode.mode, *scored});
        } else if (scored.error().code != ErrorCode::illegal_call) {
            return std::unexpected(scored.error());
        }
    }
    std::ranges::stable_sort(scores, std::greater{}, [](const ModeScore& one) { return one.score.psnr; });
    return scores;
}

}  // namespace samplescope::app
