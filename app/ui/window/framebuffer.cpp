#include "ui/window/framebuffer.h"

#include <glad/glad.h>

#include <algorithm>

namespace samplescope::app {

Framebuffer::Framebuffer(Size size) : size_(size) {
    glGenRenderbuffers(1, &storage_);
    glBindRenderbuffer(GL_RENDERBUFFER, storage_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glGenFramebuffers(1, &framebuffer_);
    bind();
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage_);
}

Framebuffer::~Framebuffer() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &storage_);
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
}

std::vector<std::byte> Framebuffer::read() const {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * size_.width;
    std::vector<std::byte> rgba(row * size_.height);
    bind();
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    for (int y = 0; y < size_.height / 2; ++y) {
        std::swap_ranges(rgba.begin() + (y * row), rgba.begin() + ((y + 1) * row), rgba.end() - ((y + 1) * row));
    }
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) {
        rgba[alpha] = std::byte{255};
    }
    return rgba;
}

}  // namespace samplescope::app
