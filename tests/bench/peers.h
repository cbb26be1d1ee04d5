// Other implementations of a resolve, timed in this process. None of them runs any of the library's kernels.
#pragma once

#include <samplescope/resource.h>

#include <optional>
#include <string>
#include <string_view>

namespace samplescope::bench {

/// vkCmdResolveImage of 4 samples on the Vulkan device whose name holds `device`; nothing where there is none.
[[nodiscard]] std::optional<double> vulkan_resolve_ms(std::string_view device, Format format, int width, int height);

/// The samples of a resource in a multisample texture of the current context, and a texture to resolve them to.
class DriverSurface {
public:
    explicit DriverSurface(const Resource& samples);
    DriverSurface(const DriverSurface&) = delete;
    DriverSurface& operator=(const DriverSurface&) = delete;
    ~DriverSurface();

    /// Neither waits for the driver.
    void blit() const;
    /// A compute shader that averages with texelFetch, as engines write it.
    void fetch_and_average() const;

private:
    void upload(const Resource& samples) const;

    int width_;
    int height_;
    Format format_;
    unsigned program_ = 0;
    std::array<unsigned, 2> textures_{};
    std::array<unsigned, 2> framebuffers_{};
};

[[nodiscard]] std::string gl_renderer();

/// Reading `samples` planes of `plane_bytes` and writing one, on every core, with no arithmetic to speak of.
[[nodiscard]] double memory_floor_ms(std::size_t plane_bytes, int samples);

}  // namespace samplescope::bench
