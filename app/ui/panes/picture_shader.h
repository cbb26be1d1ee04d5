// The window's only OpenGL beside ImGui's. It needs version 3.3.
#pragma once

#include "ui/panes/canvas.h"

#include <span>

namespace samplescope::app {

class Texture {
public:
    Texture() = default;
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    /// Takes what `paint` gives.
    [[nodiscard]] Result<void> upload(Size size, std::span<const std::byte> rgba);
    [[nodiscard]] unsigned name() const { return name_; }

private:
    unsigned name_ = 0;
};

class PictureShader {
public:
    /// Throws `std::runtime_error` where the driver does not take the shader.
    PictureShader();
    PictureShader(const PictureShader&) = delete;
    PictureShader& operator=(const PictureShader&) = delete;
    ~PictureShader();

    /// Adds a quad to the current window's draw list. `texels` is the part of the texture that fills `screen`,
    /// which is not clipped.
    void draw(const Texture& texture, const Box& screen, const Box& texels, float brightness) const;

private:
    unsigned program_;
    unsigned vertex_array_ = 0;
};

}  // namespace samplescope::app
