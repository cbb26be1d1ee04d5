#include "model/results/whole_resolve.h"

#include "model/work/engines.h"
#include "model/work/progress.h"

#include <algorithm>

namespace samplescope::app {
namespace {

/// How many rows are resolved between two looks at the progress. Only filters are slow enough to need any.
int band_height(ResolveMode mode) {
    const ModeKind kind = find_mode(mode)->kind;
    return kind == ModeKind::kernel || kind == ModeKind::tone_weighted ? 32 * tile_size : max_extent;
}

}  // namespace

Image viewed_as(const Image& image, std::optional<Format> format) {
    if (format && *format != image.info().view && image.info().aspect == Aspect::color &&
        format_info(*format).kind == FormatKind::color) {
        if (Result<Resource> cast = image.resource->reinterpreted(*format)) {
            return {share(*std::move(cast)), image.subresource};
        }
    }
    return image;
}

Result<Image> resolve_whole(const Resource& source, ResolveRegion call, Engine engine, std::uint64_t memory_budget,
                            const Progress& progress) {
    const SubresourceInfo info = source.info(call.src_subresource);
    call.src_rect.reset();
    call.dst_point = {};
    call.dst_subresource = info.plane;
    return make_destination(source, call, memory_budget).and_then([&](Resource whole) -> Result<Image> {
        const int band = band_height(call.mode);
        for (int top = 0; top < info.height; top += band) {
            if (!progress(static_cast<double>(top) / info.height)) {
                return cancellation();
            }
            call.src_rect = Rect{0, top, info.width, std::min(top + band, info.height)};
            call.dst_point = {0, top};
            if (const Result<Warnings> done = resolve_on(engine, whole, source, call); !done) {
                return std::unexpected(done.error());
            }
        }
        return viewed_as({share(std::move(whole)), call.dst_subresource}, call.format);
    });
}

}  // namespace samplescope::app
