// The back ends that calls run on. OpenGL work never touches the window's own context.
#pragma once

#include "model/document/settings.h"

#include <samplescope/backend.h>

#include <string_view>

namespace samplescope::app {

/// "CPU", "OpenGL" or "Driver".
[[nodiscard]] std::string_view engine_name(Engine engine);

[[nodiscard]] Backend& cpu_backend();

/// Gives the calling thread an OpenGL context of its own, made at the first call and kept until it ends.
[[nodiscard]] Result<GlLoader> use_thread_gl();

/// `resolve_subresource_region` on an engine. The driver's blit ignores the mode.
[[nodiscard]] Result<Warnings> resolve_on(Engine engine, Resource& dst, const Resource& src, const ResolveRegion& call);

}  // namespace samplescope::app
