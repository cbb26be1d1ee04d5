#pragma once

#include <samplescope/explain.h>

namespace samplescope::app {

/// Which layer and plane a verdict is about, as in "layer 1, depth"; empty where there is only one.
[[nodiscard]] std::string verdict_subject(const Resource& source, const Resource& result, const Verdict& verdict);

}  // namespace samplescope::app
