// The parameters of the resolve or the decompress. Every number that can be dragged can be typed here.
#include "model/text/typed_values.h"
#include "model/text/value_text.h"
#include "ui/panels/panels.h"
#include "ui/widgets/pickers.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

constexpr auto tool_segments =
    std::to_array<Segment>({{"Resolve region", "ResolveSubresourceRegion, as in Direct3D 12"},
                            {"Decompress", "DecompressResource, as on Xbox"}});

void draw_rect(const Frame& frame) {
    const Rect& rect = frame.results.placement().rect;
    form_row("Rect");
    const std::string text = fmt::format("{}, {}, {}, {}", rect.left, rect.top, rect.right, rect.bottom);
    if (const auto typed = typed_field("rect", text)) {
        if (const std::optional<Rect> value = frame.accept(parse_rect(*typed))) {
            frame.edits.set(&Call::rect, *value);
        }
    }
    tooltip("Left, top, right, bottom. Right and bottom are excluded. Ctrl+A takes the whole source.");
}

void draw_point(const Frame& frame) {
    const Call& call = frame.document.call;
    const Point at = frame.results.placement().at;
    form_row("At");
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    if (const auto typed = typed_field("point", fmt::format("{}, {}", at.x, at.y))) {
        if (const std::optional<Point> value = frame.accept(parse_point(*typed))) {
            frame.edits.set(&Call::point, value);
        }
    }
    tooltip("Where the rect's top left corner lands in the destination. Drag in a result pane to move it.");
    ImGui::SameLine();
    ImGui::BeginDisabled(!call.point);
    if (icon_button("↺", "Follow the rect's corner again")) {
        frame.edits.set(&Call::point, std::nullopt);
    }
    ImGui::EndDisabled();
}

void draw_format(const Frame& frame) {
    const SubresourceInfo info = frame.document.source_info();
    form_row("Format");
    if (const auto clicked =
            pick_format("call format", frame.document.call.format.value_or(info.view),
                        view_formats(frame.document.source()->desc().format, info.plane), plain_formats())) {
        frame.edits.set(&Call::format, *clicked == info.view ? std::nullopt : clicked);
    }
    tooltip("The call's Format parameter. Those of the source's family come first.");
}

void draw_blank(const Frame& frame) {
    const Call& call = frame.document.call;
    const SubresourceInfo info = frame.document.source_info();
    const Size size = call.blank_size.value_or(Size{info.width, info.height});
    form_row("  Size");
    if (const auto typed = typed_field("destination size", fmt::format("{} x {}", size.width, size.height))) {
        if (const std::optional<Size> value = frame.accept(parse_size(*typed))) {
            frame.edits.set(&Call::blank_size, value);
        }
    }
    const Format own = frame.document.source()->desc().format;
    form_row("  Format");
    if (const auto clicked =
            pick_format("destination format", call.blank_format.value_or(own), family_of(own), plain_formats())) {
        frame.edits.set(&Call::blank_format, *clicked == own ? std::nullopt : clicked);
    }
}

void draw_destination(const Frame& frame, bool in_place) {
    const Call& call = frame.document.call;
    const Surface* destination = in_place ? nullptr : frame.document.find(call.destination);
    const std::string_view unnamed = in_place ? "In place" : "A blank surface";
    form_row("Into");
    if (begin_choice("destination", destination != nullptr ? destination->name : unnamed)) {
        if (call.tool == Tool::decompress && option("In place", in_place)) {
            frame.edits.set(&Call::in_place, true);
        }
        const auto offer = [&](std::string_view name, SurfaceId id) {
            if (option(name, !in_place && id == call.destination)) {
                frame.edits.change([id](Document& document) { choose_destination(document, id); });
            }
        };
        offer("A blank surface", no_surface);
        for (const Surface& surface : frame.document.surfaces) {
            offer(surface.name, surface.id);
        }
        end_choice();
    }
    if (destination != nullptr) {
        if (const auto index = pick_subresource("destination", *destination->resource, call.dst_subresource)) {
            frame.edits.set(&Call::dst_subresource, *index);
        }
    } else if (!in_place) {
        draw_blank(frame);
    }
}

void draw_flags(const Frame& frame) {
    struct Flag {
        DecompressFlags flag;
        Segment text;
    };
    constexpr auto flags = std::to_array<Flag>(
        {{DecompressFlags::clear, {"clear", "Writes the clear colour into fast-cleared tiles"}},
         {DecompressFlags::fmask, {"fmask", "Makes FMask an ordinary image. Includes clear."}},
         {DecompressFlags::expand_color, {"expand-color", "Gives every sample its own slot. Includes fmask."}},
         {DecompressFlags::depth, {"depth", "Expands cleared and plane-compressed depth tiles"}},
         {DecompressFlags::stencil, {"stencil", "Expands cleared and one-value stencil tiles"}}});
    const Call& call = frame.document.call;
    ImGui::Spacing();
    for (const auto& [flag, text] : flags) {
        if (flag == DecompressFlags::fmask || flag == DecompressFlags::stencil) {
            ImGui::SameLine(px(126));
        }
        if (checkbox(text.text, has(call.flags, flag))) {
            frame.edits.set(&Call::flags,
                            static_cast<DecompressFlags>(std::to_underlying(call.flags) ^ std::to_underlying(flag)));
        }
        tooltip(text.tip);
    }
    if (const auto all = checkbox("All subresources", call.every_subresource)) {
        frame.edits.set(&Call::every_subresource, *all);
    }
    tooltip("Every layer and mip, whole: such a call takes no rect and no point");
}

void draw_apply(const Frame& frame) {
    const Result<Warnings>& status = frame.results.call_status();
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::Spacing();
    ImGui::BeginDisabled(!status || !frame.document.has_call());
    if (primary_button("Apply", half)) {
        frame.edits.add(ApplyCall{});
    }
    ImGui::EndDisabled();
    tooltip("Keep what the call writes, so that regions accumulate (Ctrl+Enter). Files are not changed.");
    ImGui::SameLine();
    if (button("Export…", half)) {
        frame.ui.dialog = Dialog::export_file;
    }
    tooltip("Save the region, the whole result or a labelled sheet (Ctrl+E)");
    if (!status) {
        note(status.error().message, colors::error);
        return;
    }
    for (const std::string& warning : *status) {
        note(warning, colors::warning);
    }
    if (const Outcome* outcome = frame.results.decompressed()) {
        note(fmt::format("Tiles touched: {}", count_text(count_tiles(outcome->touched))));
    }
}

}  // namespace

void draw_call_panel(const Frame& frame) {
    const Call& call = frame.document.call;
    const Rect& rect = frame.results.placement().rect;
    if (!section("Call", fmt::format("{} × {}", rect.width(), rect.height()))) {
        return;
    }
    if (const auto clicked = segmented(tool_segments, static_cast<int>(call.tool), ImGui::GetContentRegionAvail().x)) {
        frame.edits.set(&Call::tool, static_cast<Tool>(*clicked));
    }
    const bool in_place = call.tool == Tool::decompress && call.in_place;
    ImGui::BeginDisabled(frame.results.placement_is_fixed());
    draw_rect(frame);
    if (!in_place) {
        draw_point(frame);
    }
    ImGui::EndDisabled();
    draw_format(frame);
    draw_destination(frame, in_place);
    if (call.tool == Tool::decompress) {
        draw_flags(frame);
    } else {
        if (const auto strict = checkbox("Strict", call.strict)) {
            frame.edits.set(&Call::strict, *strict);
        }
        tooltip("Refuse what the documentation forbids but the runtime lets through, instead of warning");
    }
    draw_apply(frame);
}

}  // namespace samplescope::app
