// The picked pixel: every sample with its bits and weight, each pane's result, and the other surfaces.
#include "model/text/value_text.h"
#include "ui/panels/panels.h"
#include "ui/panes/sample_cells.h"

#include <fmt/format.h>

namespace samplescope::app {
namespace {

/// A line of a table of channels, with room for a sample's number before it and for its weight after it.
void draw_columns(const std::vector<std::string>& texts, ImU32 color) {
    const float lead = px(20);
    const float tail = px(42);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = (ImGui::GetContentRegionAvail().x - lead - tail) / static_cast<float>(texts.size());
    for (float x = lead; const std::string& text : texts) {
        x += width;
        draw_text(at + ImVec2(std::floor(x - std::min(text_size(text).x, width)), 0), text, color, width);
    }
}

/// The values of one sample over its raw bits, after a swatch and a number.
void draw_texel(const Layer& layer, Point pixel, int sample, std::string_view number, std::string_view weight) {
    const FontScope font(Font::figures);
    const TexelLayout layout = layer.image.info().layout;
    const Texel texel = layer.image.resource->texel(layer.image.subresource, pixel, sample);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float line = ImGui::GetFontSize();
    const float width = ImGui::GetContentRegionAvail().x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at + ImVec2(0, px(1)), at + ImVec2(px(6), 2 * line), sample_color(layer, pixel, sample), px(2));
    list.AddRect(at + ImVec2(0, px(1)), at + ImVec2(px(6), 2 * line), rgb(0xFFFFFF, 0.2F), px(2));
    draw_text(at + ImVec2(px(10), 0), number, colors::dim);
    draw_text(at + ImVec2(width - text_size(weight).x, 0), weight, colors::accent);
    draw_columns(value_texts(layout, texel), colors::text);
    ImGui::SetCursorScreenPos(at + ImVec2(0, line));
    const std::vector<std::string> codes = code_texts(layout, texel);
    if (codes.size() > 2 && layout.bits[0] == 32) {
        // Four words of eight digits take two lines.
        draw_columns({codes.begin(), codes.begin() + 2}, colors::dim);
        ImGui::SetCursorScreenPos(at + ImVec2(0, 2 * line));
        draw_columns({codes.begin() + 2, codes.end()}, colors::dim);
    } else {
        draw_columns(codes, colors::dim);
    }
    ImGui::Dummy({width, line});
}

struct Weights {
    std::array<double, max_samples> own{};
    double neighbours = 0;
    bool known = false;
};

Weights weights_of(const Frame& frame, Point pixel) {
    const Document& document = frame.document;
    Weights weights;
    const Pane* pane = document.active_resolve();
    if (pane == nullptr || pane->engine == Engine::driver || document.view.in_memory) {
        return weights;
    }
    BoundResolve call = bind_resolve(document, *pane);
    call.region.src_rect.reset();
    for (const SampleWeight& share : sample_weights(*call.src, call.region, pixel)) {
        (share.pixel == pixel ? weights.own[share.sample] : weights.neighbours) += share.weight;
        weights.known = true;
    }
    return weights;
}

void draw_samples(const Frame& frame, const Layer& layer, Point pixel) {
    const Weights weights = weights_of(frame, pixel);
    const float side = px(layer.image.samples() > 4 ? 132 : 92);
    if (layer.image.samples() > 1) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        draw_pixel_diagram(layer, pixel, {corner, corner + ImVec2(side, side)});
        ImGui::Dummy({side, side});
        ImGui::SameLine(0, px(10));
        ImGui::BeginGroup();
        note(frame.document.view.in_memory ? "Each slot as it lies in memory."
                                           : "Each sample's value, over its raw bits.");
        if (weights.known) {
            note(fmt::format("Weights in {}.", frame.results.panes()[frame.document.view.active_pane].title),
                 colors::accent);
        }
        if (weights.neighbours != 0) {
            note(fmt::format("Neighbours have {:.0f}%.", weights.neighbours * 100), colors::accent);
        }
        ImGui::EndGroup();
    }
    for (int sample = 0; sample < layer.image.samples(); ++sample) {
        const double percent = weights.own[sample] * 100;
        const std::string weight =
            weights.known ? fmt::format("{:.{}f}%", percent, std::abs(percent) < 9.95 ? 1 : 0) : "";
        draw_texel(layer, pixel, sample, std::to_string(sample), weight);
    }
}

void draw_results(const Frame& frame, Point picked) {
    const std::vector<Shown>& panes = frame.results.panes();
    if (!frame.document.shows_resolves() || !section("Results")) {
        return;
    }
    for (std::size_t i = 0; i < panes.size(); ++i) {
        if (frame.document.panes[i].kind == PaneKind::difference) {
            continue;
        }
        const std::optional<Point> pixel = panes[i].image_pixel(panes[i].placement.to_pane(picked));
        const FontScope font(Font::note);
        label(panes[i].title, colors::dim);
        if (pixel && panes[i].status && !panes[i].busy) {
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
            draw_texel(panes[i].layer, *pixel, 0, "", "");
        } else {
            ImGui::SameLine();
            label_right(!panes[i].status ? "refused" : (panes[i].busy ? "working…" : "outside the rect"), colors::dim);
        }
    }
}

void draw_other_plane(const Frame& frame, std::string_view name, const Image& image, Point pixel) {
    const FontScope font(Font::note);
    label(name, colors::dim);
    const Layer layer{.image = image, .look = {.exposure = frame.document.view.look.exposure}};
    for (int sample = 0; sample < image.samples(); ++sample) {
        if (image.info().layout.channel_count() > 2) {
            draw_texel(layer, pixel, sample, std::to_string(sample), "");
            continue;
        }
        const FontScope figures(Font::figures);
        const Texel texel = image.resource->texel(image.subresource, pixel, sample);
        std::vector<std::string> texts = value_texts(image.info().layout, texel);
        for (const std::string& code : code_texts(image.info().layout, texel)) {
            texts.push_back("0x" + code);
        }
        draw_columns(texts, colors::text);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(10));
        label(std::to_string(sample), colors::dim);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
    }
    ImGui::Dummy({0, 0});
}

/// The same mip and layer of every open surface, plane by plane.
void draw_other_surfaces(const Frame& frame, Point pixel) {
    const Document& document = frame.document;
    const SubresourceInfo own = document.source_info();
    if ((document.surfaces.size() == 1 && own.aspect == Aspect::color) || !section("Other surfaces")) {
        return;
    }
    for (const Surface& surface : document.surfaces) {
        const ResourceDesc& desc = surface.desc();
        const int planes = format_info(desc.format).planes();
        for (int plane = 0; plane < planes; ++plane) {
            const Image image{surface.resource,
                              surface.resource->subresource(std::min(own.mip, desc.mips - 1),
                                                            std::min(own.layer, desc.layers - 1), plane)};
            if ((surface.id != document.call.source || plane != own.plane) && image.info().bounds().contains(pixel)) {
                draw_other_plane(frame, surface.name + (plane == 1 ? ", stencil" : ""), image, pixel);
            }
        }
    }
}

}  // namespace

void draw_pixel_panel(const Frame& frame) {
    const std::optional<Point>& picked = frame.document.view.picked;
    const Layer& layer = frame.results.source().layer;
    if (!section("Pixel", picked ? fmt::format("{}, {}", picked->x, picked->y) : "")) {
        return;
    }
    if (!picked || !layer.image || !layer.image.info().bounds().contains(*picked)) {
        note("Click a pixel to list its samples. Zoom in to see them at their places.");
        return;
    }
    draw_samples(frame, layer, *picked);
    draw_results(frame, *picked);
    draw_other_surfaces(frame, *picked);
}

}  // namespace samplescope::app
