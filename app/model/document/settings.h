// What users choose, as plain values: a workspace holds exactly these.
#pragma once

#include "model/document/pattern.h"
#include "model/size.h"

#include <samplescope/decompress.h>
#include <samplescope/io.h>
#include <samplescope/resolve.h>
#include <samplescope/scene.h>
#include <samplescope/statistics.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace samplescope::app {

/// Names an open surface for as long as the document lives, through undo too.
using SurfaceId = int;
inline constexpr SurfaceId no_surface = 0;

/// How to get a surface again: from files, or by drawing a built-in scene.
struct Origin {
    std::vector<std::filesystem::path> files;  ///< One, or one for each sample.
    std::optional<Grid> grid{};
    std::string scene;
    Size scene_size{384, 216};
    /// Each of these overrides what a file says.
    std::optional<int> samples{};
    std::optional<Pattern> pattern{};
    std::optional<Format> format{};

    bool operator==(const Origin&) const = default;
};

enum class Tool : std::uint8_t { resolve, decompress };

/// The parameters that every pane's call shares.
struct Call {
    Tool tool = Tool::resolve;
    SurfaceId source = no_surface;
    int src_subresource = 0;
    Rect rect;
    std::optional<Point> point{};  ///< Follows the rect's corner until it is dragged or typed.
    std::optional<Format> format{};
    bool strict = false;

    SurfaceId destination = no_surface;  ///< Without one, the call writes to a blank surface.
    int dst_subresource = 0;
    std::optional<Size> blank_size{};  ///< The source's by default, like the format.
    std::optional<Format> blank_format{};

    DecompressFlags flags = DecompressFlags::all;
    bool in_place = true;  ///< A decompress ignores the destination.
    bool every_subresource = false;

    [[nodiscard]] Point at() const { return point.value_or(rect.corner()); }

    bool operator==(const Call&) const = default;
};

enum class Engine : std::uint8_t { cpu, opengl, driver };

enum class PaneKind : std::uint8_t {
    resolve,
    surface,     ///< An open surface, such as somebody else's result.
    expected,    ///< What an explained result is measured against.
    reference,   ///< A built-in scene, heavily supersampled.
    difference,  ///< Between the two compared panes.
};

struct Pane {
    PaneKind kind = PaneKind::resolve;
    ResolveMode mode = ResolveMode::average;
    double diameter = default_diameter;
    Engine engine = Engine::cpu;
    SurfaceId surface = no_surface;

    bool operator==(const Pane&) const = default;
};

inline constexpr int max_panes = 4;

enum class Channels : std::uint8_t { rgb, red, green, blue, alpha, rgba };

/// The RGBA index of a channel that is shown alone.
[[nodiscard]] constexpr std::optional<int> lone_channel(Channels channels) {
    if (channels == Channels::rgb || channels == Channels::rgba) {
        return std::nullopt;
    }
    return static_cast<int>(channels) - static_cast<int>(Channels::red);
}

enum class Curve : std::uint8_t {
    automatic,  ///< False colour for depth, stencil and integers, else `clamp`.
    clamp,
    reinhard,
    aces,
    false_color,
};

/// How values become colours on the screen.
struct Look {
    Channels channels = Channels::rgb;
    Curve curve = Curve::automatic;
    float exposure = 0;            ///< In stops.
    std::optional<Range> range{};  ///< By default 0 to 1, but fitted for depth.
    bool mark_anomalies = true;

    bool operator==(const Look&) const = default;
};

inline constexpr float max_exposure = 16;

enum class Overlay : std::uint8_t { none, edges, min_winner, max_winner, tiles, fragments, planes, depth_range };

enum class Layout : std::uint8_t { grid, wipe, flicker, difference };

/// Shared by every pane.
struct Camera {
    double x = 0;  ///< The place in the picture at the middle of a pane, in pixels.
    double y = 0;
    double zoom = 1;  ///< Screen pixels for each pixel.

    bool operator==(const Camera&) const = default;
};

inline constexpr double min_zoom = 1.0 / 128;
inline constexpr double max_zoom = 2048;

/// How the document is looked at. Undo leaves it alone.
struct View {
    std::optional<Camera> camera{};  ///< Without one, the pictures fit their panes.
    Look look;
    std::optional<int> sample{};  ///< The one that the source pane shows, instead of all.
    Overlay overlay = Overlay::none;
    bool in_memory = false;  ///< Shows bytes as they lie, instead of as the GPU reads them.
    bool scores = false;
    std::optional<Point> picked{};  ///< In the source.

    Layout layout = Layout::grid;
    int active_pane = 0;  ///< The one that is applied, exported and timed; "A" of a comparison.
    int other_pane = 1;   ///< "B" of a comparison.
    float wipe = 0.5F;

    bool operator==(const View&) const = default;
};

}  // namespace samplescope::app
