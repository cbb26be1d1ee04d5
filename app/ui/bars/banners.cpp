// Strips above the pictures: a question about the source, or the verdict on a result.
#include "model/text/verdict_subject.h"
#include "ui/actions.h"
#include "ui/bars/bars.h"
#include "ui/widgets/regions.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>

namespace samplescope::app {
namespace {

void banner(const char* name, ImU32 tint, const Drawing& content) {
    bar(name, {px(14), px(8)}, faded(tint, 0.11F), content);
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + px(3), ImGui::GetItemRectMax().y}, tint);
}

void ask_sample_count(const Frame& frame, const Surface& surface) {
    const int samples = surface.desc().samples;
    const int slices = samples * surface.desc().layers;
    ImGui::AlignTextToFramePadding();
    paragraph(fmt::format("{} records no sample count. Are its {} slices samples?",
                          surface.id == frame.document.call.source ? "This file" : surface.name, slices));
    const std::string yes = fmt::format("Yes, {}x", samples);
    flow(button_width(yes));
    if (primary_button(yes.c_str())) {
        frame.edits.change([confirmed = surface, samples](Document& document) mutable {
            confirmed.origin.samples = samples;
            confirmed.count_is_guess = false;
            replace_surface(document, confirmed);
        });
    }
    for (int other = max_samples; other >= 1; other /= 2) {
        if (other == samples || slices % other != 0) {
            continue;
        }
        const int layers = slices / other;
        const std::string text =
            other == 1 ? "No, an array" : fmt::format("{}x, {} layer{}", other, layers, layers == 1 ? "" : "s");
        flow(button_width(text));
        if (button(text.c_str())) {
            Origin origin = surface.origin;
            origin.samples = other;
            frame.edits.add(Reopen{surface.id, origin});
        }
    }
}

void offer_to_join(const Frame& frame, const Surface& source) {
    OpenOrigins join{.origins = {{.pattern = source.origin.pattern}}};
    for (const Surface& surface : frame.document.surfaces) {
        if (surface.desc() == source.desc() && surface.origin.files.size() == 1) {
            join.origins[0].files.push_back(surface.origin.files[0]);
            join.replaces.push_back(surface.id);
        }
    }
    if (const std::size_t count = join.replaces.size();
        count > 1 && count <= max_samples && std::has_single_bit(count)) {
        std::ranges::sort(join.origins[0].files);
        if (primary_button(fmt::format("Join the {} files as samples", count).c_str())) {
            frame.edits.add(join);
        }
        flow(px(350), px(16));
    }
}

void advise_on_single_sample(const Frame& frame, const Surface& source) {
    const Result<void> usable = check_sample_source(*source.file);
    const std::string advice = usable ? sample_advice(*source.file) : usable.error().message;
    paragraph(advice.empty() ? "This surface has one sample for each pixel, so there is nothing to resolve." : advice);
    if (!usable || source.desc().layers > 1) {
        return;
    }
    offer_to_join(frame, source);
    ImGui::AlignTextToFramePadding();
    label("If it is a grid of samples:", colors::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(170));
    if (const auto typed = typed_field("grid", "", "columns x rows, as 2x2")) {
        if (const std::optional<Grid> grid = frame.accept(parse_grid(*typed))) {
            Origin origin = source.origin;
            origin.grid = grid;
            origin.samples.reset();
            frame.edits.add(Reopen{source.id, origin});
        }
    }
}

std::string subject_of(const Frame& frame, const Verdict& verdict) {
    const Document& document = frame.document;
    std::string subject =
        verdict_subject(*document.source()->resource, *document.find(document.explained)->resource, verdict);
    if (!subject.empty()) {
        subject[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(subject[0])));
    }
    return subject;
}

/// A line for each of the first few. That of another part of the source has a button that shows it.
void list_other_verdicts(const Frame& frame, std::span<const Verdict> others) {
    const std::size_t listed = std::min<std::size_t>(others.size(), 3);
    for (const Verdict& verdict : others.first(listed)) {
        const std::string subject = subject_of(frame, verdict);
        if (verdict.src_subresource == frame.document.call.src_subresource) {
            label(subject + ":", colors::dim);
        } else if (button(subject.c_str())) {
            frame.edits.change([index = verdict.src_subresource](Document& document) {
                choose_source(document, document.call.source, index);
            });
        }
        ImGui::SameLine();
        label(verdict.sentence, verdict.explained() ? colors::text : colors::warning);
    }
    if (const std::span<const Verdict> rest = others.subspan(listed); !rest.empty()) {
        note(fmt::format("Of the other {}, a rule fits {}.", rest.size(),
                         std::ranges::count_if(rest, &Verdict::explained)));
    }
}

bool any_unexplained(const Results::Explained* explained) {
    return explained != nullptr &&
           (!explained->verdict.explained() || !std::ranges::all_of(explained->others, &Verdict::explained));
}

void give_verdict(const Frame& frame) {
    const auto& explanation = frame.results.explanation();
    const auto* explained = explanation.current_value();
    if (explained != nullptr) {
        const Verdict& verdict = explained->verdict;
        {
            const FontScope font(Font::strong);
            const std::string subject = subject_of(frame, verdict);
            paragraph(subject.empty() ? verdict.sentence : subject + ": " + verdict.sentence);
        }
        std::string details;
        for (const std::string& detail : verdict.details) {
            details += detail + ' ';
        }
        if (!details.empty()) {
            note(details);
        }
        list_other_verdicts(frame, explained->others);
        if (verdict.proof) {
            if (primary_button("Show the proof")) {
                go_to_pixel(frame, verdict.source_pixel(*verdict.proof));
            }
            ImGui::SameLine();
        }
    } else if (explanation.current()) {
        paragraph(explanation.error()->message, colors::error);
    } else {
        ImGui::AlignTextToFramePadding();
        label(fmt::format("Finding the rule behind the result… {:.0f}%", explanation.fraction() * 100));
        ImGui::SameLine();
        frame.ui.redraw_within(0.1);
    }
    if (button(explanation.current() ? "Back to the resolves" : "Cancel")) {
        frame.edits.change(stop_explaining);
    }
}

}  // namespace

void draw_banners(const Frame& frame) {
    const Surface* source = frame.document.source();
    if (source == nullptr) {
        return;
    }
    const auto guess = std::ranges::find(frame.document.surfaces, true, &Surface::count_is_guess);
    if (guess != frame.document.surfaces.end()) {
        banner("count", colors::warning, [&] { ask_sample_count(frame, source->count_is_guess ? *source : *guess); });
    }
    if (source->file && source->desc().samples == 1 && frame.document.call.tool == Tool::resolve) {
        banner("advice", colors::accent, [&] { advise_on_single_sample(frame, *source); });
    }
    if (frame.document.explained != no_surface && frame.document.shows_resolves()) {
        const bool unexplained = any_unexplained(frame.results.explanation().current_value());
        banner("verdict", unexplained ? colors::warning : colors::accent, [&] { give_verdict(frame); });
    }
}

}  // namespace samplescope::app
