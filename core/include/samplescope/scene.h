// The built-in scenes, and the small rasteriser that draws them.
#pragma once

#include <samplescope/resource.h>
#include <samplescope/rows.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace samplescope {

struct SceneInfo {
    std::string_view name;
    std::string_view summary;
};

inline constexpr std::string_view default_scene = "showcase";

[[nodiscard]] std::span<const SceneInfo> all_scenes();

struct SceneOptions {
    int width = 1280;
    int height = 720;
    int samples = 4;
    /// A depth format gives the scene's depth. Stencil and integer formats hold the number of each object.
    Format format = Format::r16g16b16a16_float;
    std::optional<SamplePositions> positions{};  ///< The standard pattern by default.
    NoCompression no_compression{};
    std::uint64_t memory_budget = default_memory_budget;

    bool operator==(const SceneOptions&) const = default;
};

/// Draws a scene straight into a compressed render target or depth buffer. Takes a name in any letter case.
/// Two calls that differ only in format give the colour and the depth of one frame.
[[nodiscard]] Result<Resource> render_scene(std::string_view name, const SceneOptions& options = {},
                                            const Progress& progress = {});

/// Maps linear light to what a display shows. Called from several threads.
using Tonemap = std::function<Color(const Color&)>;

inline constexpr int reference_samples = 256;

/// What an ideal resolve would show, as single-sampled R32G32B32A32_FLOAT: each pixel is the mean of
/// `reference_samples` samples, each of them tonemapped first where `tonemap` is not empty.
[[nodiscard]] Result<Resource> render_reference(std::string_view name, int width, int height,
                                                const Tonemap& tonemap = {}, const Progress& progress = {});

struct Vertex {
    float x = 0;  ///< In pixels from the top-left corner; snapped to 1/256 as in Direct3D.
    float y = 0;
    float z = 0;    ///< Depth is clamped to 0..1 at each sample.
    Color color{};  ///< Linear light, or the values themselves for an integer format.
};

/// Either winding is drawn. One with no area, or a position that is not finite or beyond 2^20, draws nothing.
struct Triangle {
    std::array<Vertex, 3> vertices{};
    std::uint8_t stencil = 0;  ///< Replaces the stencil of the samples that are drawn.
};

enum class DepthTest : std::uint8_t { less, greater, always };

/// Either target may be null. Where both are given, they must agree in size, sample count and positions.
struct DrawTargets {
    Resource* color = nullptr;
    Resource* depth = nullptr;  ///< Its stencil plane, if any, is drawn too.
    int color_subresource = 0;
    int depth_subresource = 0;
    DepthTest depth_test = DepthTest::less;  ///< Without a depth target, every sample passes.
};

/// Draws in order, as a GPU does with MSAA: coverage (by the top-left rule) and depth at each sample's
/// position, colour once for each pixel, at its centre. Touched tiles are compressed again, and the others
/// keep their state. A refused call changes nothing.
[[nodiscard]] Result<void> draw_triangles(const DrawTargets& targets, std::span<const Triangle> triangles);

}  // namespace samplescope
