#pragma once

namespace samplescope::app {

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

}  // namespace samplescope::app
