#include "ui/widgets/pickers.h"

#include <fmt/format.h>

#include <algorithm>

namespace samplescope::app {
namespace {

std::optional<int> pick_index(const char* name, std::string_view plural, int chosen, int count) {
    if (count <= 1) {
        return std::nullopt;
    }
    form_row(name);
    std::optional<int> clicked;
    if (begin_choice(name, fmt::format("{}  ({} {})", chosen, count, plural))) {
        for (int index = 0; index < count; ++index) {
            if (option(std::to_string(index), index == chosen)) {
                clicked = index;
            }
        }
        end_choice();
    }
    return clicked;
}

template <class Test>
std::vector<Format> formats_where(Test test) {
    std::vector<Format> formats;
    for (const FormatInfo& info : all_formats()) {
        if (test(info)) {
            formats.push_back(info.format);
        }
    }
    return formats;
}

}  // namespace

std::string size_summary(const ResourceDesc& desc) {
    return fmt::format("{} × {}, {}x{}{}", desc.width, desc.height, desc.samples,
                       desc.layers > 1 ? fmt::format(", {} layers", desc.layers) : "",
                       desc.mips > 1 ? fmt::format(", {} mips", desc.mips) : "");
}

std::vector<Format> plain_formats() {
    return formats_where([](const FormatInfo& info) { return info.kind <= FormatKind::depth_stencil; });
}

std::vector<Format> family_of(Format format) {
    return formats_where([family = format_info(format).family](const FormatInfo& info) {
        return info.family == family && info.kind <= FormatKind::depth_stencil;
    });
}

std::optional<Format> pick_format(const char* name, Format chosen, const std::vector<Format>& first,
                                  const std::vector<Format>& others) {
    std::optional<Format> clicked;
    const FontScope font(Font::note);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (px(24) - ImGui::GetFontSize()) / 2);
    const bool open = begin_choice(name, format_name(chosen));
    if (open) {
        for (const std::vector<Format>* list : {&first, &others}) {
            for (const Format format : *list) {
                if ((list == &first || !std::ranges::contains(first, format)) &&
                    option(format_name(format), format == chosen)) {
                    clicked = format;
                }
            }
            if (list == &first && !first.empty() && !others.empty()) {
                ImGui::Separator();
            }
        }
        end_choice();
    }
    ImGui::PopStyleVar();
    return clicked;
}

std::optional<int> pick_subresource(const char* name, const Resource& resource, int chosen) {
    const SubresourceInfo info = resource.info(chosen);
    std::optional<int> plane;
    ImGui::PushID(name);
    if (format_info(resource.desc().format).planes() > 1) {
        form_row("Plane");
        constexpr auto planes = std::to_array<Segment>({{"Depth"}, {"Stencil"}});
        plane = segmented(planes, info.plane, ImGui::GetContentRegionAvail().x);
    }
    const std::optional<int> layer = pick_index("Layer", "layers", info.layer, resource.desc().layers);
    const std::optional<int> mip = pick_index("Mip", "mips", info.mip, resource.desc().mips);
    ImGui::PopID();
    const int index =
        resource.subresource(mip.value_or(info.mip), layer.value_or(info.layer), plane.value_or(info.plane));
    return index != chosen ? std::optional(index) : std::nullopt;
}

void draw_word_report(const WordReport& report) {
    note(report.summary, colors::text);
    const FontScope font(Font::figures);
    if (!ImGui::BeginTable("fields", 3, ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    ImGui::TableSetupColumn("bits");
    ImGui::TableSetupColumn("name");
    ImGui::TableSetupColumn("meaning", ImGuiTableColumnFlags_WidthStretch);
    for (const WordField& field : report.fields) {
        for (const std::string* text : {&field.bits, &field.name}) {
            ImGui::TableNextColumn();
            ImGui::TextDisabled("%s", text->c_str());
            name_last_item(*text);
        }
        ImGui::TableNextColumn();
        paragraph(fmt::format("{:#x}: {}{}", field.value, field.meaning, field.our_model ? " (our model)" : ""));
    }
    ImGui::EndTable();
}

}  // namespace samplescope::app
