// The open surfaces, and the settings under which the chosen one is read.
#include "ui/panels/panels.h"
#include "ui/widgets/pickers.h"

#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app {
namespace {

std::string details_of(const Surface& surface) {
    std::string text = fmt::format(
        "{}\n{}, {}", surface.origin.files.empty() ? surface.name : to_utf8(surface.origin.files[0]),
        size_summary(surface.desc()), format_name(surface.file ? surface.file->stored_format : surface.desc().format));
    for (const std::string& line : surface.file ? surface.file->notes : Warnings{}) {
        text += '\n' + line;
    }
    return text + "\nRight-click for more.";
}

void draw_context_menu(const Frame& frame, const Surface& surface) {
    const SurfaceId id = surface.id;
    if (id != frame.document.call.source && surface.desc().samples == 1 && frame.document.shows_resolves() &&
        option("Explain as a resolve of the source", false)) {
        frame.edits.change([id](Document& document) { explain_surface(document, id); });
    }
    if (option("Use as the destination", false)) {
        frame.edits.change([id](Document& document) { choose_destination(document, id); });
    }
    if (option("Close", false)) {
        frame.edits.change([id](Document& document) { close_surface(document, id); });
    }
}

void draw_row(const Frame& frame, const Surface& surface) {
    const Call& call = frame.document.call;
    std::string role = fmt::format("{}x", surface.desc().samples);
    if (surface.id == frame.document.explained || surface.id == call.destination) {
        role = surface.id == call.destination ? "dst" : "result";
    }
    ImGui::PushID(surface.id);
    if (option(surface.name + (surface.edited ? " •" : ""), surface.id == call.source, role)) {
        frame.edits.change([id = surface.id](Document& document) { choose_source(document, id); });
    }
    tooltip(details_of(surface));
    if (ImGui::BeginPopupContextItem("menu")) {
        draw_context_menu(frame, surface);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

std::optional<int> pick_sample_count(const Surface& surface) {
    const int samples = surface.desc().samples;
    const bool drawn = !surface.origin.scene.empty();
    std::optional<int> clicked;
    if (begin_choice("samples", fmt::format("{}x", samples))) {
        for (int count = 1; count <= max_samples; count *= 2) {
            if ((drawn || samples * surface.desc().layers % count == 0) &&
                option(fmt::format("{}x", count), count == samples)) {
                clicked = count;
            }
        }
        end_choice();
    }
    tooltip("Samples for each pixel. In a file, slice = layer × samples + sample.");
    return clicked;
}

std::optional<Pattern> pick_pattern(const Surface& surface) {
    constexpr auto options =
        std::to_array<Segment>({{"Standard", "Direct3D's sample positions"},
                                {"Flipped", "The same, mirrored vertically, as in files exported from OpenGL"},
                                {"Centre", "Every sample at the pixel's centre"},
                                {"Custom"}});
    constexpr int custom = 3;
    const std::optional<Pattern> pattern = pattern_of(surface.resource->positions(), surface.desc().samples);
    const auto clicked = pattern ? choice("positions", std::span(options).first(custom), static_cast<int>(*pattern))
                                 : choice("positions", options, custom);
    tooltip("Where the samples lie. Files exported from OpenGL have the flipped pattern.");
    return clicked && *clicked != custom ? std::optional(static_cast<Pattern>(*clicked)) : std::nullopt;
}

void draw_settings(const Frame& frame, const Surface& surface) {
    Origin origin = surface.origin;
    // Settings read the surface again, which would drop what was applied to it.
    ImGui::BeginDisabled(surface.edited);
    form_row("Read as");
    const Format format = surface.desc().format;
    const bool assembled = surface.file && (surface.file->type == FileType::png || surface.file->type == FileType::exr);
    if (const auto clicked = pick_format("surface format", format, family_of(format),
                                         assembled || !surface.file ? plain_formats() : std::vector<Format>{})) {
        origin.format = clicked;
    }
    tooltip("The surface's format. Older RenderDoc drops sRGB and depth tags, which this puts back.");
    form_row("Samples");
    ImGui::SetNextItemWidth(px(56));
    if (const std::optional<int> clicked = pick_sample_count(surface)) {
        origin.samples = clicked;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const std::optional<Pattern> clicked = pick_pattern(surface)) {
        origin.pattern = clicked;
    }
    ImGui::EndDisabled();
    if (origin != surface.origin) {
        frame.edits.add(Reopen{surface.id, origin});
    }
}

}  // namespace

void draw_surfaces_panel(const Frame& frame) {
    const Surface* source = frame.document.source();
    if (!section("Surfaces", source != nullptr ? size_summary(source->desc()) : "")) {
        return;
    }
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(7));
    for (const Surface& surface : frame.document.surfaces) {
        draw_row(frame, surface);
    }
    ImGui::PopStyleVar();
    if (source == nullptr) {
        note("Nothing is open.");
        return;
    }
    ImGui::Spacing();
    draw_settings(frame, *source);
    if (const auto index = pick_subresource("source", *source->resource, frame.document.call.src_subresource)) {
        frame.edits.change([id = source->id, index](Document& document) { choose_source(document, id, *index); });
    }
}

}  // namespace samplescope::app
