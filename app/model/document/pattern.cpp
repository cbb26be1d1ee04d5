#include "model/document/pattern.h"

#include <array>

namespace samplescope::app {

SamplePositions positions_of(Pattern pattern, int samples) {
    switch (pattern) {
        case Pattern::standard: return SamplePositions::standard(samples);
        case Pattern::flipped: return SamplePositions::flipped(samples);
        case Pattern::centre: break;
    }
    return {};
}

std::optional<Pattern> pattern_of(const SamplePositions& positions, int samples) {
    for (const Pattern pattern : {Pattern::standard, Pattern::flipped, Pattern::centre}) {
        if (positions == positions_of(pattern, samples)) {
            return pattern;
        }
    }
    return std::nullopt;
}

std::string_view pattern_name(Pattern pattern) {
    constexpr std::array<std::string_view, 3> names{"standard", "flipped", "centre"};
    return names[static_cast<std::size_t>(pattern)];
}

}  // namespace samplescope::app
