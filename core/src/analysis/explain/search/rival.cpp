#include "analysis/explain/search/rival.h"

#include "analysis/explain/measure.h"

#include <numeric>

namespace samplescope {
namespace {

/// Places in a large flat part of the source all pass the first test, so the further ones are bounded.
constexpr std::int64_t lookup_budget = 1'000'000;

class RivalSearch {
public:
    /// `anchor` is a pixel of `area` that few others resemble.
    RivalSearch(const Pair& pair, const Rect& area, Point anchor)
        : pair_(pair), area_(area), anchor_(anchor), usual_{pair.model.usual_rule(), {}} {}

    /// The first place that fits among those which put the anchor on a pixel of `band`.
    [[nodiscard]] std::optional<Placement> scan(const Rect& band, const Value& anchor_result,
                                                std::int64_t budget) const {
        std::vector<std::uint16_t> columns(band.width());
        std::iota(columns.begin(), columns.end(), std::uint16_t{0});
        SampleRow row(pair_);
        PixelPair pixel{.result = anchor_result};
        Point last_misfit = area_.corner();
        for (int y = band.top; y < band.bottom && budget > 0; ++y) {
            row.read({band.left, y}, band.width());
            row.select(columns);
            bool anchor_fits = false;
            for (int i = 0; i < band.width() && budget > 0; ++i) {
                if (!row.repeats(i)) {
                    row.get(i, pixel);
                    anchor_fits = is_tight(pixel);
                }
                const Placement placement{{anchor_.x - band.left - i, anchor_.y - y}};
                if (anchor_fits && fits_throughout(placement, last_misfit, budget)) {
                    return placement;
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_tight(const PixelPair& pixel) const {
        const Judgement judgement = pair_.model.judge(usual_, pixel);
        return judgement.fits && judgement.worst <= nearest_code;
    }

    /// The pixel that refuted one place mostly refutes the next, so it goes first.
    bool fits_throughout(const Placement& placement, Point& last_misfit, std::int64_t& budget) const {
        const auto fits = [&](Point at) {
            --budget;
            last_misfit = at;
            return is_tight(read_pixel(pair_, placement, at));
        };
        bool all = fits(last_misfit);
        for (int y = area_.top; y < area_.bottom && all; ++y) {
            for (int x = area_.left; x < area_.right && all; ++x) {
                all = fits({x, y});
            }
        }
        return all;
    }

    const Pair& pair_;
    Rect area_;
    Point anchor_;
    Hypothesis usual_;
};

}  // namespace

std::optional<Fit> find_ordinary_rival(const Pair& pair, const Fit& fit) {
    const Hypothesis& first = fit.hypotheses[0];
    const Rect& area = fit.site.area;
    const Rect source = pair.source.bounds();
    if (first.rule == pair.model.usual_rule() || !fit.site.stale_tiles.empty() || pixel_count(area) > 256 * 256 ||
        pixel_count(area) == pixel_count(source)) {
        return std::nullopt;
    }
    const Measures measures = measure(pair, fit.site, first, first);
    if (measures.rounding.rounding() < Rounding::truncation) {
        return std::nullopt;
    }
    const Point anchor = measures.proof.value_or(area.corner());
    const Value anchor_result = read_pixel(pair, fit.site.placement, anchor).result;
    const Rect places = Rect{0, 0, source.width() - area.width() + 1, source.height() - area.height() + 1}.moved_to(
        {anchor.x - area.left, anchor.y - area.top});
    const RivalSearch search(pair, area, anchor);
    const auto scan = [&](const Rect& band) {
        return search.scan(band, anchor_result, lookup_budget * band.height() / places.height());
    };
    for (const std::optional<Placement>& placement : map_bands(places, scan)) {
        if (placement) {
            return fit_site(pair, {*placement, area});
        }
    }
    return std::nullopt;
}

}  // namespace samplescope
