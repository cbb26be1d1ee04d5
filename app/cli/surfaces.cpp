#include "cli/surfaces.h"

#include "model/session/export.h"
#include "model/text/typed_values.h"
#include "model/work/engines.h"

#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app::cli {

std::optional<Pattern> chosen_pattern(const Arguments& arguments) {
    return arguments.choice("--positions", {pattern_name(Pattern::standard), pattern_name(Pattern::flipped)})
        .transform([](int index) { return static_cast<Pattern>(index); });
}

LoadOptions load_options(const Arguments& arguments) {
    LoadOptions options{
        .samples = arguments.get("--samples", parse_sample_count),
        .map_file = true,
        .memory_budget = arguments.get("--memory-budget", parse_byte_size).value_or(default_memory_budget),
        .use_gl = use_thread_gl};
    if (const std::optional<Pattern> pattern = chosen_pattern(arguments)) {
        options.pattern = pattern == Pattern::standard ? SamplePattern::standard : SamplePattern::flipped;
    }
    return options;
}

void require_sample_source(const std::filesystem::path& path, const FileInfo& info) {
    if (const auto usable = check_sample_source(info); !usable) {
        throw Refusal(fmt::format("{}: {}", to_utf8(path), usable.error().message));
    }
}

Resource open_surface(const Arguments& arguments, const std::filesystem::path& path, SampleUse use,
                      Warnings& warnings) {
    LoadOptions options = load_options(arguments);
    if (use == SampleUse::ignored) {
        options.samples.reset();
        options.pattern.reset();
    }
    if (use == SampleUse::needed) {
        require_sample_source(path, require(probe_file(path, options)));
    }
    LoadedFile file = require(load_file(path, options));
    append(warnings, file.info.notes);
    return std::move(file.resource);
}

Parameter output_parameter() {
    return {.name = "--output", .value_name = "OUT", .help = "A .dds, .surface, .png or .exr file", .required = true};
}

void check_output(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
    require(check_not_an_input(inputs, output));
    require(file_type_for(output));
    if (std::error_code ignored;
        output.has_parent_path() && !std::filesystem::is_directory(output.parent_path(), ignored)) {
        throw Refusal(fmt::format("{} cannot be written: there is no folder {}.", to_utf8(output),
                                  to_utf8(output.parent_path())));
    }
}

void save_surface(const Resource& resource, const std::filesystem::path& path, Warnings& warnings, int subresource) {
    // Subresource 0 is left unsaid, so that a picture of it warns of the others.
    append(warnings, require(save_file(path, resource,
                                       {.subresource = subresource == 0 ? std::nullopt : std::optional(subresource)})));
}

std::string shape_text(const ResourceDesc& desc) {
    return fmt::format("{}x{} {}{}{}{}", desc.width, desc.height,
                       desc.samples > 1 ? fmt::format("{}x ", desc.samples) : "", format_name(desc.format),
                       desc.layers > 1 ? fmt::format(", {} layers", desc.layers) : "",
                       desc.mips > 1 ? fmt::format(", {} mips", desc.mips) : "");
}

Json::Object shape_json(const ResourceDesc& desc) {
    return {{"width", desc.width},     {"height", desc.height}, {"format", format_name(desc.format)},
            {"samples", desc.samples}, {"layers", desc.layers}, {"mips", desc.mips}};
}

void report_output(Report& report, const std::filesystem::path& path, const Resource& resource) {
    report.text = fmt::format("Wrote {}: {}{}\n", to_utf8(path), holds_one_image(path) ? "an image of " : "",
                              shape_text(resource.desc()));
    report.json = {{"output", to_utf8(path)}};
    append(report.json, shape_json(resource.desc()));
}

}  // namespace samplescope::app::cli
