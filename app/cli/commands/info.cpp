#include "cli/surfaces.h"
#include "model/text/value_text.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/files.h>

#include <fmt/ranges.h>

#include <array>

namespace samplescope::app::cli {
namespace {

void add_line(Report& report, std::string_view label, std::string_view text) {
    report.text += fmt::format("  {:<13}{}\n", label, text);
}

std::string list_text(const auto& names) {
    return names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
}

void describe_shape(Report& report, const FileInfo& info) {
    constexpr std::array sources{"recorded", "given", "single", "unknown"};
    constexpr std::array remarks{" (recorded in the file)", " (as given)", "", " (the file does not say)"};
    const auto source = static_cast<std::size_t>(info.sample_count);
    ResourceDesc desc = info.desc;
    desc.format = info.stored_format;
    const std::string_view pattern =
        pattern_of(info.positions, desc.samples).transform(pattern_name).value_or("programmable");

    append(report.json, shape_json(desc));
    append(report.json,
           {{"sample_count", sources[source]}, {"likely_samples", info.likely_samples}, {"positions", pattern}});
    add_line(report, "Size", fmt::format("{}x{}", desc.width, desc.height));
    add_line(report, "Format", format_name(desc.format));
    add_line(report, "Samples", fmt::format("{}{}", desc.samples, remarks[source]));
    if (desc.samples > 1) {
        add_line(report, "Positions", pattern);
    }
    add_line(report, "Layers", fmt::to_string(desc.layers));
    add_line(report, "Mips", fmt::to_string(desc.mips));
}

void describe_tiles(Report& report, const Resource& resource) {
    constexpr std::array names{"plain", "cleared", "one_value", "fragments", "planes"};
    constexpr std::array labels{"plain", "cleared", "of one value", "with fragments", "as planes"};
    std::array<std::int64_t, names.size()> counts{};
    for (int subresource = 0; subresource < resource.subresource_count(); ++subresource) {
        const SubresourceInfo info = resource.info(subresource);
        for (int y = 0; y < tiles_over(info.height); ++y) {
            for (int x = 0; x < tiles_over(info.width); ++x) {
                ++counts[static_cast<std::size_t>(tile_info(resource, subresource, {x, y}).state)];
            }
        }
    }
    Json::Object tiles;
    std::vector<std::string> parts;
    for (std::size_t state = 0; state < names.size(); ++state) {
        tiles.emplace_back(names[state], counts[state]);
        if (counts[state] > 0) {
            parts.push_back(fmt::format("{} {}", counts[state], labels[state]));
        }
    }
    report.json.emplace_back("tiles", tiles);
    add_line(report, "Tiles", list_text(parts));
}

void describe_metadata(Report& report, const Resource& resource, const MetadataKinds& kinds) {
    std::vector<std::string_view> names;
    for (const auto& [present, name] :
         {std::pair{kinds.cmask, "CMask"}, {kinds.fmask, "FMask"}, {kinds.htile, "HTile"}}) {
        if (present) {
            names.emplace_back(name);
        }
    }
    const ByteCount bytes = bytes_held(resource);
    append(report.json, {{"metadata", names}, {"modelled", resource.modelled()}, {"bytes_held", bytes.actual}});
    add_line(report, "Metadata", list_text(names) + (resource.modelled() ? " (modelled from the samples)" : ""));
    describe_tiles(report, resource);
    add_line(report, "In memory",
             fmt::format("{}, which is {:.0f}% of the plain size", byte_size_text(bytes.actual),
                         100.0 * static_cast<double>(bytes.actual) / static_cast<double>(bytes.plain)));
}

Warnings notes_on(const FileInfo& info) {
    Warnings notes = info.notes;
    if (std::string advice = sample_advice(info); !advice.empty()) {
        notes.push_back(std::move(advice));
    }
    if (info.desc.samples == max_samples && format_info(info.desc.format).kind == FormatKind::color) {
        notes.emplace_back("16x colour has no lossless FMask layout, so it carries no FMask.");
    }
    return notes;
}

Report run(const Arguments& arguments) {
    const auto path = arguments.path("FILE");
    const LoadOptions options = load_options(arguments);
    FileInfo info = require(probe_file(path, options));
    // A DDS header and the file's size tell all. The other types can be damaged anywhere.
    std::optional<Resource> resource;
    if (info.type != FileType::dds) {
        LoadedFile file = require(load_file(path, options));
        info = std::move(file.info);
        resource = std::move(file.resource);
    }

    Report report{.text = fmt::format("{}: {} file\n", to_utf8(path), file_type_name(info.type)),
                  .json = {{"file", to_utf8(path)}, {"type", file_type_name(info.type)}}};
    describe_shape(report, info);
    const auto flags = flag_names(resource ? get_resource_compression(*resource) : DecompressFlags::none);
    append(report.json, {{"compression", flags}, {"plain_bytes", plain_bytes(info.desc)}});
    add_line(report, "Plain size", byte_size_text(plain_bytes(info.desc)));
    add_line(report, "Compression", list_text(flags));
    if (const MetadataKinds kinds = resource ? metadata_kinds(*resource, 0) : MetadataKinds{}; kinds.any()) {
        describe_metadata(report, *resource, kinds);
    }

    const Warnings notes = notes_on(info);
    report.json.emplace_back("notes", notes);
    for (const std::string& note : notes) {
        report.text += note + "\n";
    }
    return report;
}

}  // namespace

Command info_command() {
    return {.name = "info",
            .summary = "Print a surface's shape and compression state",
            .details = "\"Compression\" lists the decompress flags that still have work to do.",
            .parameters = {{.name = "FILE", .help = "A DDS, .surface, PNG or EXR file", .required = true}},
            .run = run};
}

}  // namespace samplescope::app::cli
