#pragma once

#include "model/size.h"

#include <cstddef>
#include <vector>

namespace samplescope::app {

/// An RGBA8 target to draw into without a window. It is bound when made, and leaves the window's own bound.
class Framebuffer {
public:
    explicit Framebuffer(Size size);
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer();

    void bind() const;
    /// Tightly packed and opaque, top row first.
    [[nodiscard]] std::vector<std::byte> read() const;
    [[nodiscard]] Size size() const { return size_; }

private:
    Size size_;
    unsigned framebuffer_ = 0;
    unsigned storage_ = 0;
};

}  // namespace samplescope::app
