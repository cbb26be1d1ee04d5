#include "cli/surfaces.h"
#include "model/text/typed_values.h"

#include <samplescope/compare.h>
#include <samplescope/convert.h>
#include <samplescope/explain.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace samplescope::app::cli {
namespace {

/// --samples holds for whichever of the two files does not know its own count.
Resource open_side(const Arguments& arguments, const std::filesystem::path& path, Warnings& warnings) {
    const LoadOptions options{.memory_budget = load_options(arguments).memory_budget};
    const bool unknown = require(probe_file(path, options)).sample_count == SampleCount::unknown;
    return open_surface(arguments, path, unknown ? SampleUse::optional : SampleUse::ignored, warnings);
}

/// An array is compared with a multisampled surface of as many slices, slice by slice.
void match_slices(Resource& array, const ResourceDesc& other, Warnings& warnings) {
    if (array.desc().samples == 1 && array.desc().mips == 1 && other.samples > 1 &&
        array.desc().layers == other.layers * other.samples) {
        warnings.push_back(
            fmt::format("The {} slices of one file are compared with the samples of the other.", array.desc().layers));
        array = require(regroup_slices(array, other.samples));
    }
}

/// Black where equal. An error of one code is dark grey, and each doubling is brighter, up to white at 256.
Resource heat_map(const Resource& errors, int subresource) {
    const SubresourceInfo info = errors.info(subresource);
    Resource map = require(Resource::create({.format = Format::r8_unorm, .width = info.width, .height = info.height}));
    map.fill(0, [&](int, int y, std::span<std::byte> row) {
        std::vector<float> codes(row.size());
        errors.read(subresource, 0, {0, y, info.width, y + 1}, std::as_writable_bytes(std::span(codes)));
        std::ranges::transform(codes, row.begin(), [](float error) {
            return static_cast<std::byte>(error == 0 ? 0 : std::lround(std::min(63 + (24 * std::log2(error)), 255.0F)));
        });
    });
    return map;
}

/// A picture holds one image, so it gets the one with the worst pixel.
void save_difference(const Resource& errors, const Comparison& found, const std::filesystem::path& path,
                     Warnings& warnings) {
    const int worst = found.worst ? found.worst->subresource % errors.subresource_count() : 0;
    if (require(file_type_for(path)) == FileType::png) {
        save_surface(heat_map(errors, worst), path, warnings);
    } else {
        save_surface(errors, path, warnings, require(file_type_for(path)) == FileType::exr ? worst : 0);
    }
}

std::string worst_text(const Resource& a, const WorstError& worst) {
    const SubresourceInfo info = a.info(worst.subresource);
    constexpr std::array channels{"red", "green", "blue", "alpha"};
    std::string text =
        fmt::format("{} at {}", info.aspect == Aspect::color ? channels[worst.channel] : aspect_name(info.aspect),
                    to_string(worst.pixel));
    text += a.desc().samples > 1 ? fmt::format(", sample {}", worst.sample) : "";
    text += a.desc().layers > 1 ? fmt::format(", layer {}", info.layer) : "";
    text += a.desc().mips > 1 ? fmt::format(", mip {}", info.mip) : "";
    return text;
}

std::string summary(const Resource& a, const Comparison& found, double tolerance) {
    if (!found.worst) {
        return fmt::format("Equal in all {} pixels\n", found.pixels);
    }
    std::string text = found.equal()
                           ? fmt::format("Equal within the tolerance of {} in all {} pixels\n", tolerance, found.pixels)
                           : fmt::format("Different in {} of {} pixels\n", found.different_pixels, found.pixels);
    const std::string size = std::isinf(found.max_codes)
                                 ? "NaN against a number"
                                 : fmt::format("{:.0f} code{}", found.max_codes, found.max_codes == 1 ? "" : "s");
    text += fmt::format("  Largest error  {}: {}\n", size, worst_text(a, *found.worst));
    return text + (std::isinf(found.psnr) ? "" : fmt::format("  PSNR           {:.2f} dB\n", found.psnr));
}

Json worst_json(const std::optional<WorstError>& worst) {
    if (!worst) {
        return nullptr;
    }
    return Json::Object{{"pixel", worst->pixel},
                        {"subresource", worst->subresource},
                        {"sample", worst->sample},
                        {"channel", worst->channel}};
}

Report run(const Arguments& arguments) {
    const std::array inputs{arguments.path("A"), arguments.path("B")};
    const CompareRegion region{.rect = arguments.get("--rect", parse_rect),
                               .b_point = arguments.get("--at", parse_point),
                               .tolerance = arguments.get("--tolerance", parse_number).value_or(0)};
    if (arguments.has("--output")) {
        check_output(arguments.path("--output"), inputs);
    }
    Report report;
    Resource a = open_side(arguments, inputs[0], report.warnings);
    Resource b = open_side(arguments, inputs[1], report.warnings);
    match_slices(a, b.desc(), report.warnings);
    match_slices(b, a.desc(), report.warnings);

    const bool whole = !region.rect && !region.b_point;
    const Comparison found = require(whole ? compare_all(a, b, region.tolerance) : compare(a, b, region));
    append(report.warnings, found.notes);
    if (!whole && std::max(a.subresource_count(), b.subresource_count()) > 1) {
        report.warnings.emplace_back("A region is compared in subresource 0 only.");
    }
    if (arguments.has("--output")) {
        save_difference(require(whole ? difference_all(a, b) : difference(a, b, region)), found,
                        arguments.path("--output"), report.warnings);
    }
    report.differs = !found.equal();
    report.text = summary(a, found, region.tolerance);
    report.json = {{"equal", found.equal()},
                   {"pixels", found.pixels},
                   {"different_pixels", found.different_pixels},
                   {"different_samples", found.different_samples},
                   {"max_codes", found.max_codes},
                   {"psnr", found.psnr},
                   {"worst", worst_json(found.worst)}};
    return report;
}

}  // namespace

Command compare_command() {
    return {.name = "compare",
            .summary = "Measure how far two surfaces lie apart",
            .details =
                "Errors count codes: steps between the values that the coarser format can hold. NaN equals NaN.\n"
                "Exit code 0 means equal and 1 different.",
            .parameters = {{.name = "A", .help = "A DDS, .surface, PNG or EXR file", .required = true},
                           {.name = "B", .help = "Another, of the same size", .required = true},
                           {.name = "--tolerance",
                            .value_name = "CODES",
                            .help = "The largest error that counts as equal; 0 by default"},
                           {.name = "--output",
                            .value_name = "DIFF",
                            .help = "Each pixel's error: in codes as .dds or .exr, or as a heat map in a .png"},
                           {.name = "--rect", .value_name = "L,T,R,B", .help = "Compare this part of A alone"},
                           {.name = "--at",
                            .value_name = "X,Y",
                            .help = "Where that part lies in B; in the same place by default"}},
            .run = run};
}

}  // namespace samplescope::app::cli
