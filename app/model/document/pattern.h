// The sample patterns that have a name.
#pragma once

#include <samplescope/sample_positions.h>

#include <cstdint>
#include <optional>
#include <string_view>

namespace samplescope::app {

enum class Pattern : std::uint8_t { standard, flipped, centre };

[[nodiscard]] SamplePositions positions_of(Pattern pattern, int samples);

/// The first pattern with these positions; nothing for programmable ones.
[[nodiscard]] std::optional<Pattern> pattern_of(const SamplePositions& positions, int samples);

/// As the command line spells it.
[[nodiscard]] std::string_view pattern_name(Pattern pattern);

}  // namespace samplescope::app
