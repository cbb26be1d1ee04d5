#include "ui/panes/sample_cells.h"

#include "model/paint/tone.h"
#include "model/text/value_text.h"
#include "ui/widgets/widgets.h"

#include <utility>

namespace samplescope::app {
namespace {

using Polygon = std::vector<ImVec2>;

/// From 0 at `start` screen pixels for each pixel to 1 at half as many again.
float fade_in(double zoom, float start) {
    return std::clamp(static_cast<float>((zoom / px(start)) - 1) * 2, 0.0F, 1.0F);
}

float dot(ImVec2 a, ImVec2 b) {
    return (a.x * b.x) + (a.y * b.y);
}

/// The part of a convex polygon that is nearer to `own` than to `other`.
Polygon nearer_part(const Polygon& polygon, ImVec2 own, ImVec2 other) {
    const auto side = [&](ImVec2 p) { return dot(p - ((own + other) / 2), other - own); };
    Polygon part;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const ImVec2 from = polygon[i];
        const ImVec2 to = polygon[(i + 1) % polygon.size()];
        if (side(from) <= 0) {
            part.push_back(from);
        }
        if (side(from) * side(to) < 0) {
            part.push_back(from + ((to - from) * (side(from) / (side(from) - side(to)))));
        }
    }
    return part;
}

/// A sample's share of the unit square.
struct Cell {
    ImVec2 position;
    Polygon outline;
    ImVec2 middle;
};

std::vector<Cell> cells_of(const SamplePositions& positions, Point pixel, int samples) {
    const auto place = [&](const SamplePositions& pattern, int sample) {
        const SampleOffset offset = pattern.at(pixel, sample);
        return ImVec2(0.5F + (static_cast<float>(offset.x) / 16), 0.5F + (static_cast<float>(offset.y) / 16));
    };
    // Samples that share a place have no cells of their own, so the standard pattern lends them some.
    bool distinct = true;
    for (int a = 0; a < samples; ++a) {
        for (int b = 0; b < a; ++b) {
            distinct = distinct && positions.at(pixel, a) != positions.at(pixel, b);
        }
    }
    const SamplePositions seeds = distinct ? positions : SamplePositions::standard(samples);
    std::vector<Cell> cells;
    for (int sample = 0; sample < samples; ++sample) {
        Cell cell{place(positions, sample), {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        for (int other = 0; other < samples; ++other) {
            if (other != sample) {
                cell.outline = nearer_part(cell.outline, place(seeds, sample), place(seeds, other));
            }
        }
        for (const ImVec2 corner : cell.outline) {
            cell.middle += corner / static_cast<float>(cell.outline.size());
        }
        cells.push_back(std::move(cell));
    }
    return cells;
}

/// The screen colours of a rect's samples: an image for each.
std::vector<ImU32> colors_of(const Layer& layer, const Rect& rect, int first_sample, int samples) {
    const SubresourceInfo info = layer.image.info();
    const Tone tone(layer.look, info);
    const std::size_t count = static_cast<std::size_t>(rect.width()) * rect.height();
    std::vector<std::byte> texels(count * info.layout.bytes);
    std::vector<Color> light(count);
    std::vector<ImU32> colors(count * samples);
    for (int i = 0; i < samples; ++i) {
        layer.image.resource->read(layer.image.subresource, first_sample + i, rect, texels);
        tone.map(texels.data(), light);
        for (Color& color : light) {
            const float behind = 0.16F * (1 - color[3]);  // The checkerboard's mean.
            color = {color[0] + behind, color[1] + behind, color[2] + behind, 1};
        }
        encode_row(format_info(Format::r8g8b8a8_unorm_srgb).layout, light,
                   reinterpret_cast<std::byte*>(&colors[i * count]));
    }
    return colors;
}

ImU32 ink_on(ImU32 background) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(background);
    return (0.3F * color.x) + (0.6F * color.y) + (0.1F * color.z) > 0.55F ? IM_COL32_BLACK : IM_COL32_WHITE;
}

void trace(ImDrawList& list, const Cell& cell, const Box& square) {
    for (const ImVec2 corner : cell.outline) {
        list.PathLineTo(square.min + (corner * square.size()));
    }
}

void fill_cell(ImDrawList& list, const Cell& cell, const Box& square, ImU32 color) {
    // Smoothed borders would let the picture shine through between neighbours.
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    trace(list, cell, square);
    list.PathFillConvex(color);
    list.Flags = flags;
}

void draw_lines(const std::vector<std::string>& lines, ImVec2 centre, ImU32 ink) {
    const float height = ImGui::GetFontSize() - px(1);
    float y = centre.y - (height * static_cast<float>(lines.size()) / 2);
    for (const std::string& line : lines) {
        ImGui::GetWindowDrawList()->AddText({std::round(centre.x - (text_size(line).x / 2)), std::round(y)}, ink,
                                            line.c_str());
        y += height;
    }
}

/// The number stands on the side of the dot that faces the middle of the pixel.
void mark_sample(const Cell& cell, const Box& square, ImU32 ink, float radius, std::optional<int> number) {
    const ImVec2 at = square.min + (cell.position * square.size());
    ImGui::GetWindowDrawList()->AddCircleFilled(at, radius, faded(ink, 0.75F), 10);
    if (number) {
        const float away = px(*number > 9 ? 13 : 9);
        draw_lines({std::to_string(*number)}, at + ImVec2(cell.position.x > 0.6F ? -away : away, 0), faded(ink, 0.9F));
    }
}

void draw_grid(const Canvas& canvas, const Rect& area, float strength) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box box = canvas.to_screen(area);
    const ImU32 color = rgb(0x808080, 0.45F * strength);
    const float width = px(canvas.zoom > px(100) ? 2 : 1);
    for (int x = area.left + 1; x < area.right; ++x) {
        const float at = canvas.to_screen(Point{x, area.top}).min.x;
        list.AddRectFilled({at, box.min.y}, {at + width, box.max.y}, color);
    }
    for (int y = area.top + 1; y < area.bottom; ++y) {
        const float at = canvas.to_screen(Point{area.left, y}).min.y;
        list.AddRectFilled({box.min.x, at}, {box.max.x, at + width}, color);
    }
}

/// How much of each sample there is room to show.
struct Detail {
    float cells;
    bool dots;
    bool numbers;
    bool values;
};

void draw_values(const Layer& layer, Point pixel, int sample, const Cell& cell, const Box& square, ImU32 ink) {
    const Texel texel = layer.image.resource->texel(layer.image.subresource, pixel, sample);
    const std::vector<std::string> lines = value_texts(layer.image.info().layout, texel);
    ImVec2 centre = square.min + (cell.middle * square.size());
    if (layer.image.samples() > 1 && !layer.sample) {
        // Clear of the dot, on the side where the cell has more room.
        const float reach = (ImGui::GetFontSize() * static_cast<float>(lines.size()) / 2) + px(6);
        const float dot_y = square.min.y + (cell.position.y * square.size().y);
        centre.y = cell.position.y < 0.5F ? std::max(centre.y, dot_y + reach) : std::min(centre.y, dot_y - reach);
    }
    draw_lines(lines, centre, ink);
}

void draw_samples(const Layer& layer, const Canvas& canvas, const Rect& area, const Detail& detail) {
    const int samples = layer.sample ? 1 : layer.image.samples();
    const int first = layer.sample.value_or(0);
    const std::vector<ImU32> colors = colors_of(layer, area, first, samples);
    const std::size_t stride = colors.size() / samples;
    std::array<std::vector<Cell>, 4> quad;
    for (int i = 0; i < 4; ++i) {
        quad[i] = cells_of(layer.image.resource->positions(), {i & 1, i / 2}, samples);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < stride; ++index) {
        const Point pixel{area.left + static_cast<int>(index % area.width()),
                          area.top + static_cast<int>(index / area.width())};
        const std::vector<Cell>& cells = quad[((pixel.y & 1) * 2) + (pixel.x & 1)];
        const Box square = canvas.to_screen(pixel);
        bool differ = false;
        for (int i = 1; i < samples; ++i) {
            differ = differ || colors[index + (i * stride)] != colors[index];
        }
        for (int i = 0; i < samples && differ && !layer.overlay; ++i) {
            fill_cell(list, cells[i], square, faded(colors[index + (i * stride)], detail.cells));
        }
        for (int i = 0; i < samples; ++i) {
            const ImU32 ink = layer.overlay ? IM_COL32_WHITE : ink_on(colors[index + (i * stride)]);
            if (samples > 1 && detail.numbers) {
                trace(list, cells[i], square);
                list.PathStroke(faded(ink, 0.1F), 1.0F, ImDrawFlags_Closed);
            }
            if (samples > 1 && detail.dots) {
                const float radius = std::min(static_cast<float>(canvas.zoom) / 30, px(3));
                mark_sample(cells[i], square, ink, radius, detail.numbers ? std::optional(i) : std::nullopt);
            }
            if (detail.values) {
                draw_values(layer, pixel, first + i, cells[i], square, ink);
            }
        }
    }
}

}  // namespace

void draw_close_up(const Layer& layer, const Canvas& canvas, const Rect& part) {
    const float grid = fade_in(canvas.zoom, 9);
    if (!layer.image || grid == 0) {
        return;
    }
    const Rect area = canvas.visible().intersection(part).intersection(layer.image.info().bounds());
    if (area.empty()) {
        return;
    }
    const int samples = layer.sample ? 1 : layer.image.samples();
    const double cell_size = canvas.zoom / std::sqrt(samples);
    const float value_height = 15.0F * static_cast<float>(layer.image.info().layout.channel_count());
    const Detail detail{.cells = samples > 1 ? fade_in(canvas.zoom, 12) : 0,
                        .dots = canvas.zoom >= px(32),
                        .numbers = cell_size >= px(34),
                        .values = !layer.overlay && cell_size >= px(std::max(value_height, 70.0F) +
                                                                    (samples > 1 ? value_height + 20 : 0))};
    if (detail.cells > 0 || detail.values) {
        const FontScope font(Font::figures);
        draw_samples(layer, canvas, area, detail);
    }
    draw_grid(canvas, area, grid);
}

void draw_pixel_diagram(const Layer& layer, Point pixel, const Box& square) {
    const int samples = layer.image.samples();
    const std::vector<ImU32> colors = colors_of(layer, Rect{0, 0, 1, 1}.moved_to(pixel), 0, samples);
    const std::vector<Cell> cells = cells_of(layer.image.resource->positions(), pixel, samples);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int i = 0; i < samples; ++i) {
        fill_cell(list, cells[i], square, colors[i]);
    }
    const FontScope font(Font::figures);
    for (int i = 0; i < samples; ++i) {
        trace(list, cells[i], square);
        list.PathStroke(rgb(0x707070), 1.0F, ImDrawFlags_Closed);
        mark_sample(cells[i], square, ink_on(colors[i]), px(5) / 2, i);
    }
}

ImU32 sample_color(const Layer& layer, Point pixel, int sample) {
    return colors_of(layer, Rect{0, 0, 1, 1}.moved_to(pixel), sample, 1).front();
}

}  // namespace samplescope::app
