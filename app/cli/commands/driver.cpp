#include "cli/command.h"
#include "model/work/engines.h"

#include <samplescope/driver.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace samplescope::app::cli {
namespace {

double worst_error(const Verdict& verdict) {
    return std::max(std::abs(verdict.lowest_error), std::abs(verdict.highest_error));
}

std::string table_line(std::string_view format, std::string_view samples, std::string_view rule,
                       std::string_view rounding, std::string_view error) {
    return fmt::format("| {:<28} | {:<7} | {:<16} | {:<11} | {:<11} |\n", format, samples, rule, rounding, error);
}

std::string row_text(const DriverRow& row) {
    const Verdict& verdict = row.verdict;
    std::string format = format_name(row.format);
    if (format_info(row.format).planes() > 1) {
        format += fmt::format(" {}", aspect_name(verdict.aspect));
    }
    const std::string samples = fmt::format("{}x", row.samples);
    if (!verdict.explained()) {
        return table_line(format, samples, "none", "", "");
    }
    return table_line(format, samples, rule_label(verdict.rule), rounding_name(verdict.rounding),
                      fmt::format("{:.2f}", worst_error(verdict)));
}

/// True where the table's columns leave something unsaid.
bool needs_note(const Verdict& verdict) {
    return !verdict.explained() || verdict.flipped || verdict.color != ColorChanges{};
}

std::vector<Point> points_of(const DriverPattern& pattern) {
    std::vector<Point> points(pattern.offsets.size());
    std::ranges::transform(pattern.offsets, points.begin(),
                           [](SampleOffset offset) { return Point{offset.x, offset.y}; });
    return points;
}

bool is_standard(const DriverPattern& pattern) {
    const SamplePositions standard = SamplePositions::standard(pattern.samples);
    return std::ranges::equal(pattern.offsets, std::span(standard.quad[0]).first(pattern.samples));
}

/// Markdown, which reads well in a terminal too.
std::string report_text(const DriverReport& driver) {
    std::string text = fmt::format("{} ({}), OpenGL {}\n\n", driver.renderer, driver.vendor, driver.version);
    std::string rule = table_line("", "", "", "", "");
    std::ranges::replace(rule, ' ', '-');
    text += table_line("Format", "Samples", "Rule", "Rounding", "Worst error") + rule;
    std::string notes;
    for (const DriverRow& row : driver.rows) {
        text += row_text(row);
        if (needs_note(row.verdict)) {
            notes += fmt::format("- {}x {}: {}\n", row.samples, format_name(row.format), row.verdict.sentence);
        }
    }
    text += "\nErrors are in codes, from the exact result of the rule.";
    text += driver.missing.empty() ? "\n" : fmt::format(" This driver lacks {}.\n", fmt::join(driver.missing, ", "));
    text += notes + "\nSample positions, in sixteenths of a pixel from its centre:\n";
    for (const DriverPattern& pattern : driver.patterns) {
        text += fmt::format("- {}x, {}:", pattern.samples,
                            is_standard(pattern) ? "Direct3D's standard pattern" : "its own pattern");
        for (const Point point : points_of(pattern)) {
            text += fmt::format(" ({},{})", point.x, point.y);
        }
        text += "\n";
    }
    return text;
}

Json::Object report_json(const DriverReport& driver) {
    Json::Array rows;
    for (const DriverRow& row : driver.rows) {
        const Verdict& verdict = row.verdict;
        rows.emplace_back(
            Json::Object{{"format", format_name(row.format)},
                         {"samples", row.samples},
                         {"plane", aspect_name(verdict.aspect)},
                         {"rule", rule_name(verdict.rule.rule)},
                         {"sample", verdict.rule.rule == Rule::sample ? Json(verdict.rule.sample) : Json()},
                         {"rounding", rounding_name(verdict.rounding)},
                         {"worst_error", worst_error(verdict)},
                         {"sentence", verdict.sentence}});
    }
    Json::Array patterns;
    for (const DriverPattern& pattern : driver.patterns) {
        patterns.emplace_back(Json::Object{
            {"samples", pattern.samples}, {"standard", is_standard(pattern)}, {"offsets", points_of(pattern)}});
    }
    return {{"vendor", driver.vendor}, {"renderer", driver.renderer}, {"version", driver.version}, {"rows", rows},
            {"positions", patterns},   {"missing", driver.missing}};
}

Report run(const Arguments&) {
    const DriverReport driver = require(probe_driver(require(use_thread_gl())));
    return {.text = report_text(driver), .json = report_json(driver)};
}

}  // namespace

Command driver_command() {
    return {
        .name = "driver",
        .summary = "Print how this machine's OpenGL driver resolves",
        .details = "Random samples go through glBlitFramebuffer, and each result is explained. The table is Markdown.",
        .run = run};
}

}  // namespace samplescope::app::cli
