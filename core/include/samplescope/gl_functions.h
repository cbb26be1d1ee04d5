#pragma once

#include <samplescope/backend.h>

namespace samplescope {

/// Loads glad's functions for the current context, as the library's OpenGL calls do by themselves. glad keeps
/// them in globals, so a program that uses it too, on another thread, loads it through this lock.
[[nodiscard]] Result<void> load_gl_functions(GlLoader loader);

}  // namespace samplescope
