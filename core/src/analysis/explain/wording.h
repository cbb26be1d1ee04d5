#pragma once

#include "analysis/explain/measure.h"

namespace samplescope {

/// Writes the sentence and the details of a verdict whose other fields are filled in. The proof pixel is set
/// against `reference`.
void put_into_words(const Pair& pair, const Placement& placement, const Measures& measures, const Hypothesis& reference,
                    Verdict& verdict);

}  // namespace samplescope
