#include "analysis/explain/search/region.h"

#include "analysis/explain/search/stale_tiles.h"
#include "texels/columns.h"

#include <algorithm>
#include <map>
#include <set>

namespace samplescope {
namespace {

using State = FitMap::State;

/// How far around a region the background is examined.
constexpr int surroundings = 24;

/// A `distinctiveness` well above what unrelated pictures of flat triangles reach.
constexpr std::int64_t beyond_chance = 96;

/// Counts the evidence of any rect of a map at once.
class EvidenceSums {
public:
    explicit EvidenceSums(const FitMap& map)
        : area_(map.area()), sums_((area_.width() + std::size_t{1}) * (area_.height() + 1)) {
        for (int y = area_.top; y < area_.bottom; ++y) {
            std::uint32_t in_row = 0;
            for (int x = area_.left; x < area_.right; ++x) {
                in_row += map.at({x, y}) == State::evidence ? 1 : 0;
                sums_[index(x + 1, y + 1)] = sums_[index(x + 1, y)] + in_row;
            }
        }
    }

    [[nodiscard]] std::uint32_t in(const Rect& r) const {
        return sums_[index(r.right, r.bottom)] - sums_[index(r.left, r.bottom)] - sums_[index(r.right, r.top)] +
               sums_[index(r.left, r.top)];
    }

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return ((y - area_.top) * (area_.width() + std::size_t{1})) + (x - area_.left);
    }

    Rect area_;
    std::vector<std::uint32_t> sums_;
};

/// The rects without a misfit that reach from the row of `centre` to each row in one direction, as far as they
/// hold `centre`. Of those with equal sides, only the tallest is kept.
std::vector<Rect> clean_halves(const FitMap& map, Point centre, int direction) {
    const Rect& area = map.area();
    std::vector<Rect> halves;
    Rect rect{area.left, centre.y, area.right, centre.y + 1};
    for (int y = centre.y; y >= area.top && y < area.bottom && map.at({centre.x, y}) != State::misfit; y += direction) {
        int left = centre.x;
        int right = centre.x + 1;
        while (left > rect.left && map.at({left - 1, y}) != State::misfit) {
            --left;
        }
        while (right < rect.right && map.at({right, y}) != State::misfit) {
            ++right;
        }
        if (!halves.empty() && left == rect.left && right == rect.right) {
            halves.pop_back();
        }
        rect = {left, std::min(y, centre.y), right, std::max(y, centre.y) + 1};
        halves.push_back(rect);
    }
    return halves;
}

struct Region {
    Site site;
    std::int64_t evidence = 0;

    /// Evidence comes first, since a shared clear colour makes large empty rects fit.
    [[nodiscard]] bool beats(const Region& other) const {
        return std::pair{evidence, pixel_count(site.area)} > std::pair{other.evidence, pixel_count(other.site.area)};
    }
};

Region best_clean_rect(const FitMap& map, const Placement& placement, Point centre) {
    const EvidenceSums sums(map);
    const std::vector<Rect> lowers = clean_halves(map, centre, 1);
    Region best;
    for (const Rect& upper : clean_halves(map, centre, -1)) {
        for (const Rect& lower : lowers) {
            const Rect rect{std::max(upper.left, lower.left), upper.top, std::min(upper.right, lower.right),
                            lower.bottom};
            if (Region region{{placement, rect}, sums.in(rect)}; region.beats(best)) {
                best = std::move(region);
            }
        }
    }
    return best;
}

/// What an area holds of some tiles, in row order.
std::vector<Rect> parts_in(const Rect& area, const std::vector<Rect>& tiles) {
    std::vector<Rect> parts;
    for (const Rect& tile : tiles) {
        if (const Rect part = tile.intersection(area); !part.empty()) {
            parts.push_back(part);
        }
    }
    std::ranges::sort(parts, {}, [](const Rect& part) { return std::pair{part.top, part.left}; });
    return parts;
}

/// The best region of a map, which may hold stale tiles where that clearly gains evidence.
Region best_region(const Pair& pair, const Placement& placement, const FitMap& map, Point centre) {
    Region clean = best_clean_rect(map, placement, centre);
    std::vector<Rect> tiles = find_stale_tiles(pair, placement, map);
    // Any background lies over source tiles of one value.
    std::erase_if(tiles, [&](const Rect& tile) { return !uniform_texel(pair.result, tile); });
    if (tiles.empty()) {
        return clean;
    }
    FitMap excused = map;
    for (const Rect& tile : tiles) {
        excused.excuse(tile);
    }
    Region wider = best_clean_rect(excused, placement, centre);
    wider.site.stale_tiles = parts_in(wider.site.area, tiles);
    // Excusing tiles makes a chance likeness easy to find, so they must be few among many edges.
    const bool believable = wider.evidence >= 32 * std::ssize(wider.site.stale_tiles);
    return believable && wider.evidence > clean.evidence + (clean.evidence / 8) ? wider : clean;
}

/// Carries a region on past the stale tiles along its sides, which may gain it no evidence at all.
Region past_stale_tiles(const Pair& pair, const FitMap& map, Point centre, Region region) {
    const Placement placement = region.site.placement;
    while (!region.site.area.empty()) {
        std::vector<Rect> tiles = stale_tiles_beside(pair, placement, map, region.site.area);
        if (tiles.empty()) {
            break;
        }
        tiles.insert(tiles.end(), region.site.stale_tiles.begin(), region.site.stale_tiles.end());
        // Whole tiles are excused, since the region's border is for the pixels beside them to decide.
        FitMap excused = map;
        for (Rect& tile : tiles) {
            tile = source_tile_at(placement, tile.corner()).intersection(map.area());
            excused.excuse(tile);
        }
        Region wider = best_clean_rect(excused, placement, centre);
        wider.site.stale_tiles = parts_in(wider.site.area, tiles);
        const auto is_flat = [&](const Rect& tile) { return uniform_texel(pair.result, tile).has_value(); };
        if (!wider.beats(region) || !std::ranges::all_of(wider.site.stale_tiles, is_flat)) {
            break;
        }
        region = std::move(wider);
    }
    return region;
}

struct Grown {
    Region region;
    FitMap map;  ///< Of the region and its surroundings.
};

/// Widens the mapped window until the region ends inside it, so that a false lead costs little.
Grown grow(const Pair& pair, const Placement& placement, const Hypothesis& hypothesis, const Rect& seed) {
    const Rect overlap = placement.overlap(pair);
    const Point centre{(seed.left + seed.right) / 2, (seed.top + seed.bottom) / 2};
    Rect window = inflated(seed, 2 * surroundings);
    while (true) {
        FitMap map(pair, {placement, window.intersection(overlap)}, hypothesis);
        Region region = past_stale_tiles(pair, map, centre, best_region(pair, placement, map, centre));
        const Rect needed = inflated(region.site.area, surroundings).intersection(overlap);
        if (region.site.area.empty() || window.contains(needed)) {
            return {std::move(region), std::move(map)};
        }
        window = {window.left - (needed.left < window.left ? window.width() : 0),
                  window.top - (needed.top < window.top ? window.height() : 0),
                  window.right + (needed.right > window.right ? window.width() : 0),
                  window.bottom + (needed.bottom > window.bottom ? window.height() : 0)};
    }
}

/// The strips along the four sides of a rect, as far as they are mapped.
std::array<Rect, 4> strips_around(const Rect& r, int depth, const FitMap& map) {
    std::array<Rect, 4> strips;
    std::ranges::transform(four_sides, strips.begin(),
                           [&](Point outward) { return strip_beside(r, outward, depth).intersection(map.area()); });
    return strips;
}

/// Some of the pixels that stop a region from growing.
Probes obstacles(const Pair& pair, const Grown& grown) {
    Probes probes;
    for (const Rect& line : strips_around(grown.region.site.area, 1, grown.map)) {
        const std::int64_t stride = (grown.map.count(line, State::misfit) / 8) + 1;
        std::int64_t seen = 0;
        for (std::int64_t i = 0; i < pixel_count(line); ++i) {
            const Point p{line.left + static_cast<int>(i % line.width()),
                          line.top + static_cast<int>(i / line.width())};
            if (grown.map.at(p) == State::misfit && seen++ % stride == 0) {
                probes.push_back(read_pixel(pair, grown.region.site.placement, p));
            }
        }
    }
    return probes;
}

/// The pixels of a strip that fit, less those of the commonest value, which may be a shared clear colour.
std::int64_t agreement(const Pair& pair, const FitMap& map, const Rect& strip) {
    std::map<Texel, std::int64_t> counts;
    std::int64_t total = 0;
    std::int64_t commonest = 0;
    for (int y = strip.top; y < strip.bottom; ++y) {
        for (int x = strip.left; x < strip.right; ++x) {
            if (map.at({x, y}) != State::misfit) {
                ++total;
                commonest = std::max(commonest, ++counts[pair.result.texel({x, y})]);
            }
        }
    }
    return total - commonest;
}

/// How unlikely it is that a site fits by chance. Among millions of places, a short edge between two colours
/// always finds its like, so edges count for more the more values the result has there.
std::int64_t distinctiveness(const Pair& pair, const Site& site, std::int64_t evidence) {
    constexpr std::size_t enough_values = 9;
    const Rect& rect = site.area;
    const int bytes = pair.result.layout().bytes;
    std::set<Texel> values{pair.result.texel(rect.corner())};
    std::int64_t outline = 0;
    std::array<std::vector<std::byte>, 2> scratch;
    std::vector<std::uint16_t> room(rect.width());
    const auto note_change = [&](const std::byte* texel) {
        ++outline;
        if (values.size() < enough_values) {
            values.insert(load_texel(texel, bytes));
        }
    };
    for (int y = rect.top; y < rect.bottom && (values.size() < enough_values || outline < evidence); ++y) {
        const std::byte* row = pair.result.row(0, {rect.left, y}, rect.width(), scratch[0]);
        const std::byte* above = pair.result.row(0, {rect.left, std::max(y - 1, rect.top)}, rect.width(), scratch[1]);
        if (!std::equal(row, row + bytes, above)) {
            note_change(row);
        }
        const std::array with_neighbours{RunPair{row + bytes, row}, RunPair{row + bytes, above + bytes}};
        for (const int x : find_differing_texels(with_neighbours, bytes, rect.width() - 1, room.data())) {
            note_change(row + ((x + 1) * bytes));
        }
    }
    // Edges that leave no outline, as where `min` erases a line, show nothing.
    return std::min(evidence, outline) * (std::ssize(values) - 1);
}

/// Whether the picture stops being the source's at the region's sides, as it does where a resolve ends.
bool stands_out(const Pair& pair, const Grown& grown, const Hypothesis& hypothesis) {
    const Rect& rect = grown.region.site.area;
    for (const int depth : {3, surroundings}) {
        for (const Rect& strip : strips_around(rect, depth, grown.map)) {
            if (2 * agreement(pair, grown.map, strip) > grown.map.count(strip, State::misfit)) {
                return false;
            }
        }
    }
    // A chance likeness frays out, a pixel here and there, where a real border cuts through the picture.
    std::int64_t border = 0;
    std::int64_t misfits = 0;
    for (const Rect& line : strips_around(rect, 1, grown.map)) {
        border += pixel_count(line);
        misfits += grown.map.count(line, State::misfit);
    }
    const std::int64_t detail =
        distinctiveness(pair, grown.region.site, grown.region.evidence) / (hypothesis.change_count() > 0 ? 2 : 1);
    return std::min(rect.width(), rect.height()) >= 4 && ((detail >= beyond_chance && 2 * misfits >= border) ||
                                                          (detail >= 3 * beyond_chance && 8 * misfits >= border));
}

}  // namespace

bool is_beyond_chance(const Pair& pair, const Fit& fit) {
    const std::int64_t evidence = FitMap(pair, fit.site, fit.hypotheses[0]).count(fit.site.area, State::evidence);
    return 4 * distinctiveness(pair, fit.site, evidence) >= beyond_chance;
}

std::optional<Fit> fit_region_around(const Pair& pair, const Placement& placement, const Rect& seed) {
    std::optional<Hypothesis> hypothesis = best_fitting(pair.model, take_probes(pair, {placement, seed}));
    if (!hypothesis) {
        return std::nullopt;
    }
    Grown grown = grow(pair, placement, *hypothesis, seed);
    // Rules that tie on the seed can part further out, where the wrong one stops the region short.
    while (!grown.region.site.area.empty()) {
        const auto better = best_fitting(pair.model, take_probes(pair, grown.region.site), obstacles(pair, grown));
        if (!better || better == hypothesis) {
            break;
        }
        Grown again = grow(pair, placement, *better, seed);
        if (!again.region.beats(grown.region)) {
            break;
        }
        hypothesis = better;
        grown = std::move(again);
    }
    return stands_out(pair, grown, *hypothesis) ? fit_site(pair, grown.region.site) : std::nullopt;
}

}  // namespace samplescope
