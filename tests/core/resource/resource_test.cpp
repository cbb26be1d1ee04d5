#include "support/kernels.h"

#include <samplescope/compression.h>

using namespace samplescope;
using namespace samplescope::test;

TEST_CASE("subresources are numbered by mip, then layer, then plane", "[resource]") {
    const Resource resource = must(Resource::create({Format::d24_unorm_s8_uint, 20, 6, 1, 2, 3}));
    CHECK(resource.subresource_count() == 12);
    CHECK(resource.subresource(2, 1, 1) == 11);
    const SubresourceInfo info = resource.info(11);
    CHECK(std::tuple(info.mip, info.layer, info.width, info.height) == std::tuple(2, 1, 5, 1));
    CHECK(info.view == Format::x24_typeless_g8_uint);
    CHECK(plain_bytes(resource.desc()) == (120 + 30 + 5) * 5 * 2);
}

TEST_CASE("a description past a limit is refused by name", "[resource]") {
    const auto message = [](const ResourceDesc& desc) { return refusal(Resource::create(desc)).message; };
    constexpr Format r8 = Format::r8_unorm;
    CHECK(message({r8, 16385, 1}).contains("16384"));
    CHECK(message({r8, 0, 1}).contains("0x1"));
    CHECK(message({r8, 1, 1, 3}).contains("3 samples"));
    CHECK(message({r8, 1, 1, 1, 2049}).contains("2048"));
    CHECK(message({r8, 4, 4, 4, 1, 2}).contains("one mip"));
    CHECK(message({r8, 4, 4, 1, 1, 4}).contains("1 to 3"));
    CHECK(message({r8, 16384, 16384, 16, 2048}).contains("budget of 8 GiB"));
    CHECK(message({Format::bc7_unorm}).contains("block-compressed"));
    CHECK(message({Format{200}}).contains("200"));
    CHECK(message({.format = r8, .bind = Bind::depth_stencil}).contains("depth buffer"));
}

TEST_CASE("writing to a copy or to borrowed memory leaves the original alone", "[resource]") {
    const auto lent = std::make_shared<const std::vector<std::byte>>(5 * 20 * 2, std::byte{7});
    Resource original = must(Resource::create({Format::r8_uint, 5, 20, 2}));
    original.borrow(0, *lent, lent);
    Resource copy = original;
    copy.write(0, 1, {4, 19, 5, 20}, std::array{std::byte{9}});
    CHECK(copy.texel(0, {4, 19}, 1) == Texel{9});
    CHECK(copy.texel(0, {4, 19}, 0) == Texel{7});
    CHECK(original.texel(0, {4, 19}, 1) == Texel{7});
    CHECK(lent->back() == std::byte{7});
}

TEST_CASE("reinterpreting keeps the bits, and the compression where the kind of surface stays", "[resource]") {
    const Resource plain = patchy({Format::r32_float, 40, 24, 4}, 1);
    const Resource color = must(compress(plain));
    CHECK(metadata_kinds(must(color.reinterpreted(Format::r32_uint)), 0).fmask);
    const Resource depth = must(color.reinterpreted(Format::d32_float));
    CHECK(depth.info(0).aspect == Aspect::depth);
    CHECK(same_samples(depth, plain));
    CHECK(same_samples(must(must(compress(depth)).reinterpreted(Format::r32_float)), plain));
    CHECK(refusal(color.reinterpreted(Format::r16g16_float)).message.contains("R32_TYPELESS"));
}

TEST_CASE("sample positions are Direct3D's, mirrored, or given within its limits", "[resource]") {
    CHECK(SamplePositions::standard(4).at({}, 1) == SampleOffset{6, -2});
    CHECK(SamplePositions::standard(16).at({1, 1}, 15) == SampleOffset{-7, -8});
    CHECK(SamplePositions::flipped(4).at({}, 0) == SampleOffset{-2, 6});
    const std::array<SampleOffset, 4> quad{{{0, 0}, {1, 0}, {2, 0}, {3, 0}}};
    CHECK(must(SamplePositions::programmable(1, quad)).at({2, 1}, 0).x == 2);
    CHECK(refusal(SamplePositions::programmable(2, quad)).message_id == 1049);
    CHECK(refusal(SamplePositions::programmable(1, std::array{SampleOffset{8, 0}})).message.contains("8,0"));
}
