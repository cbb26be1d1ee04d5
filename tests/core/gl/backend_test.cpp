#include "support/kernels.h"

#include <samplescope/compression.h>

#include <glad/glad.h>
#include <catch2/generators/catch_generators.hpp>

using namespace samplescope;
using namespace samplescope::test;

namespace {

constexpr Format rgba8 = Format::r8g8b8a8_unorm;

std::vector<GLint64> bound_state() {
    std::vector<GLint64> state;
    for (const GLenum name :
         {GL_CURRENT_PROGRAM, GL_SHADER_STORAGE_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
          GL_COPY_WRITE_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SWAP_BYTES,
          GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING}) {
        glGetInteger64v(name, &state.emplace_back());
    }
    for (GLuint index = 0; index < 4; ++index) {
        for (const GLenum name :
             {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE}) {
            glGetInteger64i_v(name, index, &state.emplace_back());
        }
    }
    return state;
}

}  // namespace

TEST_CASE("a call ignores the caller's OpenGL state, and leaves it as it found it", "[gl]") {
    Backend& backend = gl();
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, 4096, nullptr, GL_STATIC_DRAW);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, buffer, 1024, 512);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 77);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    GLuint blending_sampler = 0;
    glGenSamplers(1, &blending_sampler);
    glBindSampler(0, blending_sampler);
    glActiveTexture(GENERATE(GL_TEXTURE3, GL_TEXTURE0));
    const std::vector<GLint64> before = bound_state();
    glEnable(0);  // The caller's own error is not ours to report.
    const Resource src = noise({rgba8, 9, 9, 4}, 1);
    CHECK(same_samples(resolved(backend, src), resolved(cpu(), src)));
    CHECK(bound_state() == before);
    glActiveTexture(GL_TEXTURE0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    glDeleteSamplers(1, &blending_sampler);
    glDeleteTextures(1, &texture);
    glDeleteBuffers(1, &buffer);
}

TEST_CASE("a surface larger than a storage block is worked on in several", "[gl]") {
    const auto paged = must(make_gl_backend(use_gl_context(), {.max_block_bytes = 24'000}));
    const Resource src = must(compress(patchy({rgba8, 40, 61, 4}, 1)));
    const ResolveRegion call{.dst_point = {2, 5},
                             .src_rect = Rect{3, 2, 39, 61},
                             .mode = GENERATE(ResolveMode::average, ResolveMode::decompress, ResolveMode::gaussian),
                             .diameter = 6};
    CHECK(same_samples(resolved(*paged, src, call), resolved(gl(), src, call)));

    Resource dst = noise({rgba8, 400, 8}, 1);
    CHECK(refusal(resolve_subresource_region(*paged, dst, noise({rgba8, 400, 8, 4}, 2), {})).code ==
          ErrorCode::over_limit);
    CHECK(same_samples(dst, noise({rgba8, 400, 8}, 1)));
}

TEST_CASE("an uploaded source follows writes, clears and undo", "[gl]") {
    Resource src = patchy({rgba8, 40, 24, 4}, 1);
    const auto check = [](const Resource& version) {
        CHECK(same_samples(resolved(gl(), version), resolved(cpu(), version)));
    };
    check(src);
    src.write(0, 2, {5, 9, 6, 10}, std::array{std::byte{1}, std::byte{2}, std::byte{3}, std::byte{4}});
    check(src);

    Resource compressed = must(compress(src));
    const Resource undo = compressed;
    check(compressed);
    must(clear(compressed, 0, {0xAABBCCDD}, Rect{8, 0, 40, 16}));
    check(compressed);
    check(undo);
}

TEST_CASE("resident results arrive when read, copied or overlapped, and when the back end goes", "[gl]") {
    auto resident = must(make_gl_backend(use_gl_context(), {.keep_results_resident = true}));
    const Resource src = noise({rgba8, 40, 24, 4}, 1);
    Resource expected = noise({rgba8, 40, 24}, 2);
    Resource dst = expected;
    const auto run = [&](Backend& backend, const ResolveRegion& call) {
        must(resolve_subresource_region(backend, dst, src, call));
        must(resolve_subresource_region(cpu(), expected, src, call));
    };
    run(*resident, {.src_rect = Rect{0, 0, 20, 12}, .mode = ResolveMode::min});
    run(*resident, {.dst_point = {10, 6}, .src_rect = Rect{0, 0, 20, 12}, .mode = ResolveMode::max});
    run(cpu(), {.dst_point = {15, 9}, .src_rect = Rect{0, 0, 3, 3}});
    CHECK(same_samples(dst, expected));

    run(*resident, {.mode = ResolveMode::min});
    run(*resident, {.mode = ResolveMode::max});
    const Resource copy = dst;
    CHECK(same_samples(copy, expected));

    run(*resident, {});
    resident.reset();
    CHECK(same_samples(dst, expected));
    CHECK_FALSE(same_samples(copy, expected));
}

TEST_CASE("a source may mix dense strips with packed ones of very different sizes", "[gl]") {
    Resource src = must(
        Resource::create({.format = rgba8, .width = 200, .height = 40, .samples = 4, .bind = Bind::render_target}));
    must(clear(src, 0, {0x10203040}, Rect{1, 1, 199, 39}));
    const Resource speckles = noise({rgba8, 200, 8}, 3);
    const auto speckle = [&](const Rect& rect) { src.write(0, 2, rect, bytes_of(speckles, 0)); };
    const auto check = [&] {
        for (const ResolveMode mode : {ResolveMode::average, ResolveMode::decompress}) {
            CHECK(same_samples(resolved(gl(), src, {.mode = mode}), resolved(cpu(), src, {.mode = mode})));
        }
    };
    check();
    speckle({0, 8, 100, 16});
    check();
    speckle({0, 24, 200, 32});
    check();
}
