#include "analysis/explain/search/border.h"

#include "analysis/explain/fit.h"
#include "resource/strip.h"
#include "texels/columns.h"

#include <algorithm>
#include <map>

namespace samplescope {
namespace {

/// The smallest rect around the pixels of `area` that have none of the `blank` values; empty where all do.
Rect around_content(const Picture& picture, const Rect& area, const std::vector<Texel>& blank) {
    const int bytes = picture.layout().bytes;
    std::vector<std::byte> blank_row(static_cast<std::size_t>(area.width()) * bytes);
    fill_texels(blank_row.data(), area.width(), blank.front(), bytes);
    Rect content{area.right, area.bottom, area.left, area.top};
    std::vector<std::byte> scratch;
    std::vector<std::uint16_t> room(area.width());
    for (int y = area.top; y < area.bottom; ++y) {
        const std::byte* const row = picture.row(0, {area.left, y}, area.width(), scratch);
        const RunPair rows{row, blank_row.data()};
        const auto columns = find_differing_texels({&rows, 1}, bytes, area.width(), room.data());
        const auto is_content = [&](int x) {
            return !std::ranges::contains(blank, load_texel(row + (x * bytes), bytes));
        };
        if (const auto first = std::ranges::find_if(columns, is_content); first != columns.end()) {
            const int last = *std::find_if(columns.rbegin(), columns.rend(), is_content);
            content = {std::min(content.left, area.left + *first), std::min(content.top, y),
                       std::max(content.right, area.left + last + 1), y + 1};
        }
    }
    return content;
}

void add_once(std::vector<Texel>& values, const Texel& value) {
    if (!std::ranges::contains(values, value)) {
        values.push_back(value);
    }
}

/// The values that fill a whole side of a picture.
std::vector<Texel> border_values(const Picture& picture) {
    std::vector<Texel> values;
    const Rect all = picture.bounds();
    for (const Rect& side : {Rect{0, 0, all.right, 1}, Rect{0, all.bottom - 1, all.right, all.bottom},
                             Rect{0, 0, 1, all.bottom}, Rect{all.right - 1, 0, all.right, all.bottom}}) {
        if (const auto value = uniform_texel(picture, side)) {
            add_once(values, *value);
        }
    }
    return values;
}

/// The values that are common just outside a side of an area, and so may have lain under its border.
std::vector<Texel> background_values(const Picture& result, const Rect& area) {
    std::vector<Texel> values;
    for (const Point outward : four_sides) {
        const Rect line = strip_beside(area, outward, 1).intersection(result.bounds());
        std::map<Texel, std::int64_t> counts;
        for (int y = line.top; y < line.bottom; ++y) {
            for (int x = line.left; x < line.right; ++x) {
                ++counts[result.texel({x, y})];
            }
        }
        for (const auto& [value, count] : counts) {
            if (count > 1 && 4 * count >= pixel_count(line)) {
                add_once(values, value);
            }
        }
    }
    return values;
}

/// How many lines beyond one side of a rect fit throughout.
int lines_that_fit(const Pair& pair, const Placement& placement, const Hypothesis& hypothesis, const Rect& rect,
                   Point outward) {
    const Rect overlap = placement.overlap(pair);
    int lines = 0;
    // Most borders are plain to see, so the strips start thin.
    for (int depth = 1;; depth *= 4) {
        const Rect strip = strip_beside(rect, outward, depth).intersection(overlap);
        if (strip.empty()) {
            return lines;
        }
        const FitMap map(pair, {placement, strip}, hypothesis);
        for (; lines < depth; ++lines) {
            const Rect line = strip_beside(strip_beside(rect, outward, lines), outward, 1);
            if (!strip.contains(line) || map.count(line, FitMap::State::misfit) > 0) {
                return lines;
            }
        }
    }
}

}  // namespace

std::vector<Rect> rects_inside_blank_border(const Picture& result) {
    std::vector<Rect> rects;
    for (const Texel& value : border_values(result)) {
        rects.push_back(around_content(result, result.bounds(), {value}));
    }
    std::erase_if(rects, [](const Rect& rect) { return rect.empty(); });
    std::ranges::stable_sort(rects, {}, pixel_count);
    return rects;
}

AreaBounds bound_area(const Pair& pair, const Site& site, const Hypothesis& hypothesis) {
    const Rect& area = site.area;
    const std::vector<Texel> blank =
        area == pair.result.bounds() ? border_values(pair.result) : background_values(pair.result, area);
    const Rect content = blank.empty() ? area : around_content(pair.result, area, blank);
    const Rect smallest = content.empty() ? area : content;
    // Each side is carried on for the length of the smallest rect, which any rect that fits has too.
    const Rect across{area.left, smallest.top, area.right, smallest.bottom};
    const Rect down{smallest.left, area.top, smallest.right, area.bottom};
    const auto beyond = [&](const Rect& rect, Point outward) {
        return lines_that_fit(pair, site.placement, hypothesis, rect, outward);
    };
    return {smallest,
            {area.left - beyond(across, {-1, 0}), area.top - beyond(down, {0, -1}), area.right + beyond(across, {1, 0}),
             area.bottom + beyond(down, {0, 1})}};
}

}  // namespace samplescope
