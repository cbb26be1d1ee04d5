#include "analysis/explain/search/stale_tiles.h"

#include <algorithm>
#include <set>

namespace samplescope {
namespace {

using State = FitMap::State;

struct Suspect {
    Rect tile;
    std::int64_t misfits = 0;
    std::optional<Texel> result;  ///< The tile's one value, where it has just one.
    std::optional<Texel> source;

    /// A few misfits may be a wrong rule.
    [[nodiscard]] bool is_mostly_wrong() const { return 2 * misfits >= pixel_count(tile); }
    [[nodiscard]] bool is_plain_case() const { return pixel_count(tile) >= 32 && is_mostly_wrong(); }
    /// The source is often uniform in a sliver at the border by chance, so only the result speaks for one.
    [[nodiscard]] bool is_filled() const { return result && misfits >= 2 && is_mostly_wrong(); }
};

/// `corner` is that of any tile of the grid.
Rect tile_at(Point corner, Point pixel) {
    const auto first = [](int from, int on_grid) { return from - ((from - on_grid) & (tile_size - 1)); };
    return Rect{0, 0, tile_size, tile_size}.moved_to({first(pixel.x, corner.x), first(pixel.y, corner.y)});
}

Point source_corner(const Placement& placement) {
    return {placement.origin.x, placement.origin.y + (placement.flipped ? 1 : 0)};
}

/// The tiles of a grid, cut to an area, in row order.
std::vector<Rect> tiles_in(const Rect& area, Point corner) {
    const Rect first = tile_at(corner, area.corner());
    std::vector<Rect> tiles;
    for (int y = first.top; y < area.bottom; y += tile_size) {
        for (int x = first.left; x < area.right; x += tile_size) {
            tiles.push_back(area.intersection(first.moved_to({x, y})));
        }
    }
    return tiles;
}

std::optional<Texel> uniform_samples(const Picture& source, const Rect& rect) {
    const std::optional<Texel> first = uniform_texel(source, rect);
    for (int sample = 1; first && sample < source.samples(); ++sample) {
        if (uniform_texel(source, rect, sample) != first) {
            return std::nullopt;
        }
    }
    return first;
}

std::vector<Suspect> suspects_on_grid(const Pair& pair, const Placement& placement, const FitMap& map, Point corner) {
    std::vector<Suspect> suspects;
    for (const Rect& tile : tiles_in(map.area(), corner)) {
        if (const std::int64_t misfits = map.count(tile, State::misfit); misfits > 0) {
            suspects.push_back({tile, misfits, uniform_texel(pair.result, tile),
                                uniform_samples(pair.source, placement.source_rect(tile))});
        }
    }
    // Lesser cases count where they share their value with a plain one.
    std::set<Texel> results;
    std::set<Texel> sources;
    for (const Suspect& suspect : suspects) {
        if (suspect.result && suspect.is_filled()) {
            results.insert(*suspect.result);
        }
        if (suspect.is_plain_case() && suspect.source) {
            sources.insert(*suspect.source);
        }
    }
    std::erase_if(suspects, [&](const Suspect& suspect) {
        const bool like_result = suspect.result && results.contains(*suspect.result);
        const bool like_source = suspect.source && sources.contains(*suspect.source);
        return !like_result && !like_source;
    });
    return suspects;
}

std::int64_t total_misfits(const std::vector<Suspect>& suspects) {
    return std::ranges::fold_left(suspects, std::int64_t{0},
                                  [](std::int64_t sum, const Suspect& s) { return sum + s.misfits; });
}

/// The stale pieces of a strip, provided that all its others are clean. A flat background is uniform and wrong as
/// well, but its value goes on past the piece.
std::vector<Rect> stale_pieces(const Pair& pair, const FitMap& map, Point corner, const Rect& strip, Point outward) {
    std::vector<Rect> stale;
    std::set<Texel> stale_values;
    std::set<Texel> other_values;
    std::int64_t clean_pixels = 0;
    for (const Rect& piece : tiles_in(strip, corner)) {
        const Suspect suspect{piece, map.count(piece, State::misfit), uniform_texel(pair.result, piece), {}};
        if (suspect.misfits == 0) {
            clean_pixels += pixel_count(piece);
            other_values.insert(pair.result.texel(piece.corner()));
            continue;
        }
        if (!suspect.result || !suspect.is_filled()) {
            return {};
        }
        stale.push_back(piece);
        stale_values.insert(*suspect.result);
        if (const Rect beyond = strip_beside(piece, outward, 1); pair.result.bounds().contains(beyond)) {
            other_values.insert(pair.result.texel(beyond.corner()));
            other_values.insert(pair.result.texel({beyond.right - 1, beyond.bottom - 1}));
        }
    }
    const bool goes_on = std::ranges::any_of(stale_values, [&](const Texel& v) { return other_values.contains(v); });
    return goes_on || 3 * clean_pixels < pixel_count(strip) ? std::vector<Rect>{} : stale;
}

/// Probes that stale tiles are unlikely to have spoilt, however many there are.
Probes sound_probes(const Pair& pair, const Site& site) {
    const auto in_flat_tile = [&](Point p) {
        return std::ranges::any_of(std::array{source_corner(site.placement), Point{}}, [&](Point corner) {
            return uniform_texel(pair.result, tile_at(corner, p).intersection(site.area)).has_value();
        });
    };
    const auto has_edges = [](const Probes& probes) { return std::ranges::count_if(probes, &PixelPair::is_edge) >= 8; };
    Probes probes = take_probes(pair, site, in_flat_tile);
    if (!has_edges(probes)) {
        probes = take_probes(pair, site);
    }
    // An earlier frame may show through cleared tiles, but those hold no edges.
    if (has_edges(probes)) {
        std::erase_if(probes, [](const PixelPair& probe) { return !probe.is_edge(); });
    }
    return probes;
}

}  // namespace

Rect source_tile_at(const Placement& placement, Point pixel) {
    return tile_at(source_corner(placement), pixel);
}

std::vector<Rect> stale_tiles_beside(const Pair& pair, const Placement& placement, const FitMap& map,
                                     const Rect& rect) {
    const Point corner = source_corner(placement);
    for (const auto& [outward, past_grid] : {std::pair{Point{-1, 0}, rect.left - corner.x},
                                             {Point{1, 0}, rect.right - corner.x},
                                             {Point{0, -1}, rect.top - corner.y},
                                             {Point{0, 1}, rect.bottom - corner.y}}) {
        for (int depth = tile_size; depth > 0 && past_grid % tile_size == 0; --depth) {
            if (const Rect strip = strip_beside(rect, outward, depth); map.area().contains(strip)) {
                if (std::vector<Rect> stale = stale_pieces(pair, map, corner, strip, outward); !stale.empty()) {
                    return stale;
                }
            }
        }
    }
    return {};
}

std::vector<Rect> find_stale_tiles(const Pair& pair, const Placement& placement, const FitMap& map) {
    const Point corner = source_corner(placement);
    std::vector<Suspect> stale = suspects_on_grid(pair, placement, map, corner);
    if (corner.x % tile_size != 0 || corner.y % tile_size != 0) {
        std::vector<Suspect> others = suspects_on_grid(pair, placement, map, {});
        if (total_misfits(others) > total_misfits(stale)) {
            stale = std::move(others);
        }
    }
    std::vector<Rect> tiles(stale.size());
    std::ranges::transform(stale, tiles.begin(), &Suspect::tile);
    return tiles;
}

std::optional<Fit> fit_around_stale_tiles(const Pair& pair, Site site) {
    const Nearest nearest = nearest_hypothesis(pair.model, sound_probes(pair, site));
    if (nearest.cost > 0.6 || uniform_texel(pair.result, site.area)) {
        return std::nullopt;
    }
    FitMap map(pair, site, nearest.hypothesis);
    site.stale_tiles = find_stale_tiles(pair, site.placement, map);
    std::int64_t stale_pixels = 0;
    for (const Rect& tile : site.stale_tiles) {
        map.excuse(tile);
        stale_pixels += pixel_count(tile);
    }
    const bool rest_is_telling =
        map.count(site.area, State::evidence) >= 8 || 4 * stale_pixels <= pixel_count(site.area);
    return stale_pixels > 0 && rest_is_telling ? fit_site(pair, site) : std::nullopt;
}

}  // namespace samplescope
