#pragma once

namespace samplescope::app {

/// Sets the process up so that resource limits end in a message instead of a kill. Call it first.
void prepare_process();

}  // namespace samplescope::app
