// A bridge at sunset. Each part is there to pull resolves apart: the sun's edge and the stars are far brighter
// than 1, the cables are thinner than a pixel, and the two halves of the sculpture cross in depth.
// The night sky and the near water are the clear colour, over a frame of the same view by day.
#include "scene/content/scenes.h"
#include "scene/content/sketch.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace samplescope {
namespace {

constexpr float horizon = 610;
constexpr float sun_x = 1040;
constexpr float sun_y = 452;
constexpr float sun_radius = 138;
constexpr float sculpture_x = 330;
constexpr float sculpture_y = 352;
constexpr std::uint32_t night = 0x10142e;
constexpr std::uint32_t silhouette = 0x171029;
constexpr float pi = std::numbers::pi_v<float>;

/// Depths of the flat parts, back to front.
constexpr float sky_z = 0.97F;
constexpr float star_z = 0.94F;
constexpr float sun_z = 0.9F;
constexpr float shore_z = 0.7F;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : key_(hash(seed)) {}
    float between(float low, float high) { return low + ((high - low) * random_fraction(key_++)); }

private:
    std::uint32_t key_;
};

float water_z(float y) {
    return shore_z - (0.2F * (y - horizon) / (Sketch::page_height - horizon));
}

/// Colours a pixel by the length of its interpolated red and green, from the first stop at 0 to the last at 1.
/// The stops are control points of a B-spline, since straight ramps between them would show as bands.
Shader radial_ramp(std::initializer_list<std::uint32_t> stops) {
    constexpr int steps = 256;
    const auto last = static_cast<int>(stops.size()) - 1;
    const auto stop = [&](int i) { return rgb(stops.begin()[std::clamp(i, 0, last)]); };
    std::vector<Color> ramp(steps + 2);
    for (int i = 0; i < steps + 2; ++i) {
        const float along = (static_cast<float>(last) + 0.5F) * static_cast<float>(i) / steps;
        const auto nearest = static_cast<int>(std::lround(along));
        const float t = along - static_cast<float>(nearest) + 0.5F;
        ramp[i] =
            mix(mix(stop(nearest - 1), stop(nearest), (1 + t) / 2), mix(stop(nearest), stop(nearest + 1), t / 2), t);
    }
    return [ramp = std::move(ramp)](const Color& at) {
        const float along = std::min(std::sqrt((at[0] * at[0]) + (at[1] * at[1])), 1.0F) * steps;
        const auto step = static_cast<int>(along);
        return mix(ramp[step], ramp[step + 1], along - static_cast<float>(step));
    };
}

/// Half an ellipse of light that stands on the horizon, or hangs from it where `reach` is negative.
void draw_glow(Sketch& sketch, float half_width, float reach, std::initializer_list<std::uint32_t> stops) {
    constexpr int segments = 12;
    sketch.begin_object(radial_ramp(stops));
    const auto at = [&](float across, float up) {
        const float y = horizon - (up * reach);
        return Vertex{sun_x + (across * half_width), y, reach > 0 ? sky_z : water_z(y), {across, up}};
    };
    const auto on_rim = [&](int i) {
        const float angle = pi * static_cast<float>(i) / segments;
        return at(std::cos(angle), std::sin(angle));
    };
    for (int i = 0; i < segments; ++i) {
        sketch.polygon({at(0, 0), on_rim(i), on_rim(i + 1)});
    }
}

void draw_sun(Sketch& sketch) {
    sketch.begin_object();
    sketch.ellipse({sun_x, sun_y, sun_z, {40, 20, 1.5F, 1}}, sun_radius, sun_radius, {24, 9, 0.7F, 1});
}

void draw_stars(Sketch& sketch) {
    sketch.begin_object();
    Dice dice(3);
    for (int i = 0; i < 230; ++i) {
        const float x = dice.between(0, Sketch::page_width);
        const float y = dice.between(0, 420);
        const float size = dice.between(0.7F, 1.5F);
        const float darkness = std::hypot((x - sun_x) / 1400, (horizon - y) / 600);
        if (darkness > dice.between(0.7F, 1.0F)) {
            sketch.glint({x, y, star_z, rgb(0xdfe4ff, size * size * size * 0.6F)}, size, size);
        }
    }

    sketch.begin_object();
    constexpr std::array<std::array<float, 2>, 8> plough{
        {{432, 172}, {506, 128}, {568, 136}, {644, 142}, {676, 190}, {780, 168}, {784, 98}, {644, 142}}};
    for (std::size_t i = 0; i + 1 < plough.size(); ++i) {
        const auto [x, y] = plough[i];
        const Color thread = rgb(0x6f78c0);
        sketch.hairline({x, y, star_z, thread}, {plough[i + 1][0], plough[i + 1][1], star_z, thread}, 0.5F);
        const Vertex star{x, y, sun_z, rgb(0xe6ecff, 4)};
        sketch.glint(star, 6.5F, 1.2F);
        sketch.glint(star, 1.2F, 6.5F);
    }
}

/// A range of pyramids, whose feet run into each other. They fade into haze and stay low under the sun.
void draw_range(Sketch& sketch, std::uint32_t seed, float z, float height, std::array<std::uint32_t, 4> colors) {
    const auto [lit, shaded, haze, far_from_sun] = colors;
    const Color in_dusk = rgb(far_from_sun);
    sketch.begin_object();
    Dice dice(seed);
    for (int peak = 0; peak < 14; ++peak) {
        const float x = (static_cast<float>(peak) * 125) + dice.between(-60, 20);
        const float from_sun = std::min(std::abs(x - sun_x) / 620, 1.0F);
        const float rise = height * dice.between(0.62F, 1) * (0.55F + (0.45F * from_sun));
        const float spread = rise * dice.between(1.8F, 2.4F);
        const float ridge_x = x + (spread * dice.between(-0.3F, 0.3F));
        const float dusk = 1 - std::exp(-4.2F * from_sun * from_sun);
        const auto glowing = [&](std::uint32_t color) { return mix(rgb(color), in_dusk, dusk); };
        for (const float side : {-1.0F, 1.0F}) {
            const Color face = glowing(side * (sun_x - x) > 0 ? lit : shaded);
            const Color foot = mix(face, glowing(haze), 0.6F);
            sketch.polygon({{x, horizon - rise, z, face},
                            {x + (side * spread), horizon, z, foot},
                            {ridge_x, horizon, z - (rise / 3000), foot}});
        }
    }
}

/// Strokes of light on the water, below something bright at `x`.
void draw_reflection(Sketch& sketch, float x, float half_width, float top, float bottom, const Color& near_top,
                     const Color& near_bottom) {
    Dice dice(static_cast<std::uint32_t>(x));
    for (float y = top; y < bottom;) {
        const float along = (y - top) / (bottom - top);
        const float nearness = (y - horizon) / (Sketch::page_height - horizon);
        const float width = half_width * (1 - (0.7F * along)) * dice.between(0.45F, 1.1F);
        const float drift = half_width * dice.between(-0.3F, 0.3F);
        const float fade = (1 - along) * (1 - along);
        sketch.glint({x + drift, y, water_z(y) - 0.01F, mix(near_bottom, near_top, fade * fade)}, width,
                     0.9F + (2 * nearness));
        y += 4 + (13 * nearness);
    }
}

void draw_ripples(Sketch& sketch) {
    sketch.begin_object();
    draw_reflection(sketch, sun_x, 165, horizon + 3, 880, {6, 1.5F, 0.42F, 1}, rgb(0xd9566b));
    draw_reflection(sketch, sculpture_x, 95, 690, 850, rgb(0x2fb5b8), rgb(0x1b3a5e));
}

/// A point of the deck, which comes nearer towards the right.
Vertex on_deck(float x, const Color& color) {
    const float along = (x - 560) / 1040;
    return {x, 606 - (66 * along) + (22 * along * along), 0.66F - (0.2F * along), color};
}

void draw_pylon(Sketch& sketch, float x, float size) {
    const Color dark = rgb(silhouette);
    const Vertex deck = on_deck(x, dark);
    const float top = deck.y - (400 * size);
    const float foot = horizon + (62 * size * size);
    const float z = deck.z - 0.02F;
    sketch.begin_object();
    sketch.polygon({{x - (3 * size), top, z, dark},
                    {x + (3 * size), top - (8 * size), z, dark},
                    {x + (11 * size), foot, z, dark},
                    {x - (11 * size), foot, z, dark}});
    sketch.bar({x - (3 * size), top, z - 0.01F, rgb(0xff9d6b)}, {x - (9 * size), deck.y, z - 0.01F, rgb(0xffb070)},
               1.4F * size);
    sketch.glint({x, top - (14 * size), z, {30, 0.12F, 0.1F, 1}}, 3 * size, 3 * size);
    draw_reflection(sketch, x, 24 * size, foot + 2, foot + (130 * size), dark, dark);

    sketch.begin_object();
    // Fewer in a small picture, where they would merge.
    const int cables = std::clamp(static_cast<int>(32 * size * sketch.scale()), 4, 16);
    for (int i = 1; i <= cables; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(cables);
        const Vertex anchor{x, top + (size * (190 - (175 * share))), deck.z, dark};
        for (const float reach : {-330.0F, 390.0F}) {
            sketch.hairline(anchor, on_deck(x + (reach * size * share), dark), 0.3F + (0.25F * size));
        }
    }
}

void draw_bridge(Sketch& sketch) {
    draw_pylon(sketch, 1216, 1);
    draw_pylon(sketch, 752, 0.46F);

    sketch.begin_object();
    constexpr int sections = 40;
    const auto section_x = [](int i) { return 560 + (1060 * std::pow(static_cast<float>(i) / sections, 1.35F)); };
    for (int i = 0; i < sections; ++i) {
        const Vertex from = on_deck(section_x(i), rgb(silhouette));
        const Vertex to = on_deck(section_x(i + 1), from.color);
        const auto below = [](Vertex vertex) {
            vertex.y += 3 + ((vertex.x - 560) / 85);
            return vertex;
        };
        sketch.polygon({from, to, below(to), below(from)});
        const float lamp = 0.9F + ((from.x - 560) / 800);
        sketch.glint({from.x, (from.y + below(from).y) / 2, from.z - 0.01F, {9, 3.5F, 0.4F, 1}}, lamp, lamp);
    }
}

using Vector = std::array<float, 3>;

/// A point of the sculpture, turned to face the viewer. x points right, y down and z away.
Vector turned(Vector point, float yaw, float pitch, float roll) {
    const auto turn = [](float& a, float& b, float angle) {
        const float turned_a = (a * std::cos(angle)) - (b * std::sin(angle));
        b = (a * std::sin(angle)) + (b * std::cos(angle));
        a = turned_a;
    };
    turn(point[0], point[2], yaw);
    turn(point[1], point[2], pitch);
    turn(point[0], point[1], roll);
    return point;
}

Vertex on_sculpture(const Vector& point, const Color& color) {
    constexpr float size = 88;
    return {sculpture_x + (size * point[0]), sculpture_y + (size * point[1]), 0.25F + (0.07F * point[2]), color};
}

/// Half of Kepler's stella octangula. Where the halves cross, only the depth test makes an edge.
void draw_tetrahedron(Sketch& sketch, float sign, std::uint32_t lit, std::uint32_t shaded) {
    constexpr std::array<Vector, 4> corners{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    const auto corner = [&](int i) {
        const auto [x, y, z] = corners[i % 4];
        return turned({sign * x, sign * y, sign * z}, 0.3F, 0.28F, -0.12F);
    };
    const auto towards_sun = [](const Vector& v) { return (0.5F * v[0]) - (0.27F * v[1]) - (0.12F * v[2]); };
    sketch.begin_object();
    for (int face = 0; face < 4; ++face) {
        // A face of a regular tetrahedron looks away from the corner that it leaves out.
        const float facing = -towards_sun(corner(face));
        const auto vertex = [&](int i) {
            const float light = std::clamp(0.5F + (0.4F * facing) + (0.26F * towards_sun(corner(i))), 0.0F, 1.0F);
            return on_sculpture(corner(i), mix(rgb(shaded), rgb(lit), light * light));
        };
        sketch.polygon({vertex(face + 1), vertex(face + 2), vertex(face + 3)});
    }
}

void draw_orbit(Sketch& sketch, float radius, float pixels) {
    constexpr int segments = 120;
    const auto point = [&](int i) {
        const float angle = 2 * pi * static_cast<float>(i) / segments;
        const Vector at = turned({radius * std::cos(angle), 0, radius * std::sin(angle)}, 0, 0.3F, -0.3F);
        return on_sculpture(at, mix(rgb(0xffe2a8, 1.3F), rgb(0x9a6a8c), (1 + std::sin(angle)) / 2));
    };
    for (int i = 0; i < segments; ++i) {
        sketch.hairline(point(i), point(i + 1), pixels);
    }
}

void draw_sculpture(Sketch& sketch) {
    draw_tetrahedron(sketch, 1, 0x7df5e0, 0x0f4468);
    draw_tetrahedron(sketch, -1, 0xffc98a, 0x8f2456);
    sketch.begin_object();
    const float gap = std::clamp(0.065F / sketch.scale(), 0.13F, 0.3F);
    draw_orbit(sketch, 2.1F, 0.8F);
    draw_orbit(sketch, 2.1F + gap, 0.5F);
    draw_orbit(sketch, 2.1F + (2 * gap), 0.25F);
}

Frame sunset(int width, int height) {
    // Front to back, so that hidden pixels are not shaded.
    Sketch sketch(width, height, rgb(night));
    draw_sculpture(sketch);
    draw_bridge(sketch);
    draw_ripples(sketch);
    draw_glow(sketch, 1200, -235, {0xff9f6b, 0xc8506e, 0x6a3270, 0x33245a, 0x191a3e, night});
    draw_range(sketch, 5, 0.76F, 78, {0x7a3570, 0x4c2560, 0xa0466f, 0x16153c});
    draw_range(sketch, 12, 0.84F, 150, {0xd9647a, 0x9a4478, 0xf5837a, 0x191642});
    draw_sun(sketch);
    draw_stars(sketch);
    draw_glow(sketch, 1400, 585, {0xffdc96, 0xffb56e, 0xfa7f66, 0xc94f78, 0x77357e, 0x38265f, 0x191a3e, night});
    return std::move(sketch).finish();
}

/// Only what lies under the sunset's cleared tiles is ever seen of it.
Frame day(int width, int height) {
    Sketch sketch(width, height, rgb(0x58a6f0));
    sketch.begin_object();
    const auto band = [&](float top, float bottom, float top_z, float bottom_z, const Color& upper,
                          const Color& lower) {
        sketch.polygon({{0, top, top_z, upper},
                        {Sketch::page_width, top, top_z, upper},
                        {Sketch::page_width, bottom, bottom_z, lower},
                        {0, bottom, bottom_z, lower}});
    };
    band(0, horizon, sky_z, sky_z, rgb(0x3f8fe8), rgb(0xc4e6ff));
    band(horizon, Sketch::page_height, shore_z, water_z(Sketch::page_height), rgb(0x5cc8d8), rgb(0x0f7fa8));
    sketch.begin_object();
    sketch.ellipse({130, 90, sun_z, {40, 40, 30, 1}}, 56, 56, {30, 28, 18, 1});
    return std::move(sketch).finish();
}

}  // namespace

std::vector<Frame> showcase_frames(int width, int height) {
    return {day(width, height), sunset(width, height)};
}

}  // namespace samplescope
