#include <samplescope/resolve.h>

#include "ops/resolve_plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace samplescope {
namespace {

int winner(const std::vector<Value>& values, int channel, bool highest) {
    int best = 0;
    for (int sample = 1; sample < std::ssize(values); ++sample) {
        const double value = values[sample][channel];
        const double leader = values[best][channel];
        if ((std::isnan(leader) && !std::isnan(value)) || (highest ? value > leader : value < leader)) {
            best = sample;
        }
    }
    return best;
}

double brightness(Reduction reduction, const Value& value) {
    switch (reduction) {
        case Reduction::karis: return std::inner_product(luma_weights.begin(), luma_weights.end(), value.begin(), 0.0);
        case Reduction::lottes: return std::max({value[0], value[1], value[2]});
        default: return 0;
    }
}

std::vector<SampleWeight> kernel_weights(const Kernel& kernel, Point pixel, const Rect& bounds) {
    std::vector<SampleWeight> weights;
    for (const Tap& tap : kernel.taps_at(pixel)) {
        const Point from{std::clamp(pixel.x + tap.dx, 0, bounds.right - 1),
                         std::clamp(pixel.y + tap.dy, 0, bounds.bottom - 1)};
        // At the border, several taps read one sample.
        const auto twin = std::ranges::find_if(
            weights, [&](const SampleWeight& w) { return w.pixel == from && w.sample == tap.sample; });
        (twin == weights.end() ? weights.emplace_back(from, tap.sample) : *twin).weight += tap.weight;
    }
    return weights;
}

}  // namespace

std::vector<SampleWeight> sample_weights(const Resource& src, const ResolveRegion& call, Point pixel) {
    const Result<ResolvePlan> plan = plan_resolve(nullptr, src, call);
    if (!plan || plan->reduction == Reduction::copy_samples ||
        !src.info(call.src_subresource).bounds().contains(pixel)) {
        return {};
    }
    const Reduction reduction = plan->reduction;
    if (reduction == Reduction::kernel) {
        return kernel_weights(plan->kernel, pixel, src.info(call.src_subresource).bounds());
    }

    std::vector<Value> values(src.desc().samples);
    for (int sample = 0; sample < std::ssize(values); ++sample) {
        values[sample] = decode_texel(plan->layout, src.texel(call.src_subresource, pixel, sample));
    }
    const int channel = plan->layout.channels == "A" ? 3 : 0;
    const int chosen = reduction == Reduction::sample0 ? 0 : winner(values, channel, reduction == Reduction::max);
    std::vector<SampleWeight> weights;
    double total = 0;
    for (int sample = 0; sample < std::ssize(values); ++sample) {
        const double weight = reduction < Reduction::average
                                  ? static_cast<double>(sample == chosen)
                                  : 1 / (1 + std::max(brightness(reduction, values[sample]), 0.0));
        weights.push_back({pixel, sample, weight});
        total += weight;
    }
    for (SampleWeight& share : weights) {
        share.weight /= total;
    }
    return weights;
}

}  // namespace samplescope
