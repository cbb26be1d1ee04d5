#include "cli/surfaces.h"
#include "model/session/export.h"
#include "model/text/typed_values.h"
#include "model/text/value_text.h"

#include <samplescope/compression.h>
#include <samplescope/convert.h>

#include <fmt/format.h>

namespace samplescope::app::cli {
namespace {

Report run(const Arguments& arguments) {
    const auto inputs = arguments.paths("SRC");
    const auto output = arguments.path("--output");
    const auto rect = arguments.get("--rect", parse_rect);
    const auto subresource = arguments.get("--subresource", parse_integer);
    const AssembleOptions assemble{.grid = arguments.get("--grid", parse_grid),
                                   .format = arguments.get("--format", parse_format)};
    SaveOptions save{.sample = arguments.get("--sample", parse_integer)};
    check_output(output, inputs);
    const FileType type = require(file_type_for(output));
    if (save.sample && !holds_one_image(output)) {
        throw Refusal("--sample chooses the image of a PNG or EXR file. DDS and .surface files keep every sample.");
    }

    auto [resource, info] = require(assemble_files(inputs, assemble, load_options(arguments)));
    Report report{.warnings = info.notes};
    save.record_sample_count = info.sample_count != SampleCount::unknown;
    if (!save.record_sample_count && arguments.has("--compress")) {
        require_sample_source(inputs.front(), info);
    }
    if (!save.record_sample_count && type == FileType::surface) {
        report.warnings.push_back(
            fmt::format("The {} slices were saved as layers of one sample each. If they are samples, "
                        "convert again with --samples {}.",
                        info.desc.layers, info.likely_samples));
    }
    if (rect && !subresource && info.desc.mips * info.desc.layers > 1) {
        report.warnings.emplace_back(
            "--rect keeps the first mip of the first layer only. --subresource chooses another.");
    }
    if ((rect || subresource) && type == FileType::surface && !arguments.has("--compress") &&
        metadata_kinds(resource, 0).any()) {
        report.warnings.emplace_back(
            "A part of a surface is saved without its compression state. --compress models one.");
    }
    if (rect || subresource) {
        Resource part = require(crop(resource, subresource.value_or(0), rect));
        save.subresource = resource.info(subresource.value_or(0)).plane;
        resource = std::move(part);
    }
    if (arguments.has("--compress")) {
        resource = require(compress(resource));
        if (type != FileType::surface) {
            report.warnings.emplace_back("The compression state was not saved: only .surface files keep it.");
        }
    }
    append(report.warnings, require(save_file(output, resource, save)));

    report_output(report, output, resource);
    if (arguments.has("--compress")) {
        const ByteCount bytes = bytes_held(resource);
        report.text += fmt::format("Compressed (modelled), it holds {} of {} in memory.\n",
                                   byte_size_text(bytes.actual), byte_size_text(bytes.plain));
        append(report.json, {{"bytes_held", bytes.actual}, {"plain_bytes", bytes.plain}});
    }
    return report;
}

}  // namespace

Command convert_command() {
    return {.name = "convert",
            .summary = "Assemble, compress or convert surfaces",
            .details =
                "EXAMPLES:\n"
                "  samplescope convert s0.png s1.png s2.png s3.png -o frame.dds\n"
                "  samplescope convert grid.exr --grid 2x2 --format R16G16B16A16_FLOAT -o frame.dds\n"
                "  samplescope convert frame.dds --samples 4 --compress -o frame.surface",
            .parameters =
                {{.name = "SRC", .help = "One surface, or a file for each sample", .required = true, .repeats = true},
                 output_parameter(),
                 {"--compress", "", "Model CMask, FMask or HTile, without loss; .surface files keep them"},
                 {"--grid", "CxR", "Cut SRC into columns and rows of samples"},
                 {"--format", "NAME", "Convert to this DXGI format"},
                 {"--subresource", "I", "Keep this mip and layer only; for PNG and EXR, this plane only"},
                 {"--rect", "L,T,R,B", "Keep this region only, without right and bottom"},
                 {"--sample", "I", "The sample that a PNG or EXR file gets (default 0)"}},
            .run = run};
}

}  // namespace samplescope::app::cli
