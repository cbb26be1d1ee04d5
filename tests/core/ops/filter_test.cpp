#include "support/kernels.h"
#include "support/reference.h"

#include <samplescope/compression.h>

#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include <bit>
#include <cmath>
#include <cstring>

using namespace samplescope;
using namespace samplescope::test;
using Catch::Approx;

namespace {

Texel floats(float r, float g, float b, float a) {
    return std::bit_cast<Texel>(std::array{r, g, b, a});
}

std::array<float, 4> color_at(const Resource& resource, Point pixel = {}) {
    return std::bit_cast<std::array<float, 4>>(resource.texel(0, pixel));
}

/// Finite values of every sign that the format has, in patches so that compression finds every kind of tile.
Resource finite_patches(const ResourceDesc& desc) {
    const Resource seeds = patchy({Format::r8g8b8a8_unorm, desc.width, desc.height, desc.samples}, 5);
    Resource resource = must(Resource::create(desc));
    const TexelLayout layout = resource.info(0).layout;
    resource.fill(0, [&](int sample, int y, std::span<std::byte> row) {
        for (int x = 0; x < desc.width; ++x) {
            Value value = decode_texel(seeds.info(0).layout, seeds.texel(0, {x, y}, sample));
            std::ranges::transform(value, value.begin(), [](double v) { return (1.25 * v) - 0.25; });
            std::memcpy(&row[x * layout.bytes], encode_texel(layout, value).data(), layout.bytes);
        }
    });
    return resource;
}

/// The tolerance that docs/resolve.md states: one code, or 0.00001 of the brightest sample.
bool agree(const TexelLayout& layout, const Texel& a, const Texel& b) {
    for (int c = 0; c < layout.channel_count(); ++c) {
        const double apart = std::abs(reference_value(layout, a, c) - reference_value(layout, b, c));
        const double code_step = layout.type == NumberType::shared_exponent
                                     ? std::ldexp(1, static_cast<int>(std::max(a[0], b[0]) >> 27) - 24)
                                 : layout.type == NumberType::snorm ? 1.001 / 127
                                                                    : 0;
        const bool neighbours = std::abs(std::int64_t{channel_code(layout, a, c)} - channel_code(layout, b, c)) <= 1;
        if (std::isnan(apart) || (apart > std::max(code_step, 1e-5) && (code_step > 0 || !neighbours))) {
            return false;
        }
    }
    return true;
}

}  // namespace

TEST_CASE("each kernel spreads one bright sample as its formula says", "[filter]") {
    struct Case {
        ResolveMode mode;
        double diameter;
        std::array<double, 3> own_left_above;
    };
    // Sample 0 of the standard 4x pattern, worked out from the published formulas in double precision.
    const Case expected = GENERATE(values<Case>({
        {ResolveMode::box, 2, {0.0625000, 0.0625000, 0.0625000}},
        {ResolveMode::triangle, 2, {0.1367188, 0.0195312, 0.0820312}},
        {ResolveMode::gaussian, 2, {0.1272267, 0.0283881, 0.0771669}},
        {ResolveMode::blackman_harris, 2, {0.2093245, 0.0007004, 0.0398418}},
        {ResolveMode::smoothstep, 2, {0.1635551, 0.0073433, 0.0757027}},
        {ResolveMode::b_spline, 2, {0.2035258, 0.0008661, 0.0454149}},
        {ResolveMode::catmull_rom, 2, {0.3725694, -0.0100694, -0.1156250}},
        {ResolveMode::mitchell, 2, {0.2804786, -0.0052920, -0.0256709}},
        {ResolveMode::cubic, 2, {0.2802475, -0.0052307, -0.0254927}},
        {ResolveMode::sinc, 2, {0.7291667, -0.1041667, -0.4375000}},
        {ResolveMode::catmull_rom, 3.5, {0.2052925, 0.0000000, 0.0844788}},
        {ResolveMode::gaussian, 6, {0.0187380, 0.0158614, 0.0177254}},
    }));
    CAPTURE(find_mode(expected.mode)->name, expected.diameter);
    Resource src = must(Resource::create({Format::r32g32b32a32_float, 9, 9, 4}));
    const Texel grey = floats(1, 1, 1, 1);
    src.fill(0, [&](int, int, std::span<std::byte> row) {
        for (std::size_t x = 0; x < row.size(); x += sizeof grey) {
            std::memcpy(&row[x], &grey, sizeof grey);
        }
    });
    src.write(0, 0, {4, 4, 5, 5}, std::as_bytes(std::span<const std::uint32_t>(floats(2, 1, 1, 2))));
    const ResolveRegion call{.mode = expected.mode, .diameter = expected.diameter};
    on_every_target([&](Backend& backend) {
        const Resource dst = resolved(backend, src, call);
        const std::array<Point, 3> pixels{{{4, 4}, {3, 4}, {4, 3}}};
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            CHECK(color_at(dst, pixels[i])[0] - 1 == Approx(expected.own_left_above[i]).margin(1e-5));
            CHECK(color_at(dst, pixels[i])[1] == Approx(1).margin(1e-5));
            CHECK(color_at(dst, pixels[i])[3] == color_at(dst, pixels[i])[0]);
        }
    });
    const auto weights = sample_weights(src, call, {4, 4});
    const auto own =
        std::ranges::find_if(weights, [](const SampleWeight& w) { return w.pixel == Point{4, 4} && w.sample == 0; });
    CHECK(own->weight == Approx(expected.own_left_above[0]).margin(1e-6));
}

TEST_CASE("karis and lottes tame a bright sample", "[filter]") {
    const Resource src = pixel_of(Format::r32g32b32a32_float, {floats(9, 0, 0, 1), floats(0, 1, 0, 0)});
    on_every_target([&](Backend& backend) {
        // The weights are 1 / (1 + 9 * 0.2126) and 1 / (1 + 0.7152), so the first sample's share is 0.370566.
        const auto karis = color_at(resolved(backend, src, {.mode = ResolveMode::karis}));
        CHECK(karis[0] == Approx(3.335090));
        CHECK(karis[1] == Approx(0.629434));
        CHECK(karis[3] == Approx(0.370566));
        // The mapped samples average to (0.45, 0.25, 0), which is then divided by 1 - 0.45.
        const auto lottes = color_at(resolved(backend, src, {.mode = ResolveMode::lottes}));
        CHECK(lottes[0] == Approx(0.45 / 0.55));
        CHECK(lottes[1] == Approx(0.25 / 0.55));
        CHECK(lottes[3] == 0.5F);

        const Texel sun{0x7BFF7BFF, 0x3C007BFF};
        CHECK(resolved(backend, pixel_of(Format::r16g16b16a16_float, {sun, sun}), {.mode = ResolveMode::lottes})
                  .texel(0, {}) == sun);
    });
    CHECK(sample_weights(src, {.mode = ResolveMode::karis}, {}).at(0).weight == Approx(0.370566));
    CHECK(sample_weights(src, {.mode = ResolveMode::min}, {}).at(1).weight == 1);
}

TEST_CASE("filters work in linear light, keep NaN, and clamp floats but not SNORM at zero", "[filter]") {
    on_every_target([](Backend& backend) {
        const auto box = [&](Format format, const std::vector<Texel>& samples) {
            return resolved(backend, pixel_of(format, samples), {.mode = ResolveMode::box, .diameter = 1});
        };
        CHECK(box(Format::r8g8b8a8_unorm_srgb, {{0xFFFFFFFF}, {}, {}, {}}).texel(0, {}) == Texel{0x40898989});
        CHECK(box(Format::r8_snorm, {{0xF6}, {0xE2}}).texel(0, {}) == Texel{0xEC});
        const auto mixed =
            color_at(box(Format::r32g32b32a32_float, {floats(-4, NAN, INFINITY, 1), floats(2, 1, 1, 1)}));
        CHECK(mixed[0] == 1);
        CHECK(std::isnan(mixed[1]));
        CHECK(std::isinf(mixed[2]));
    });
}

TEST_CASE("a filtered region equals that part of the whole, compressed or not, and the back ends agree", "[filter]") {
    using enum Format;
    const Format format =
        GENERATE(r8_unorm, a8_unorm, r8g8_snorm, b5g6r5_unorm, b8g8r8x8_unorm_srgb, r10g10b10a2_unorm, r11g11b10_float,
                 r9g9b9e5_sharedexp, r16g16b16a16_float, r32g32b32_float, r32g32b32a32_float, d24_unorm_s8_uint);
    const ResolveMode mode = GENERATE(ResolveMode::mitchell, ResolveMode::karis, ResolveMode::lottes);
    if (format == d24_unorm_s8_uint && mode != ResolveMode::mitchell) {
        return;
    }
    CAPTURE(format_name(format), find_mode(mode)->name);
    Resource plain = finite_patches({format, 261, 19, 4});
    std::mt19937 random(std::to_underlying(format));
    std::array<SampleOffset, 16> offsets{};
    std::ranges::generate(offsets, [&] {
        return SampleOffset{static_cast<std::int8_t>((random() % 16) - 8),
                            static_cast<std::int8_t>((random() % 16) - 8)};
    });
    plain.set_positions(must(SamplePositions::programmable(4, offsets)));
    const Resource compressed = must(compress(plain));
    const Rect rect = random_rect(plain.info(0).bounds(), random);
    const Resource on_cpu = resolved(cpu(), plain, {.mode = mode, .diameter = 4});
    on_every_target([&](Backend& backend) {
        const Resource whole = resolved(backend, plain, {.mode = mode, .diameter = 4});
        const Resource region = resolved(backend, compressed, {.src_rect = rect, .mode = mode, .diameter = 4});
        int differing = 0;
        int disagreeing = 0;
        for (int y = 0; y < plain.desc().height; ++y) {
            for (int x = 0; x < plain.desc().width; ++x) {
                const Texel texel = whole.texel(0, {x, y});
                differing += static_cast<int>(rect.contains(Point{x, y}) &&
                                              region.texel(0, {x - rect.left, y - rect.top}) != texel);
                disagreeing += static_cast<int>(!agree(plain.info(0).layout, texel, on_cpu.texel(0, {x, y})));
            }
        }
        CHECK(differing == 0);
        CHECK(disagreeing == 0);
    });
}

TEST_CASE("on the CPU, compression changes no bit of a filtered result, however awkward the values", "[filter]") {
    using enum Format;
    const Format format = GENERATE(r8g8_snorm, r8g8b8a8_unorm_srgb, b8g8r8x8_unorm, r16g16b16a16_unorm, r11g11b10_float,
                                   r9g9b9e5_sharedexp, r16_float, r16g16b16a16_float, r32g32b32_float);
    const ResolveRegion call{.src_rect = Rect{5, 0, 290, 19},
                             .mode = GENERATE(ResolveMode::karis, ResolveMode::lottes, ResolveMode::catmull_rom)};
    const Resource plain = patchy({format, 300, 19, GENERATE(2, 16)}, 5);
    CAPTURE(format_name(format), find_mode(call.mode)->name, plain.desc().samples);
    CHECK(same_samples(resolved(cpu(), must(compress(plain)), call), resolved(cpu(), plain, call)));
}
