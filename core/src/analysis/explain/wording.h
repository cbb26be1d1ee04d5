#pragma once

#include "analysis/explain/measure.h"

namespace samplescope {

/// What the words rest on, besides the verdict's own fields.
struct Grounds {
    Placement placement;
    Measures measures;
    Hypothesis reference;         ///< What the proof pixel is set against.
    bool curve_in_doubt = false;  ///< Gamma 2.2 fits as well as the sRGB conversion that is named.
};

/// Writes the sentence and the details of a verdict whose other fields are filled in.
void put_into_words(const Pair& pair, const Grounds& grounds, Verdict& verdict);

}  // namespace samplescope
