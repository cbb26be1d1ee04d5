// Random work on a compressed surface, beside a model that is nothing but an array of samples.
#include "support/kernels.h"
#include "support/reference.h"

#include <samplescope/compression.h>
#include <samplescope/decompress.h>
#include <samplescope/scene.h>

#include <catch2/generators/catch_generators_range.hpp>

using namespace samplescope;
using namespace samplescope::test;

namespace {

constexpr Rect bounds{0, 0, 45, 27};

void for_each_pixel(const Rect& rect, const std::function<void(Point)>& visit) {
    for (int y = rect.top; y < rect.bottom; ++y) {
        for (int x = rect.left; x < rect.right; ++x) {
            visit({x, y});
        }
    }
}

std::vector<std::uint64_t> metadata_of(const Resource& resource) {
    std::vector<std::uint64_t> words;
    for_each_pixel(bounds, [&](Point p) {
        words.push_back((std::uint64_t{tile_info(resource, 0, {p.x / 8, p.y / 8}).word} << 32) |
                        fmask_word(resource, 0, p).value_or(0));
    });
    return words;
}

class Sequence {
public:
    Sequence(Backend& backend, Format format, int samples, std::uint32_t seed)
        : backend_(backend),
          random_(seed),
          is_depth_(format_info(format).kind != FormatKind::color),
          surface_(must(Resource::create({format, bounds.right, bounds.bottom, samples, 1, 1,
                                          is_depth_ ? Bind::depth_stencil : Bind::render_target}))),
          model_(must(Resource::create({format, bounds.right, bounds.bottom, samples}))) {}

    void step() {
        plane_ = static_cast<int>(random_() % surface_.subresource_count());
        rect_ = random_rect(bounds, random_);
        const auto action = random_() % 7;
        CAPTURE(action, plane_, rect_.left, rect_.top, rect_.right, rect_.bottom);
        switch (action) {
            case 0: clear_part(); break;
            case 1:
            case 2: draw(); break;
            case 3: decompress_part(); break;
            case 4: copy_in(); break;
            case 5: move_samples(); break;
            default: resolve_part(); break;
        }
        REQUIRE(same_samples(surface_, model_));
        check_depth_bounds();
    }

private:
    float uniform(float low, float high) { return low + ((high - low) * static_cast<float>(random_() % 4096) / 4096); }

    /// The model is written a sample at a time, with no help from `clear` or the back ends.
    void write_model(const Rect& area, const std::function<Texel(Point, int)>& texel_at) {
        const int size = model_.info(plane_).layout.bytes;
        for (int sample = 0; sample < model_.desc().samples; ++sample) {
            std::vector<std::byte> bytes;
            for_each_pixel(area, [&](Point p) {
                const Texel texel = texel_at(p, sample);
                const auto own = std::as_bytes(std::span(texel)).first(size);
                bytes.insert(bytes.end(), own.begin(), own.end());
            });
            model_.write(plane_, sample, area, bytes);
        }
    }

    void clear_part() {
        const TexelLayout layout = model_.info(plane_).layout;
        const double value = static_cast<double>(1 + (random_() % 3)) / (layout.is_integer() ? 1 : 3);
        const Texel texel = encode_texel(layout, {value, 0.5, 0, 1});
        const Rect area = random_() % 2 == 0 ? bounds : rect_;
        must(clear(surface_, plane_, texel, area));
        write_model(area, [&](Point, int) { return texel; });
    }

    void draw() {
        std::vector<Triangle> triangles(1 + (random_() % 6));
        for (Triangle& triangle : triangles) {
            triangle.stencil = static_cast<std::uint8_t>(random_());
            for (Vertex& vertex : triangle.vertices) {
                vertex = {uniform(-20, 65), uniform(-20, 47), uniform(0, 1), {uniform(0, 1), uniform(0, 1), 0, 1}};
            }
        }
        const DepthTest test = random_() % 2 == 0 ? DepthTest::less : DepthTest::always;
        for (Resource* target : {&surface_, &model_}) {
            must(draw_triangles({is_depth_ ? nullptr : target, is_depth_ ? target : nullptr, 0, 0, test}, triangles));
        }
    }

    void decompress_part() {
        const DecompressRegion call{.src_rect = rect_, .flags = static_cast<DecompressFlags>(random_() % 32)};
        must(decompress_resource(backend_, surface_, surface_, call));
        const Resource once = surface_;
        CHECK(must(decompress_resource(backend_, surface_, surface_, call)).source.empty());
        CHECK((metadata_of(surface_) == metadata_of(once)));
        CHECK(same_samples(must(as_in_memory(surface_)), must(as_in_memory(once))));

        Resource expanded = surface_;
        must(decompress_resource(backend_, expanded, expanded, {.src_rect = rect_}));
        const Resource memory = must(as_in_memory(expanded));
        int stale = 0;
        for_each_pixel(rect_, [&](Point p) {
            stale += static_cast<int>(samples_at(memory, plane_, p) != samples_at(model_, plane_, p));
        });
        CHECK(stale == 0);
    }

    /// The surface is the source and the destination of a copy.
    void copy_in() {
        const Resource src = surface_;
        const Resource old_model = model_;
        const Point at{static_cast<int>(random_() % (bounds.right - rect_.width() + 1)),
                       static_cast<int>(random_() % (bounds.bottom - rect_.height() + 1))};
        must(resolve_subresource_region(backend_, surface_, src,
                                        {plane_, at, plane_, rect_, {}, ResolveMode::decompress}));
        write_model(rect_.moved_to(at), [&](Point p, int sample) {
            return old_model.texel(plane_, {p.x - at.x + rect_.left, p.y - at.y + rect_.top}, sample);
        });
    }

    void move_samples() {
        const int count = model_.desc().samples;
        const std::array patterns{SamplePositions::standard(count), SamplePositions::flipped(count), SamplePositions{}};
        surface_.set_positions(patterns[random_() % patterns.size()]);
        model_.set_positions(surface_.positions());
    }

    void resolve_part() {
        const TexelLayout layout = model_.info(plane_).layout;
        const auto mode = static_cast<ResolveMode>(1 + (random_() % (layout.is_integer() ? 2 : 3)));
        if (model_.desc().samples == 1) {
            return;
        }
        const Resource dst = resolved(backend_, surface_, {plane_, {}, plane_, rect_, {}, mode});
        int wrong = 0;
        for_each_pixel(rect_, [&](Point p) {
            wrong += static_cast<int>(!matches_reference(layout, samples_at(model_, plane_, p), mode,
                                                         dst.texel(plane_, {p.x - rect_.left, p.y - rect_.top})));
        });
        CHECK(wrong == 0);
    }

    /// A clear rounds its bounds to nearest, hence the slack of one step.
    void check_depth_bounds() const {
        int outside = 0;
        for_each_pixel(is_depth_ ? bounds : Rect{}, [&](Point p) {
            const TileInfo tile = tile_info(surface_, 0, {p.x / 8, p.y / 8});
            const double z = reference_value(model_.info(0).layout, model_.texel(0, p, model_.desc().samples - 1), 0);
            outside += static_cast<int>(z < tile.min_depth - (1.0 / 16383) || z > tile.max_depth + (1.0 / 16383));
        });
        CHECK(outside == 0);
    }

    Backend& backend_;
    std::mt19937 random_;
    bool is_depth_;
    Resource surface_;
    Resource model_;
    int plane_ = 0;
    Rect rect_;
};

}  // namespace

TEST_CASE("random clears, draws, decompresses and resolves agree with an uncompressed model",
          "[decompress][property]") {
    using enum Format;
    Backend& backend = *GENERATE(from_range(every_backend()));
    const Format format = GENERATE(r8_unorm, r8g8b8a8_unorm_srgb, r16g16b16a16_float, r32g32b32a32_float, d16_unorm,
                                   d24_unorm_s8_uint, d32_float_s8x24_uint);
    const int samples = GENERATE(1, 2, 4, 8, 16);
    CAPTURE(backend.name(), format_name(format), samples);
    Sequence sequence(backend, format, samples, std::to_underlying(format) + samples);
    for (int step = 0; step < 40; ++step) {
        CAPTURE(step);
        sequence.step();
    }
}
