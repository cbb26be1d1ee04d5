#pragma once

#include "gl/driver/default_state.h"
#include "gl/driver/textures.h"

#include <samplescope/resource.h>

#include <map>
#include <string>
#include <vector>

namespace samplescope::gl {

/// Has the driver resolve samples. The caller's state is set aside while it lives.
class Blitter {
public:
    Blitter();

    /// The resolved texels of a rect, tightly packed. `view` is the format through which colour is read.
    [[nodiscard]] Result<std::vector<std::byte>> resolve(const Resource& src, int subresource, Format view,
                                                         const Rect& rect);

    /// The driver's sample positions for a colour target.
    [[nodiscard]] static Result<std::vector<SampleOffset>> pattern(int samples);

private:
    [[nodiscard]] Result<void> use_program(Aspect aspect, const TexelLayout& layout);
    /// Draws the samples of a rect into the bound framebuffer.
    [[nodiscard]] Result<void> load(const Resource& src, int subresource, Aspect aspect, const TextureFormat& format,
                                    const Rect& rect);

    static void delete_vertex_array(GLuint name) { glDeleteVertexArrays(1, &name); }

    DefaultState state_;
    Object<delete_vertex_array> no_vertices_;
    std::map<std::string, Program> programs_;  ///< By their defines.
};

}  // namespace samplescope::gl
