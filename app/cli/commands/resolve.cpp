#include "cli/call.h"
#include "cli/surfaces.h"
#include "model/text/typed_values.h"
#include "model/work/stopwatch.h"

#include <samplescope/decompress.h>
#include <samplescope/files.h>
#include <samplescope/resolve.h>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace samplescope::app::cli {
namespace {

constexpr int max_repeats = 1'000'000;

Result<int> parse_repeats(std::string_view text) {
    if (const auto count = parse_integer(text); count && *count >= 1 && *count <= max_repeats) {
        return count;
    }
    return fail(ErrorCode::invalid_argument, fmt::format("\"{}\" is not a count from 1 to {}.", text, max_repeats));
}

double milliseconds_of(const std::function<void()>& work) {
    const Stopwatch stopwatch;
    work();
    return stopwatch.milliseconds();
}

double median_milliseconds_of(const std::function<void()>& work, int repeats) {
    std::vector<double> times(repeats);
    std::ranges::generate(times, [&] { return milliseconds_of(work); });
    std::ranges::sort(times);
    return (times[(repeats - 1) / 2] + times[repeats / 2]) / 2;
}

/// The library would refuse these too, but only the file can say how to get at the samples.
void refuse_single_sampled(const Arguments& arguments, const Resource& src, ResolveMode mode) {
    if (src.desc().samples > 1 || mode == ResolveMode::decompress) {
        return;
    }
    const std::string advice = sample_advice(require(probe_file(arguments.path("SRC"), load_options(arguments))));
    if (!advice.empty()) {
        throw Refusal(fmt::format("{} cannot be resolved. {}", arguments.text("SRC"), advice));
    }
}

Resource blank_destination(const Resource& src, ResolveRegion region, std::uint64_t memory_budget) {
    const bool whole = region.src_subresource == all_subresources;
    region.src_subresource = whole ? 0 : region.src_subresource;
    Resource dst = require(make_destination(src, region, memory_budget));
    if (!whole) {
        return dst;
    }
    ResourceDesc desc = dst.desc();
    desc.layers = src.desc().layers;
    desc.mips = src.desc().mips;
    Resource every = require(Resource::create(desc, memory_budget));
    every.set_positions(dst.positions());
    return every;
}

/// Direct3D's call takes one subresource, so "all" is a call for each.
std::vector<ResolveRegion> each_subresource(const Resource& dst, const Resource& src, ResolveRegion region) {
    if (region.src_subresource != all_subresources && region.dst_subresource != all_subresources) {
        return {region};
    }
    if (region.src_subresource != region.dst_subresource) {
        throw Refusal("\"all\" pairs subresources by index, so give it for both sides or leave the other side out.");
    }
    if (dst.desc().layers != src.desc().layers || dst.desc().mips != src.desc().mips) {
        throw Refusal(
            fmt::format("\"all\" needs equal layer and mip counts, but the source is {} and the destination {}.",
                        shape_text(src.desc()), shape_text(dst.desc())));
    }
    std::vector<ResolveRegion> regions;
    for (int index = 0; index < src.subresource_count(); ++index) {
        region.src_subresource = region.dst_subresource = index;
        regions.push_back(region);
    }
    return regions;
}

/// Runs the calls, and then again under the clock if `repeats` asks for it.
Report run_calls(Resource& dst, const Resource& src, const std::vector<ResolveRegion>& regions, const CallOptions& call,
                 std::optional<int> repeats) {
    Report report;
    for (const ResolveRegion& region : regions) {
        for (const std::string& warning : require(check_resolve(dst, src, region))) {
            if (!std::ranges::contains(report.warnings, warning)) {
                report.warnings.push_back(warning);
            }
        }
    }

    const std::unique_ptr<Backend> backend = call.make_backend();
    const auto resolve = [&] {
        for (const ResolveRegion& region : regions) {
            require(resolve_subresource_region(*backend, dst, src, region));
        }
        backend->finish();
    };
    const double first = milliseconds_of(resolve);
    const double median = repeats ? median_milliseconds_of(resolve, *repeats) : first;
    const double read_back = milliseconds_of([&] { require(backend->read_back()); });

    report.json = call.backend_json(*backend);
    if (repeats) {
        report.text = fmt::format("Median of {}: {:.3f} ms on {} ({}). First call: {:.3f} ms. Read-back: {:.3f} ms.\n",
                                  *repeats, median, backend->name(), backend->device(), first, read_back);
        append(report.json,
               {{"repeat", repeats}, {"median_ms", median}, {"first_ms", first}, {"read_back_ms", read_back}});
    }
    return report;
}

Warnings usage_warnings(const Arguments& arguments, const Resource& src, const ResolveRegion& region) {
    Warnings warnings;
    if (arguments.has("--diameter") && find_mode(region.mode)->kind != ModeKind::kernel) {
        warnings.push_back(fmt::format("--diameter has no effect on {}.", find_mode(region.mode)->name));
    }
    if (src.subresource_count() > 1 && !arguments.has("--src-subresource") && region.src_subresource == 0) {
        const int stencil = src.subresource(0, 0, 1);
        warnings.push_back(
            stencil < src.subresource_count()
                ? fmt::format(
                      "Only subresource 0 of {} was resolved, so no stencil was written. Stencil is "
                      "--src-subresource {}, and all takes both planes; either needs the mode min, max or sample0.",
                      src.subresource_count(), stencil)
                : fmt::format("Only subresource 0 of {} was resolved. --src-subresource chooses another, or all.",
                              src.subresource_count()));
    }
    return warnings;
}

Report run(const Arguments& arguments) {
    const CallOptions call(arguments);
    const auto repeats = arguments.get("--repeat", parse_repeats);
    ResolveRegion region{.dst_point = call.at.value_or(Point{}),
                         .src_subresource = call.src_subresource,
                         .src_rect = call.rect,
                         .format = call.format,
                         .mode = arguments.get("--mode", parse_mode).value_or(ResolveMode::average),
                         .diameter = arguments.get("--diameter", parse_number).value_or(default_diameter),
                         .strict = arguments.has("--strict")};
    check_output(call.output, call.inputs);

    Report report;
    const Resource src = open_surface(arguments, call.inputs.front(), SampleUse::needed, report.warnings);
    refuse_single_sampled(arguments, src, region.mode);
    const SampleUse dst_use = region.mode == ResolveMode::decompress ? SampleUse::needed : SampleUse::ignored;
    Resource dst = arguments.has("--into") ? open_surface(arguments, call.inputs.back(), dst_use, report.warnings)
                                           : blank_destination(src, region, load_options(arguments).memory_budget);
    region.dst_subresource = call.dst_subresource_for(dst, src);

    const Report work = run_calls(dst, src, each_subresource(dst, src, region), call, repeats);
    append(report.warnings, work.warnings);
    append(report.warnings, usage_warnings(arguments, src, region));
    save_surface(dst, call.output, report.warnings, std::max(region.dst_subresource, 0));

    report_output(report, call.output, dst);
    report.text += work.text;
    append(report.json, {{"mode", find_mode(region.mode)->name},
                         {"rect", call.rect.value_or(src.info(std::max(call.src_subresource, 0)).bounds())},
                         {"at", region.dst_point}});
    append(report.json, work.json);
    return report;
}

std::string details() {
    std::string text =
        "Without --into, OUT is zero-filled and just large enough for the region at --at (default 0,0).\n\n"
        "MODES (* lies beyond Direct3D's API):";
    for (const ModeInfo& mode : all_modes()) {
        text += fmt::format("\n  {:<18} {}",
                            fmt::format("{}{}", mode.name, mode.kind == ModeKind::direct3d ? "" : " *"), mode.summary);
    }
    return text;
}

}  // namespace

Command resolve_command() {
    return {.name = "resolve",
            .summary = "Resolve a region, as ResolveSubresourceRegion does",
            .details = details(),
            .parameters =
                call_parameters({{"--mode", "MODE", "One of the modes below (default average)"},
                                 {"--diameter", "D", "The width of a kernel in pixels, up to 6 (default 2)"},
                                 {"--strict", "", "Refuse what the documentation forbids but the runtime lets through"},
                                 {"--repeat", "N", "Time N more resolves of resident data, and print their median"}}),
            .run = run};
}

}  // namespace samplescope::app::cli
