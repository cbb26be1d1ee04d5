#include "analysis/explain/search/inquiry.h"

#include "analysis/explain/search/border.h"
#include "analysis/explain/search/placement_search.h"
#include "analysis/explain/search/region.h"
#include "analysis/explain/search/rival.h"
#include "analysis/explain/search/stale_tiles.h"

#include <algorithm>
#include <set>

namespace samplescope {
namespace {

/// In lookups of source pixels, so that the verdict does not depend on the machine. Under a second of them.
constexpr std::int64_t search_budget = 64'000'000;
/// What preparing a batch of anchors and following its leads cost, in the same unit.
constexpr std::int64_t batch_work = 1'000'000;

struct SearchPass {
    Rect within;
    int window_side = 0;
    int min_contrast = 0;
    std::int64_t budget = 0;
};

class Inquiry {
public:
    Inquiry(const Pair& pair, const Progress& progress)
        : pair_(pair), progress_(progress), inner_rects_(rects_inside_blank_border(pair.result)) {}

    std::optional<Finding> run(const std::optional<Site>& hint) {
        std::vector<Site> sites = likely_sites(hint);
        // A blank result would match any flat part of a larger source.
        const bool blank = uniform_texel(pair_.result, pair_.result.bounds()).has_value();
        std::optional<Fit> fit;
        if (!blank || pair_.result.bounds().contains(pair_.source.bounds()) || hint) {
            fit = fit_any(sites);
        }
        if (!fit && !blank) {
            fit = search();
        }
        if (cancelled_) {
            return std::nullopt;
        }
        if (fit) {
            return Finding{find_ordinary_rival(pair_, *fit).value_or(*fit), true};
        }
        sites.insert(sites.end(), near_misses_.begin(), near_misses_.end());
        return Finding{nearest_fit(sites), false};
    }

private:
    /// The areas that leave nothing of the result unaccounted for, or that take the whole source.
    [[nodiscard]] std::vector<Site> complete_sites(const Placement& placement) const {
        const Rect overlap = placement.overlap(pair_);
        std::vector<Site> sites;
        for (const Rect& inner : inner_rects_) {
            if (overlap.contains(inner) && inner != overlap) {
                sites.push_back({placement, inner});
            }
        }
        if (!sites.empty() || std::ranges::contains(inner_rects_, overlap) || overlap == pair_.result.bounds() ||
            pixel_count(overlap) == pixel_count(pair_.source.bounds())) {
            sites.insert(sites.begin(), {placement, overlap});
        }
        return sites;
    }

    [[nodiscard]] std::vector<Site> likely_sites(const std::optional<Site>& hint) const {
        std::vector<Placement> placements{{}, {{0, pair_.source.bounds().bottom - 1}, true}};
        if (pair_.result.bounds().bottom != pair_.source.bounds().bottom) {
            placements.push_back({{0, pair_.result.bounds().bottom - 1}, true});
        }
        std::vector<Site> sites;
        if (hint) {
            sites.push_back({hint->placement, hint->area});
        }
        for (const Placement& placement : placements) {
            sites.push_back({placement, placement.overlap(pair_)});
        }
        for (const Placement& placement : placements) {
            std::ranges::copy_if(complete_sites(placement), std::back_inserter(sites),
                                 [&](const Site& site) { return site.area != placement.overlap(pair_); });
        }
        return sites;
    }

    [[nodiscard]] std::optional<Fit> fit_any(const std::vector<Site>& sites) const {
        for (const Site& site : sites) {
            if (auto fit = fit_site(pair_, site)) {
                return fit;
            }
        }
        // A blank border can pass for stale tiles too, but then adds its value to theirs.
        std::optional<Fit> best;
        for (const Site& site : sites) {
            std::optional<Fit> fit = fit_around_stale_tiles(pair_, site);
            if (fit && (!best || stale_values(*fit) < stale_values(*best))) {
                best = std::move(fit);
            }
            if (best && stale_values(*best) == 1) {
                break;
            }
        }
        return best;
    }

    [[nodiscard]] std::size_t stale_values(const Fit& fit) const {
        std::set<Texel> values;
        for (const Rect& tile : fit.site.stale_tiles) {
            values.insert(pair_.result.texel(tile.corner()));
        }
        return values.size();
    }

    /// Whether a region is just the clean part of a larger one, inside a blank border, that has a few wrong pixels.
    [[nodiscard]] bool is_part_of_damaged_region(const Fit& fit) const {
        const Site& site = fit.site;
        return std::ranges::any_of(inner_rects_, [&](const Rect& inner) {
            if (inner == site.area || !inner.contains(site.area) || !site.placement.overlap(pair_).contains(inner)) {
                return false;
            }
            const FitMap map(pair_, {site.placement, inner, site.stale_tiles}, fit.hypotheses[0]);
            return 4 * map.count(inner, FitMap::State::misfit) < pixel_count(inner) - pixel_count(site.area);
        });
    }

    std::optional<Fit> search() {
        const Envelope envelope(pair_);
        const Rect whole = pair_.result.bounds();
        const Rect inner = inner_rects_.empty() ? whole : inner_rects_.front();
        // The second pass takes faint windows too, and where there is little to search, ones that fit small regions.
        const bool little = pixel_count(inner) <= 256 * 256;
        std::vector<SearchPass> passes{{inner, 8, 4, search_budget * 5 / 8},
                                       {inner, little ? 4 : 8, 0, search_budget / 8}};
        if (inner != whole) {
            passes.push_back({whole, 8, 4, search_budget / 4});
        }
        std::int64_t total_work = 0;
        for (const SearchPass& pass : passes) {
            if (pass.min_contrast == 0 && !little && total_work >= passes[0].budget) {
                continue;  // Clear windows were plentiful, and faint ones would do no better.
            }
            AnchorSource source(pair_, envelope, pass.within, pass.window_side, pass.min_contrast);
            for (const std::int64_t limit = total_work + pass.budget; total_work < limit;) {
                cancelled_ = progress_ && !progress_(std::min(1.0, static_cast<double>(total_work) / search_budget));
                const std::vector<Rect> anchors = source.next_batch();
                if (cancelled_) {
                    return std::nullopt;
                }
                if (anchors.empty()) {
                    break;
                }
                const Votes votes = vote_on_placement(pair_, envelope, anchors);
                total_work += votes.work + batch_work;
                if (auto fit = follow(votes.leads)) {
                    return fit;
                }
            }
        }
        return std::nullopt;
    }

    /// The largest fit of any lead. A small crop can fit in several places, whose rules then tie.
    std::optional<Fit> follow(const std::vector<Lead>& leads) {
        std::vector<Fit> fits;
        for (const Lead& lead : leads) {
            std::optional<Fit> fit;
            const auto visits = std::ranges::count(followed_, lead.placement);
            followed_.push_back(lead.placement);
            if (visits == 0) {
                std::vector<Site> sites = complete_sites(lead.placement);
                std::erase_if(sites, [](const Site& site) { return pixel_count(site.area) < 16; });
                fit = fit_any(sites);
                // Colour changes and stale tiles multiply the ways in which a small crop can fit by chance.
                const bool contrived = fit && (fit->hypotheses[0].change_count() > 0 || !fit->site.stale_tiles.empty());
                if (contrived && !is_beyond_chance(pair_, *fit)) {
                    fit.reset();
                }
                if (followed_.size() == 1) {
                    near_misses_ = sites;
                }
            }
            // An anchor can mislead, so a placement gets a second one. A complete fit needs no region to rival it.
            if (!fit && visits < 2 && fits.empty()) {
                fit = fit_region_around(pair_, lead.placement, lead.anchor);
                if (fit && is_part_of_damaged_region(*fit)) {
                    fit.reset();
                }
            }
            if (fit) {
                fits.push_back(std::move(*fit));
            }
        }
        return fits.empty() ? std::nullopt : std::optional(merge(fits));
    }

    static Fit merge(std::vector<Fit>& fits) {
        const auto merit = [](const Fit& fit) {
            return std::tuple{fit.site.stale_tiles.size(), -pixel_count(fit.site.area),
                              fit.hypotheses[0].change_count()};
        };
        std::ranges::stable_sort(fits, {},
                                 [&](const Fit& fit) { return std::pair{merit(fit), fit.hypotheses[0].rule.rule}; });
        Fit best = fits[0];
        for (const Fit& other : std::span(fits).subspan(1)) {
            if (merit(other) == merit(best)) {
                best.hypotheses.insert(best.hypotheses.end(), other.hypotheses.begin(), other.hypotheses.end());
            }
        }
        return best;
    }

    /// A later site must be clearly nearer than an earlier one, or noise would choose the place.
    [[nodiscard]] Fit nearest_fit(const std::vector<Site>& sites) const {
        Fit best;
        double lowest = HUGE_VAL;
        for (const Site& site : sites) {
            const Nearest nearest = nearest_hypothesis(pair_.model, take_probes(pair_, site));
            if (nearest.cost < lowest * 0.8) {
                best = {site, {nearest.hypothesis}};
                lowest = nearest.cost;
            }
        }
        return best;
    }

    const Pair& pair_;
    const Progress& progress_;
    std::vector<Rect> inner_rects_;
    std::vector<Placement> followed_;
    std::vector<Site> near_misses_;
    bool cancelled_ = false;
};

}  // namespace

std::optional<Finding> inquire(const Pair& pair, const std::optional<Site>& hint, const Progress& progress) {
    return Inquiry(pair, progress).run(hint);
}

}  // namespace samplescope
