#include "cli/call.h"
#include "cli/surfaces.h"
#include "model/document/calls.h"

#include <samplescope/decompress.h>
#include <samplescope/files.h>

#include <fmt/ranges.h>

#include <algorithm>

namespace samplescope::app::cli {
namespace {

void check_outputs(const CallOptions& call, const std::vector<std::filesystem::path>& source_out) {
    check_output(call.output, call.inputs);
    for (const std::filesystem::path& path : source_out) {
        check_output(path, call.inputs);
        const auto resolved = [](const auto& p) {
            return std::filesystem::weakly_canonical(std::filesystem::absolute(p));
        };
        if (resolved(path) == resolved(call.output)) {
            throw Refusal(fmt::format("-o and --source-out both name {}. Give each its own file.", to_utf8(path)));
        }
    }
}

/// Takes a new first file away again where the second cannot be written.
void save_both(const Resource& dst, const Resource& src, const DecompressRegion& region, const Arguments& arguments,
               Warnings& warnings) {
    const std::filesystem::path output = arguments.path("--output");
    std::error_code ignored;
    const bool is_new = !std::filesystem::exists(output, ignored);
    save_surface(dst, output, warnings, std::max(region.dst_subresource, 0));
    try {
        if (arguments.has("--source-out")) {
            save_surface(src, arguments.path("--source-out"), warnings, std::max(region.src_subresource, 0));
        }
    } catch (...) {
        if (is_new) {
            std::filesystem::remove(output, ignored);
        }
        throw;
    }
}

Report run(const Arguments& arguments) {
    const CallOptions call(arguments);
    const DecompressFlags flags = *arguments.get("--flags", parse_decompress_flags);
    check_outputs(call, arguments.paths("--source-out"));

    Report report;
    Resource src = open_surface(arguments, call.inputs.front(), SampleUse::needed, report.warnings);
    std::optional<Resource> into;
    if (arguments.has("--into")) {
        into = open_surface(arguments, call.inputs.back(), SampleUse::needed, report.warnings);
    }
    Resource& dst = into ? *into : src;
    const DecompressRegion region{.dst_subresource = into ? call.dst_subresource_for(dst, src)
                                                          : call.dst_subresource.value_or(call.src_subresource),
                                  .dst_point = call.at,
                                  .src_subresource = call.src_subresource,
                                  .src_rect = call.rect,
                                  .format = call.format,
                                  .flags = flags};

    const std::unique_ptr<Backend> backend = call.make_backend();
    const DecompressReport done = require(decompress_resource(*backend, dst, src, region));
    require(backend->read_back());
    append(report.warnings, done.warnings);
    if (const int count = src.desc().mips * src.desc().layers;
        count > 1 && !arguments.has("--src-subresource") && region.src_subresource == 0) {
        report.warnings.push_back(fmt::format(
            "Only subresource 0 of {} was decompressed. --src-subresource chooses another, or all.", count));
    }
    save_both(dst, src, region, arguments, report.warnings);

    const std::size_t tiles = count_tiles(done.source);
    const auto left = flag_names(get_resource_compression(src));
    report_output(report, call.output, dst);
    report.text += fmt::format("Tiles changed in the source: {}. Still compressed there: {}.\n", tiles,
                               left.empty() ? "nothing" : fmt::to_string(fmt::join(left, ", ")));
    append(report.json, {{"flags", flag_names(flags)},
                         {"tiles_changed", tiles},
                         {"wrote_destination", done.wrote_destination},
                         {"compression", flag_names(get_resource_compression(dst))},
                         {"source_compression", left}});
    append(report.json, call.backend_json(*backend));
    return report;
}

}  // namespace

Command decompress_command() {
    return {.name = "decompress",
            .summary = "Decompress a surface, as DecompressResource does",
            .details =
                "Without --into it works in place, and OUT is the whole source afterwards. Only .surface files\n"
                "keep compression state. --at defaults to the corner of --rect.\n\n"
                "FLAGS:\n"
                "  clear          Write the clear colour into fast-cleared tiles\n"
                "  fmask          Make FMask an ordinary image; includes clear\n"
                "  expand-color   Give every sample its own slot; includes fmask. Reaches --into\n"
                "  depth          Turn planes and cleared tiles into depth values. Reaches --into\n"
                "  stencil        Write out cleared and one-value stencil tiles\n"
                "  all            Each of these",
            .parameters = call_parameters(
                {{.name = "--flags", .value_name = "FLAG[,FLAG...]", .help = "What to decompress", .required = true},
                 {"--source-out", "FILE", "Also save the source as the call leaves it"}}),
            .run = run};
}

}  // namespace samplescope::app::cli
