// Sources for made-up faults, and the questions that tests ask of a verdict.
#pragma once

#include "core/analysis/pictures.h"

#include <samplescope/explain.h>
#include <samplescope/scene.h>

#include <algorithm>
#include <random>

namespace samplescope::test {

/// Unlike the standard distributions, it gives the same numbers with every library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
    float fraction() { return static_cast<float>(between(0, 999)) / 999; }
    bool one_in(int count) { return between(1, count) == 1; }
    auto pick(const auto& items) { return items[between(0, static_cast<int>(items.size()) - 1)]; }

private:
    std::mt19937 engine_;
};

/// A few flat triangles on black: most pixels agree under every rule, and in many places.
inline Resource flat_triangles(const ResourceDesc& desc, std::uint32_t seed) {
    Dice dice(seed);
    const NumberType type = plane_layout(desc.format, 0).type;
    const float gain = type == NumberType::floating ? 6.0F : type == NumberType::uint ? 200.0F : 1.0F;
    std::vector<Triangle> triangles(9);
    for (Triangle& triangle : triangles) {
        const Color color{gain * dice.fraction(), gain * dice.fraction(), gain * dice.fraction(), dice.fraction()};
        for (Vertex& vertex : triangle.vertices) {
            vertex = {dice.fraction() * static_cast<float>(desc.width),
                      dice.fraction() * static_cast<float>(desc.height), dice.fraction(), color};
        }
    }
    Resource resource = must(Resource::create(desc));
    const bool is_color = resource.info(0).aspect == Aspect::color;
    must(draw_triangles({.color = is_color ? &resource : nullptr,
                         .depth = is_color ? nullptr : &resource,
                         .depth_test = DepthTest::always},
                        triangles));
    return resource;
}

inline Resource scene(std::string_view name, const ResourceDesc& desc, std::uint32_t seed = 1) {
    if (name == "flat") {
        return flat_triangles(desc, seed);
    }
    return must(render_scene(
        name, {.width = desc.width, .height = desc.height, .samples = desc.samples, .format = desc.format}));
}

inline Resource filled(const ResourceDesc& desc, const Value& value) {
    return painted(desc, [&](Point, int) { return value; });
}

inline bool names(const Verdict& verdict, RuleChoice rule) {
    return verdict.rule == rule || std::ranges::contains(verdict.ties, rule);
}

inline Verdict verdict_on(const Resource& source, const Resource& result) {
    return must(explain(source, result)).main();
}

}  // namespace samplescope::test
