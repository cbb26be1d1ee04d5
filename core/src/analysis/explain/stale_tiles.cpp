#include "analysis/explain/stale_tiles.h"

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

    /// A sliver at the border is uniform by chance, and a few misfits may be a wrong rule.
    [[nodiscard]] bool is_plain_case() const { return pixel_count(tile) >= 32 && 2 * misfits >= pixel_count(tile); }
};

std::optional<Texel> uniform_samples(const Picture& source, const Rect& rect) {
    const std::optional<Texel> first = uniform_texel(source, rect);
    for (int sample = 1; first && sample < source.samples(); ++sample) {
        if (uniform_texel(source, rect, sample) != first) {
            return std::nullopt;
        }
    }
    return first;
}

/// `corner` is that of any tile of the grid.
std::vector<Suspect> suspects_on_grid(const Pair& pair, const Placement& placement, const FitMap& map, Point corner) {
    const Rect& area = map.area();
    const auto first = [](int from, int on_grid) { return from - ((from - on_grid) & (tile_size - 1)); };
    std::vector<Suspect> suspects;
    for (int y = first(area.top, corner.y); y < area.bottom; y += tile_size) {
        for (int x = first(area.left, corner.x); x < area.right; x += tile_size) {
            const Rect tile = area.intersection({x, y, x + tile_size, y + tile_size});
            if (const std::int64_t misfits = map.count(tile, State::misfit); misfits > 0) {
                suspects.push_back({tile, misfits, uniform_texel(pair.result, tile),
                                    uniform_samples(pair.source, placement.source_rect(tile))});
            }
        }
    }
    // Lesser cases count where they share their value with a plain one.
    std::set<Texel> results;
    std::set<Texel> sources;
    for (const Suspect& suspect : suspects) {
        if (suspect.is_plain_case() && suspect.result) {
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

}  // namespace

std::vector<Rect> find_stale_tiles(const Pair& pair, const Placement& placement, const FitMap& map) {
    const Point source_corner{placement.origin.x, placement.origin.y + (placement.flipped ? 1 : 0)};
    std::vector<Suspect> stale = suspects_on_grid(pair, placement, map, source_corner);
    if (source_corner.x % tile_size != 0 || source_corner.y % tile_size != 0) {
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
    // Most pixels may be stale, but cleared tiles hold no edges.
    Probes probes = take_probes(pair, site);
    if (std::ranges::count_if(probes, &PixelPair::is_edge) >= 8) {
        std::erase_if(probes, [](const PixelPair& probe) { return !probe.is_edge(); });
    }
    const Nearest nearest = nearest_hypothesis(pair.model, probes);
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
