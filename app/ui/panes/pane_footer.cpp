#include "ui/panes/pane_footer.h"

#include "model/paint/tone.h"
#include "model/text/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace samplescope::app {
namespace {

using Group = std::vector<Footer::Item>;

float line_height() {
    return px(20);
}

float swatch_width(const Footer::Item& item) {
    return item.swatch ? px(14) : 0;
}

/// With the gap after it.
float width_of(const Footer::Item& item) {
    const FontScope font(item.font);
    return swatch_width(item) + text_size(item.text).x + px(10);
}

std::string comparison_text(const Document& document, const Comparison& comparison) {
    if (comparison.equal()) {
        // The expected picture takes over the explained result's rounding.
        const bool lenient = document.active_pane().kind == PaneKind::expected ||
                             document.panes[document.view.other_pane].kind == PaneKind::expected;
        return lenient ? "Equal within rounding" : "Identical";
    }
    return fmt::format("{} pixels differ, {}. PSNR {:.1f} dB", count_text(comparison.different_pixels),
                       std::isinf(comparison.max_codes)
                           ? "some by being NaN"
                           : fmt::format("by up to {} code{}", count_text(std::llround(comparison.max_codes)),
                                         comparison.max_codes == 1 ? "" : "s"),
                       comparison.psnr);
}

/// The classes that occur in any of some maps of one kind.
Group legend_of(const std::vector<SharedOverlay>& maps, std::string_view remark) {
    Group group{{maps.front()->title + std::string(remark)}};
    for (std::size_t index = 0; const LegendEntry& entry : maps.front()->legend) {
        const auto occurs = [&](const SharedOverlay& map) {
            return index < map->legend.size() && map->legend[index].count > 0;
        };
        if (std::ranges::any_of(maps, occurs)) {
            group.push_back({entry.label, colors::text, rgb(entry.color.value_or(0x484848))});
        }
        ++index;
    }
    return group;
}

Group overlay_legend(const Frame& frame) {
    const SharedOverlay& own = frame.results.source().layer.overlay;
    if (!own) {
        return {};
    }
    std::vector maps{own};
    for (const Shown& shown : frame.results.panes()) {
        if (shown.layer.overlay && shown.layer.overlay->title == own->title) {
            maps.push_back(shown.layer.overlay);
        }
    }
    return legend_of(maps, own->cell > 1 && frame.document.source()->resource->modelled() ? " (modelled)" : "");
}

/// The ends and the middle of the false-colour ramp.
Group ramp_legend(const Frame& frame) {
    const Layer& layer = frame.results.source().layer;
    const SubresourceInfo info = frame.results.source_image().info();
    const bool hidden = layer.overlay && !frame.document.shows_resolves();
    if (hidden || curve_for(layer.look, info) != Curve::false_color ||
        (info.layout.is_integer() && !layer.look.range)) {
        return {};
    }
    const Range range = layer.look.range.value_or(Range{});
    Group group{{info.aspect == Aspect::depth ? "Depth" : "Value"}};
    for (const float position : {0.0F, 0.5F, 1.0F}) {
        const double value = std::lerp(range.low, range.high, position / std::exp2(layer.look.exposure));
        group.push_back({number_text(value), colors::text,
                         rgb(srgb_color(ramp_color(holds_depth(info) ? 1 - position : position)))});
    }
    return group;
}

}  // namespace

Footer::Footer(const Frame& frame, float width) : room_(width - px(10)) {
    if (const Difference* difference = frame.results.difference()) {
        const Comparison* comparison = difference->comparison();
        add({{.text = "A − B", .color = colors::text, .font = Font::caption},
             {comparison != nullptr ? comparison_text(frame.document, *comparison) : "", colors::text}});
        const Layout layout = frame.document.view.layout;
        if (const SharedOverlay& map = difference->shown().layer.overlay;
            map && comparison != nullptr && !comparison->equal() &&
            (layout == Layout::grid || layout == Layout::difference)) {
            add(legend_of({map}, ""));
        }
    }
    add(overlay_legend(frame));
    add(ramp_legend(frame));
}

void Footer::add(std::vector<Item> group) {
    if (group.empty()) {
        return;
    }
    const auto make_room = [&](float width) {
        if (pen_.x > 0 && pen_.x + width > room_) {
            pen_ = {0, pen_.y + line_height()};
        }
    };
    float whole = 0;
    for (const Item& item : group) {
        whole += width_of(item);
    }
    make_room(whole);
    for (Item& item : group) {
        make_room(width_of(item));
        item.at = pen_;
        pen_.x += width_of(item);
        items_.push_back(std::move(item));
    }
    pen_.x += px(12);
}

float Footer::height() const {
    return items_.empty() ? 0 : items_.back().at.y + line_height() + px(8);
}

void Footer::draw(const Box& strip) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(strip.min, strip.max, colors::raised);
    for (const Item& item : items_) {
        const FontScope font(item.font);
        const ImVec2 at = strip.min + item.at + ImVec2(px(10), px(7));
        if (item.swatch) {
            list.AddRectFilled(at + ImVec2(0, px(3)), at + ImVec2(px(10), px(13)), *item.swatch, px(2));
        }
        draw_text(at + ImVec2(swatch_width(item), 0), item.text, item.color, room_ - item.at.x - px(6));
    }
}

}  // namespace samplescope::app
