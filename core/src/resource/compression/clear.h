#pragma once

#include "resource/plane.h"

#include <functional>

namespace samplescope {

/// Marks the chosen tiles of a strip as holding the plane's clear value. No sample in memory changes.
void fast_clear(Plane& plane, int strip, const std::function<bool(int tile)>& chosen);

}  // namespace samplescope
