#include "analysis/explain/fit.h"

#include "analysis/explain/gamma.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace samplescope {
namespace {

/// Appends up to `wanted` of the listed pixels, evenly spread. `phase` varies the choice from row to row.
void take_some(const std::vector<int>& listed, std::size_t wanted, std::size_t phase, std::vector<int>& taken) {
    const std::size_t count = std::min(wanted, listed.size());
    for (std::size_t i = 0; i < count; ++i) {
        taken.push_back(listed[((i * listed.size() / count) + (phase * 7)) % listed.size()]);
    }
}

struct Trial {
    double worst = 0;
    std::optional<Point> counterexample;
};

/// Runs hypotheses over every pixel, and gives up on each at its first misfit.
std::vector<Trial> run_trials(const Pair& pair, const Site& site, const std::vector<Hypothesis>& hypotheses) {
    std::vector<std::atomic<bool>> refuted(hypotheses.size());
    const auto bands = map_bands(site.area, [&](const Rect& band) {
        std::vector<Trial> trials(hypotheses.size());
        if (std::ranges::all_of(refuted, [](const std::atomic<bool>& flag) { return flag.load(); })) {
            return trials;
        }
        for_each_run(pair, site, band, copies_for(pair.model, hypotheses), [&](Point at, int, const PixelPair& pixel) {
            const Hypothesis* judged = nullptr;
            double worst = 0;
            for (std::size_t i = 0; i < hypotheses.size(); ++i) {
                if (refuted[i].load(std::memory_order_relaxed)) {
                    continue;
                }
                // Where the samples are equal, the rule makes no difference.
                if (judged == nullptr || pixel.is_edge() || *judged != hypotheses[i].with_rule(judged->rule)) {
                    const Judgement judgement = pair.model.judge(hypotheses[i], pixel);
                    judged = judgement.fits ? &hypotheses[i] : nullptr;
                    worst = judgement.worst;
                    if (!judgement.fits) {
                        refuted[i] = true;
                        trials[i].counterexample = at;
                    }
                }
                trials[i].worst = std::max(trials[i].worst, worst);
            }
        });
        return trials;
    });
    std::vector<Trial> trials(hypotheses.size());
    for (const std::vector<Trial>& band : bands) {
        for (std::size_t i = 0; i < trials.size(); ++i) {
            trials[i].worst = std::max(trials[i].worst, band[i].worst);
            trials[i].counterexample = trials[i].counterexample ? trials[i].counterexample : band[i].counterexample;
        }
    }
    return trials;
}

/// The hypotheses that passed. One that needs most of the tolerance is no tie for one that needs none of it.
/// An exact copy of a sample rules out inexact copies, and for integers, which have no legal average, that too.
std::vector<Hypothesis> winners(const Model& model, const std::vector<Hypothesis>& hypotheses,
                                const std::vector<Trial>& trials) {
    constexpr double exact = 1e-6;
    double tightest = HUGE_VAL;
    for (const Trial& trial : trials) {
        tightest = trial.counterexample ? tightest : std::min(tightest, trial.worst);
    }
    std::vector<Hypothesis> passed;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const bool copies = picks_a_sample(hypotheses[i].rule.rule) || model.source_scale().layout().is_integer();
        const double loosest = copies && tightest <= exact ? exact
                               : tightest <= nearest_code  ? 2 * nearest_code
                                                           : HUGE_VAL;
        if (!trials[i].counterexample && trials[i].worst <= loosest) {
            passed.push_back(hypotheses[i]);
        }
    }
    return passed;
}

}  // namespace

Probes take_probes(const Pair& pair, const Site& site, const std::function<bool(Point)>& unwanted) {
    const Rect& area = site.area;
    const int rows = std::min(area.height(), 24);
    PairRow row(pair, site);
    Probes probes;
    std::vector<int> edges;
    std::vector<int> others;
    for (int i = 0; i < rows; ++i) {
        const int y = area.top + (((2 * i) + 1) * area.height() / (2 * rows));
        row.read(y);
        edges.clear();
        others.clear();
        for (int index = 0; index < row.size(); ++index) {
            if (!row.repeats(index)) {
                (row.is_edge(index) ? edges : others).push_back(index);
            }
        }
        std::vector<int> taken;
        take_some(edges, 4, i, taken);
        take_some(others, 2, i, taken);
        for (const int index : taken) {
            if (!unwanted || !unwanted({row.x(index), y})) {
                probes.push_back(row.pixel(index));
            }
        }
    }
    return probes;
}

bool fits_all(const Model& model, const Hypothesis& hypothesis, const Probes& probes) {
    // The latest probes are counterexamples, which refute the most.
    return std::all_of(probes.rbegin(), probes.rend(),
                       [&](const PixelPair& p) { return model.judge(hypothesis, p).fits; });
}

std::optional<Hypothesis> best_fitting(const Model& model, const Probes& required, const Probes& wanted) {
    std::optional<Hypothesis> best;
    std::ptrdiff_t most = -1;
    for (const Hypothesis& hypothesis : model.hypotheses()) {
        if (most < std::ssize(wanted) && fits_all(model, hypothesis, required)) {
            const auto fits =
                std::ranges::count_if(wanted, [&](const PixelPair& p) { return model.judge(hypothesis, p).fits; });
            best = fits > most ? hypothesis : best;
            most = std::max(most, fits);
        }
    }
    return best;
}

Nearest nearest_hypothesis(const Model& model, const Probes& probes) {
    const double share = 1 / static_cast<double>(std::max<std::size_t>(probes.size(), 1));
    Nearest nearest{.cost = HUGE_VAL};
    const bool any_clear = std::ranges::any_of(probes, [](const PixelPair& p) { return p.result[alpha] == 0; });
    for (const Hypothesis& hypothesis : model.hypotheses()) {
        if (hypothesis.alpha_is_zero && !any_clear) {
            continue;
        }
        // A colour change must earn its place, and of two misses the smaller is better.
        const double handicap = 1 + (0.15 * hypothesis.change_count());
        double cost = 0;
        for (auto probe = probes.begin(); probe != probes.end() && cost < nearest.cost; ++probe) {
            if (const Judgement judgement = model.judge(hypothesis, *probe); !judgement.fits) {
                cost += share * handicap * (1 - (0.4 / (1 + std::log2(1 + judgement.worst))));
            }
        }
        if (cost < nearest.cost) {
            nearest = {hypothesis, cost};
        }
    }
    return nearest;
}

std::optional<Fit> fit_site(const Pair& pair, const Site& site) {
    Probes probes = take_probes(pair, site);
    const std::span<const Hypothesis> all = pair.model.hypotheses();
    // Anything can be made black or white by enough changes, so a blank result gets none.
    const int most_changes =
        uniform_texel(pair.result, site.area) && !uniform_texel(pair.source, site.placement.source_rect(site.area))
            ? 0
            : all.back().change_count();
    for (int changes = 0; changes <= most_changes; ++changes) {
        std::vector<Hypothesis> standing;
        for (const Hypothesis& hypothesis : all) {
            if (hypothesis.change_count() != changes) {
                continue;
            }
            if (const auto fitting = with_fitting_curve(pair.model, hypothesis, probes)) {
                standing.push_back(*fitting);
            }
        }
        if (standing.empty()) {
            continue;
        }
        const std::vector<Trial> trials = run_trials(pair, site, standing);
        if (std::vector<Hypothesis> passed = winners(pair.model, standing, trials); !passed.empty()) {
            return Fit{site, std::move(passed)};
        }
        for (const Trial& trial : trials) {
            probes.push_back(read_pixel(pair, site.placement, *trial.counterexample));
        }
    }
    return std::nullopt;
}

FitMap::FitMap(const Pair& pair, const Site& site, const Hypothesis& hypothesis)
    : area_(site.area), states_(pixel_count(site.area), State::fit) {
    for_each_band(area_, [&](int, const Rect& band) {
        for_each_run(pair, site, band, copies_for(pair.model, {&hypothesis, 1}),
                     [&](Point at, int length, const PixelPair& pixel) {
                         if (!pair.model.judge(hypothesis, pixel).fits) {
                             std::fill_n(&states_[index_in(area_, at)], length, State::misfit);
                         } else if (pixel.is_edge() && pair.model.spread(pixel) > clear_spread) {
                             states_[index_in(area_, at)] = State::evidence;
                         }
                     });
    });
}

std::int64_t FitMap::count(const Rect& rect, State state) const {
    std::int64_t total = 0;
    for (int y = rect.top; y < rect.bottom && !rect.empty(); ++y) {
        total += std::ranges::count(std::span(&states_[index_in(area_, {rect.left, y})], rect.width()), state);
    }
    return total;
}

void FitMap::excuse(const Rect& rect) {
    for (int y = rect.top; y < rect.bottom; ++y) {
        std::fill_n(&states_[index_in(area_, {rect.left, y})], rect.width(), State::fit);
    }
}

}  // namespace samplescope
