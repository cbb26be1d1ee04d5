#include <samplescope/explain.h>

#include "analysis/explain/gamma.h"
#include "analysis/explain/search/border.h"
#include "analysis/explain/search/inquiry.h"
#include "analysis/explain/wording.h"
#include "base/memory_guard.h"
#include "resource/strip.h"

#include <fmt/format.h>

#include <algorithm>

namespace samplescope {
namespace {

Site site_of(const Verdict& verdict) {
    const Rect& rect = verdict.rect;
    const int origin_y = verdict.flipped ? verdict.at.y + rect.bottom - 1 : verdict.at.y - rect.top;
    return {{{verdict.at.x - rect.left, origin_y}, verdict.flipped}, rect.moved_to(verdict.at)};
}

/// What the proof pixel and the difference picture are measured against.
Hypothesis reference_for(const Pair& pair, const Verdict& verdict) {
    if (verdict.explained()) {
        return {pair.model.usual_rule(), {}};
    }
    Hypothesis nearest{verdict.nearest, verdict.color};
    if (verdict.color.alpha_dropped) {
        const Probes probes = take_probes(pair, site_of(verdict));
        const auto with_alpha = [&](double value) {
            return std::ranges::count(probes, value, [](const PixelPair& probe) { return probe.result[alpha]; });
        };
        nearest.alpha_is_zero = with_alpha(0) > with_alpha(1);
    }
    return nearest;
}

/// Adds what the result's format lost, which no hypothesis has to claim.
void note_format_losses(const Pair& pair, const Measures& measures, ColorChanges& color) {
    const CodeScale& source = pair.model.source_scale();
    const CodeScale& result = pair.model.result_scale();
    const bool narrowed = !is_float(result.layout()) && !result.layout().is_integer();
    color.eight_bit |= narrowed && result.bits(0) == 8 && source.bits(0) > 8;
    color.clamped |= narrowed && measures.exceeds_one && !color.clamped_samples;
    color.alpha_dropped |= measures.has_alpha && !result.has(alpha);
}

Verdict verdict_on(const Pair& pair, const Finding& finding) {
    const Site& site = finding.fit.site;
    const Hypothesis& first = finding.fit.hypotheses.front();
    Verdict verdict{.aspect = pair.source.info().aspect,
                    .rule = finding.explained ? first.rule : RuleChoice{},
                    .nearest = first.rule,
                    .rect = site.placement.source_rect(site.area),
                    .at = site.area.corner(),
                    .flipped = site.placement.flipped,
                    .color = first.color,
                    .stale_tiles = site.stale_tiles};
    for (const Hypothesis& other : finding.fit.hypotheses) {
        if (other.rule != first.rule && !std::ranges::contains(verdict.ties, other.rule)) {
            verdict.ties.push_back(other.rule);
        }
    }
    std::ranges::sort(verdict.ties, {}, [](RuleChoice tie) { return std::pair{tie.rule, tie.sample}; });

    const Hypothesis reference = reference_for(pair, verdict);
    const Measures measures = measure(pair, site, first, reference);
    verdict.rounding = measures.rounding.rounding();
    verdict.lowest_error = measures.rounding.errors().low;
    verdict.highest_error = measures.rounding.errors().high;
    verdict.edge_pixels = measures.edge_pixels;
    verdict.misfit_pixels = measures.misses.pixels;
    verdict.proof = measures.proof;
    if (!site.stale_tiles.empty()) {
        verdict.proof = measure(pair, {site.placement, site.stale_tiles.front()}, first, first).proof;
    }
    const AreaBounds bounds = finding.explained ? bound_area(pair, site, first) : AreaBounds{site.area, site.area};
    verdict.smallest_rect = site.placement.source_rect(bounds.smallest);
    verdict.largest_rect = site.placement.source_rect(bounds.largest);
    if (finding.explained) {
        note_format_losses(pair, measures, verdict.color);
    }
    const bool curve_in_doubt = finding.explained && (first.color.extra_srgb_encode || first.color.extra_srgb_decode) &&
                                likelier_curve(pair.model, first, take_probes(pair, site)) == Curve::either;
    put_into_words(pair, {site.placement, measures, reference, curve_in_doubt}, verdict);
    return verdict;
}

/// The source's plane for each plane of the result. Stencil alone is exported as an integer picture.
std::vector<int> source_planes(const Resource& source, const Resource& result) {
    if (format_info(source.desc().format).planes() == 1) {
        return {0};
    }
    if (format_info(result.desc().format).planes() == 2) {
        return {0, 1};
    }
    return {result.info(0).layout.is_integer() ? 1 : 0};
}

/// A PNG of stencil holds its values as 8-bit codes, so its format does not tell it from a PNG of depth.
bool may_be_stencil_picture(const Resource& source, const Resource& result) {
    const SubresourceInfo info = result.info(0);
    return format_info(source.desc().format).planes() == 2 && info.aspect == Aspect::color &&
           !info.layout.is_integer() && rgba_bits(info.layout)[0] == 8;
}

Result<void> check_pair(const Resource& source, const Resource& result) {
    if (source.desc().samples == 1) {
        return fail(ErrorCode::invalid_argument,
                    "The source has 1 sample, so there is no resolve to explain. Give the multisampled surface first "
                    "and its resolve second.");
    }
    if (result.desc().samples != 1) {
        return fail(
            ErrorCode::invalid_argument,
            fmt::format("The result has {} samples, but a resolve has 1. Use compare for two multisampled surfaces.",
                        result.desc().samples));
    }
    const auto source_bits = rgba_bits(source.info(0).layout);
    const auto result_bits = rgba_bits(result.info(0).layout);
    if (std::ranges::equal(source_bits, result_bits, [](int a, int b) { return a == 0 || b == 0; })) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} and {} have no channel in common.", format_name(source.desc().format),
                                format_name(result.desc().format)));
    }
    return {};
}

bool is_better(const Verdict& a, const Verdict& b) {
    const auto flaws = [](const Verdict& v) {
        return std::tuple{!v.explained(), v.misfit_pixels, -pixel_count(v.rect), v.highest_error - v.lowest_error};
    };
    return flaws(a) < flaws(b);
}

class Explainer {
public:
    Explainer(const Resource& source, const Resource& result, const Progress& progress)
        : source_(source), result_(result), progress_(progress), planes_(source_planes(source, result)) {}

    Result<Explanation> run() {
        Explanation explanation;
        for (int layer = 0; layer < result_.desc().layers; ++layer) {
            hint_.reset();
            for (int plane = 0; plane < std::ssize(planes_); ++plane) {
                std::optional<Verdict> verdict = judge_layer(layer, planes_[plane], plane);
                if (verdict && !verdict->explained() && may_be_stencil_picture(source_, result_)) {
                    verdict = stencil_instead(layer, *verdict);
                }
                if (!verdict) {
                    return fail(ErrorCode::cancelled, "Cancelled.");
                }
                hint_ = verdict->explained() ? site_of(*verdict) : hint_;
                explanation.verdicts.push_back(std::move(*verdict));
                ++judged_;
            }
        }
        return explanation;
    }

private:
    /// Stencil is often blank, so a picture that is blank too stays a failed resolve of depth.
    std::optional<Verdict> stencil_instead(int layer, const Verdict& depth) {
        const Picture picture(result_, depth.result_subresource);
        if (uniform_texel(picture, picture.bounds())) {
            return depth;
        }
        return judge_layer(layer, 1, 0).transform([&](const Verdict& stencil) {
            return stencil.explained() && stencil.edge_pixels > 0 ? stencil : depth;
        });
    }

    /// Arrays of one length pair up layer by layer. Otherwise a result may be of any layer of the source.
    std::optional<Verdict> judge_layer(int layer, int source_plane, int plane) {
        const int layers = source_.desc().layers;
        std::optional<Verdict> best;
        for (int i = 0; i < (layers == result_.desc().layers ? 1 : layers); ++i) {
            std::optional<Verdict> verdict =
                judge(source_.subresource(0, (layer + i) % layers, source_plane), result_.subresource(0, layer, plane));
            if (!verdict) {
                return std::nullopt;
            }
            if (!best || is_better(*verdict, *best)) {
                best = std::move(verdict);
            }
            if (best->explained() && best->rect == source_.info(0).bounds() &&
                best->rounding != Rounding::approximate && best->rounding != Rounding::truncation) {
                break;
            }
        }
        return best;
    }

    std::optional<Verdict> judge(int src_subresource, int result_subresource) {
        const Progress progress = part_of(progress_, judged_, static_cast<int>(planes_.size()) * result_.desc().layers);
        const Pair pair(source_, src_subresource, result_, result_subresource);
        const std::optional<Finding> finding = progress(0) ? inquire(pair, hint_, progress) : std::nullopt;
        return finding.transform([&](const Finding& found) {
            Verdict verdict = verdict_on(pair, found);
            verdict.src_subresource = src_subresource;
            verdict.result_subresource = result_subresource;
            return verdict;
        });
    }

    const Resource& source_;
    const Resource& result_;
    const Progress& progress_;
    std::vector<int> planes_;
    std::optional<Site> hint_;
    int judged_ = 0;
};

}  // namespace

const Verdict& Explanation::main() const {
    const auto unexplained = std::ranges::find(verdicts, false, &Verdict::explained);
    return unexplained == verdicts.end() ? verdicts.front() : *unexplained;
}

Result<Explanation> explain(const Resource& source, const Resource& result, const Progress& progress) {
    return guard_memory(
        [&] { return check_pair(source, result).and_then([&] { return Explainer(source, result, progress).run(); }); });
}

Resource reference_picture(const Resource& source, const Resource& result, const Verdict& verdict) {
    const Pair pair(source, verdict.src_subresource, result, verdict.result_subresource);
    const Hypothesis reference = reference_for(pair, verdict);
    const Site site = site_of(verdict);
    const TexelLayout& layout = pair.model.result_scale().layout();

    std::vector<std::byte> texels(pixel_count(site.area) * layout.bytes);
    result.read(verdict.result_subresource, 0, site.area, texels);
    for_each_band(site.area, [&](int, const Rect& band) {
        for_each_run(pair, site, band, copies_for(pair.model, {&reference, 1}),
                     [&](Point at, int length, const PixelPair& pixel) {
                         Judgement judgement = pair.model.judge(reference, pixel);
                         if (judgement.fits) {
                             return;
                         }
                         for (int c = 0; c < 4; ++c) {
                             judgement.expected[c] = pair.model.judges(c) ? judgement.expected[c] : pixel.result[c];
                         }
                         const Texel texel = encode_texel(layout, judgement.expected);
                         fill_texels(&texels[index_in(site.area, at) * layout.bytes], length, texel, layout.bytes);
                     });
    });
    Resource picture = result;
    picture.write(verdict.result_subresource, 0, site.area, texels);
    return picture;
}

}  // namespace samplescope
