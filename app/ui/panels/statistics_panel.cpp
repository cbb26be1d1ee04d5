// A histogram of the rect, and statistics for each sample index.
#include "model/text/value_text.h"
#include "ui/panels/panels.h"
#include "ui/widgets/regions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace samplescope::app {
namespace {

/// The RGBA indices of the channels that the look shows.
std::vector<int> shown_channels(Channels channels, const Statistics& statistics) {
    const std::optional<int> alone = lone_channel(channels);
    std::vector<int> shown;
    for (int c = 0; c < 4; ++c) {
        if ((alone ? c == *alone : c < 3) && statistics.all[c].count > 0) {
            shown.push_back(c);
        }
    }
    return shown;
}

void draw_histogram(const RectFigures& figures, const std::vector<int>& channels) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, px(64));
    ImGui::Dummy(size);
    name_last_item("histogram");
    tooltip("Samples in the rect by value. Heights are square roots, so that rare values show.");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + size, colors::canvas, px(4));
    std::uint64_t tallest = 1;
    for (const int c : channels) {
        tallest = std::max(tallest, std::ranges::max(figures.histogram[c]));
    }
    constexpr std::array tints{rgb(0xF0783C), rgb(0x4FD1A5), rgb(0x5A9CFF), colors::text};
    for (const int c : channels) {
        const std::vector<std::uint64_t>& bins = figures.histogram[c];
        const ImU32 tint = channels.size() == 1 ? colors::accent : tints[c];
        const float step = (size.x - px(8)) / static_cast<float>(bins.size());
        std::vector<ImVec2> tops;
        for (float x = at.x + px(4); const std::uint64_t count : bins) {
            const float share = std::sqrt(static_cast<float>(count) / static_cast<float>(tallest));
            const float top = at.y + size.y - px(2) - (count == 0 ? 0 : std::max(share * (size.y - px(8)), px(1)));
            list.AddRectFilled({x, top}, {x + step, at.y + size.y - px(2)}, faded(tint, 0.2F));
            tops.emplace_back(x + (step / 2), top);
            x += step;
        }
        // The joints at narrow peaks reach far beyond them.
        clipped({at, at + size},
                [&] { list.AddPolyline(tops.data(), static_cast<int>(tops.size()), faded(tint, 0.9F), px(1)); });
    }
    const FontScope font(Font::figures);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(2));
    if (figures.bins.logarithmic) {
        draw_text(ImGui::GetCursorScreenPos() + ImVec2(std::floor((size.x - text_size("in stops").x) / 2), 0),
                  "in stops", colors::dim);
    }
    label(number_text(figures.bins.range.low), colors::dim);
    ImGui::SameLine();
    label_right(number_text(figures.bins.range.high), colors::dim);
}

void draw_row(std::string_view name, std::span<const std::string> cells, ImU32 color) {
    ImGui::TableNextColumn();
    label(name, colors::dim);
    for (const std::string& cell : cells) {
        ImGui::TableNextColumn();
        label_right(cell, color);
    }
}

void draw_sample_row(std::string_view name, const SampleStatistics& sample, const std::vector<int>& channels) {
    ChannelStatistics all{.min = HUGE_VAL, .max = -HUGE_VAL};
    for (const int c : channels) {
        if (sample[c].count > 0) {
            all = {all.count + sample[c].count, std::min(all.min, sample[c].min), std::max(all.max, sample[c].max),
                   all.mean + (sample[c].mean * static_cast<double>(sample[c].count))};
        }
    }
    if (all.count > 0) {
        draw_row(name,
                 std::array{number_text(all.min), number_text(all.mean / static_cast<double>(all.count)),
                            number_text(all.max)},
                 colors::text);
    }
}

}  // namespace

void draw_statistics_panel(const Frame& frame) {
    const RectFigures* figures = frame.figures.of_rect().value();
    if (!section("In the rect", figures != nullptr ? count_text(figures->statistics.pixels) + " pixels" : "") ||
        figures == nullptr) {
        return;
    }
    const Statistics& statistics = figures->statistics;
    const std::vector<int> channels = shown_channels(frame.document.view.look.channels, statistics);
    draw_histogram(*figures, channels);
    const FontScope font(Font::figures);
    if (ImGui::BeginTable("samples", 4, ImGuiTableFlags_SizingStretchSame)) {
        draw_row("Sample", std::to_array<std::string>({"min", "mean", "max"}), colors::dim);
        for (std::size_t i = 0; i < statistics.samples.size() && statistics.samples.size() > 1; ++i) {
            draw_sample_row(std::to_string(i), statistics.samples[i], channels);
        }
        draw_sample_row("all", statistics.all, channels);
        ImGui::EndTable();
    }
    if (statistics.samples.size() > 1) {
        fact("Edge pixels",
             fmt::format("{} ({:.1f}%)", count_text(statistics.edge_pixels),
                         100.0 * static_cast<double>(statistics.edge_pixels) / static_cast<double>(statistics.pixels)));
    }
}

}  // namespace samplescope::app
