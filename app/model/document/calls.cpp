#include "model/document/calls.h"

#include "model/work/engines.h"
#include "model/work/stopwatch.h"

namespace samplescope::app {
namespace {

template <class Region>
BoundCall<Region> bind(const Document& document, SurfaceId destination, int blank_samples) {
    const Call& call = document.call;
    const Surface& source = *document.source();
    const SubresourceInfo info = document.source_info();
    BoundCall<Region> bound{.src = source.resource};
    bound.region.src_subresource = call.src_subresource;
    bound.region.src_rect = call.rect;
    bound.region.dst_point = call.at();
    bound.region.format = call.format;
    if (const Surface* surface = document.find(destination)) {
        bound.dst = surface->resource;
        bound.region.dst_subresource = call.dst_subresource;
    } else {
        const Size size = call.blank_size.value_or(Size{info.width, info.height});
        bound.blank = {.format = call.blank_format.value_or(source.desc().format),
                       .width = size.width,
                       .height = size.height,
                       .samples = blank_samples};
        bound.region.dst_subresource = std::min(info.plane, format_info(bound.blank.format).planes() - 1);
    }
    return bound;
}

template <class Region>
Result<Resource> destination_of(const BoundCall<Region>& call, std::uint64_t memory_budget) {
    if (call.dst) {
        return *call.dst;
    }
    Result<Resource> blank = Resource::create(call.blank, memory_budget);
    if (blank && call.blank.samples > 1) {
        blank->set_positions(call.src->positions());
    }
    return blank;
}

template <class Region, class Check>
Result<Warnings> check_with(Check checker, const BoundCall<Region>& call, std::uint64_t memory_budget) {
    if (call.dst) {
        return checker(*call.dst, *call.src, call.region);
    }
    return destination_of(call, memory_budget).and_then([&](const Resource& blank) {
        return checker(blank, *call.src, call.region);
    });
}

}  // namespace

BoundResolve bind_resolve(const Document& document, const Pane& pane) {
    // A blit has no mode, and sample 0 is legal for every format that a blit takes.
    const ResolveMode mode = pane.engine == Engine::driver ? ResolveMode::sample0 : pane.mode;
    const int samples = mode == ResolveMode::decompress ? document.source()->desc().samples : 1;
    BoundResolve bound = bind<ResolveRegion>(document, document.call.destination, samples);
    bound.region.mode = mode;
    bound.region.diameter = find_mode(mode)->kind == ModeKind::kernel ? pane.diameter : default_diameter;
    bound.region.strict = document.call.strict;
    return bound;
}

BoundDecompress bind_decompress(const Document& document) {
    const Call& call = document.call;
    BoundDecompress bound = bind<DecompressRegion>(document, call.in_place ? call.source : call.destination,
                                                   document.source()->desc().samples);
    bound.region.flags = call.flags;
    if (call.in_place) {
        bound.region.dst_subresource = call.src_subresource;
        bound.region.dst_point.reset();
    }
    if (call.every_subresource) {
        bound.region.src_subresource = bound.region.dst_subresource = all_subresources;
        bound.region.src_rect.reset();
        bound.region.dst_point.reset();
        if (!call.blank_size) {
            bound.blank.width = bound.src->desc().width;
            bound.blank.height = bound.src->desc().height;
        }
        bound.blank.layers = bound.src->desc().layers;
        bound.blank.mips = bound.src->desc().mips;
    }
    return bound;
}

Result<Warnings> check(const BoundResolve& call, std::uint64_t memory_budget) {
    return check_with(check_resolve, call, memory_budget);
}

Result<Warnings> check(const BoundDecompress& call, std::uint64_t memory_budget) {
    return check_with(check_decompress, call, memory_budget);
}

Result<Outcome> run(const BoundResolve& call, Engine engine, std::uint64_t memory_budget) {
    return destination_of(call, memory_budget).and_then([&](Resource dst) {
        const Stopwatch stopwatch;
        const bool in_place = call.dst == call.src;
        return resolve_on(engine, dst, in_place ? dst : *call.src, call.region).transform([&](Warnings warnings) {
            Outcome outcome{.warnings = std::move(warnings), .milliseconds = stopwatch.milliseconds()};
            outcome.dst = share(std::move(dst));
            outcome.src = in_place ? outcome.dst : call.src;
            return outcome;
        });
    });
}

Result<Outcome> run(const BoundDecompress& call, std::uint64_t memory_budget) {
    return destination_of(call, memory_budget).and_then([&](Resource dst) {
        Resource src = *call.src;
        const Stopwatch stopwatch;
        const bool in_place = call.dst == call.src;
        return decompress_resource(cpu_backend(), in_place ? src : dst, src, call.region)
            .transform([&](DecompressReport report) {
                Outcome outcome{.warnings = std::move(report.warnings),
                                .touched = std::move(report.source),
                                .milliseconds = stopwatch.milliseconds()};
                outcome.src = call.src;
                if (!outcome.touched.empty() || report.wrote_destination) {
                    outcome.src = share(std::move(src));
                }
                outcome.dst = in_place ? outcome.src : share(std::move(dst));
                return outcome;
            });
    });
}

std::size_t count_tiles(const std::vector<TouchedTiles>& touched) {
    std::size_t count = 0;
    for (const TouchedTiles& plane : touched) {
        count += plane.tiles.size();
    }
    return count;
}

}  // namespace samplescope::app
