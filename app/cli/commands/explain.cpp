#include "cli/surfaces.h"
#include "model/text/verdict_subject.h"

#include <samplescope/explain.h>

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app::cli {
namespace {

Json sample_json(RuleChoice choice) {
    return choice.rule == Rule::sample ? Json(choice.sample) : Json();
}

/// `ties` names each other rule once; `tied_samples` says which samples fit.
Json::Object ties_json(const Verdict& verdict) {
    std::vector<std::string_view> names;
    std::vector<int> samples;
    for (const RuleChoice tie : verdict.ties) {
        if (!std::ranges::contains(names, rule_name(tie.rule))) {
            names.push_back(rule_name(tie.rule));
        }
        if (tie.rule == Rule::sample) {
            samples.push_back(tie.sample);
        }
    }
    return {{"ties", names}, {"tied_samples", samples}};
}

Json::Object verdict_json(const Verdict& verdict) {
    const ColorChanges& color = verdict.color;
    Json::Object json{{"rule", rule_name(verdict.rule.rule)},
                      {"sample", sample_json(verdict.rule)},
                      {"flipped", verdict.flipped},
                      {"rect", verdict.rect},
                      {"at", verdict.at},
                      {"smallest_rect", verdict.smallest_rect},
                      {"largest_rect", verdict.largest_rect}};
    append(json, ties_json(verdict));
    append(json, {{"nearest", rule_name(verdict.nearest.rule)},
                  {"nearest_sample", sample_json(verdict.nearest)},
                  {"extra_srgb_encode", color.extra_srgb_encode},
                  {"extra_srgb_decode", color.extra_srgb_decode},
                  {"gamma_encode", color.gamma_encode},
                  {"gamma_decode", color.gamma_decode},
                  {"swapped_red_blue", color.swapped_red_blue},
                  {"alpha_dropped", color.alpha_dropped},
                  {"clamped", color.clamped},
                  {"clamped_samples", color.clamped_samples},
                  {"eight_bit", color.eight_bit},
                  {"rounding", rounding_name(verdict.rounding)},
                  {"rounding_errors", Json::Array{verdict.lowest_error, verdict.highest_error}},
                  {"stale_tiles", verdict.stale_tiles},
                  {"edge_pixels", verdict.edge_pixels},
                  {"misfit_pixels", verdict.misfit_pixels},
                  {"proof", verdict.proof},
                  {"plane", aspect_name(verdict.aspect)},
                  {"src_subresource", verdict.src_subresource},
                  {"result_subresource", verdict.result_subresource},
                  {"sentence", verdict.sentence},
                  {"details", verdict.details}});
    return json;
}

/// Whether each layer of the result is the next sample of the source, as in a capture of a multisampled surface.
bool holds_samples(const Resource& source, const Resource& result, const Explanation& explanation) {
    const int samples = source.desc().samples;
    return result.desc().layers == samples * source.desc().layers &&
           std::ranges::all_of(explanation.verdicts, [&](const Verdict& verdict) {
               const RuleChoice own{Rule::sample, result.info(verdict.result_subresource).layer % samples};
               return verdict.explained() && (verdict.rule == own || std::ranges::contains(verdict.ties, own));
           });
}

Report run(const Arguments& arguments) {
    Report report;
    const Resource source = open_surface(arguments, arguments.path("SRC"), SampleUse::needed, report.warnings);
    const Resource result = open_surface(arguments, arguments.path("RESULT"), SampleUse::ignored, report.warnings);
    const Explanation explanation = require(explain(source, result));

    if (holds_samples(source, result, explanation)) {
        report.text = "The result looks like the source's samples, one in each layer, and not like a resolve.\n";
    }
    Json::Array verdicts;
    for (const Verdict& verdict : explanation.verdicts) {
        const std::string subject = verdict_subject(source, result, verdict);
        report.text += (subject.empty() ? "" : "[" + subject + "] ") + verdict.sentence + "\n";
        for (const std::string& detail : verdict.details) {
            report.text += fmt::format("  {}\n", detail);
        }
        verdicts.emplace_back(verdict_json(verdict));
    }
    report.json = verdict_json(explanation.main());
    report.json.emplace_back("verdicts", std::move(verdicts));
    report.differs = !explanation.main().explained();
    return report;
}

}  // namespace

Command explain_command() {
    return {.name = "explain",
            .summary = "Name the rule behind somebody else's resolve",
            .details =
                "Finds the rule, a flip or a region, colour changes, the rounding and stale tiles.\n"
                "Exit code 0 means that a rule fits, and 1 that none does.",
            .parameters = {{.name = "SRC", .help = "The multisampled surface", .required = true},
                           {.name = "RESULT",
                            .help = "What a driver or an engine made of it, in any format and size",
                            .required = true}},
            .run = run};
}

}  // namespace samplescope::app::cli
