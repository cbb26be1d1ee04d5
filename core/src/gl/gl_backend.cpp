#include <samplescope/backend.h>

#include "base/check.h"
#include "format/srgb_tables.h"
#include "gl/programs.h"
#include "gl/results.h"
#include "gl/source_mirrors.h"
#include "gl/state_guard.h"

namespace samplescope {
namespace gl {
namespace {

constexpr GLint arguments_location = 0;
constexpr GLint positions_location = 6;

Quad clear_chunk(const Plane& plane) {
    Quad chunk{};
    const int size = plane.shape().layout.bytes;
    fill_texels(reinterpret_cast<std::byte*>(chunk.data()), static_cast<int>(chunk_bytes) / size, plane.clear_value(),
                size);
    return chunk;
}

void set_positions(const SamplePositions& positions) {
    std::array<GLint, std::size_t{4} * max_samples> packed{};
    for (std::size_t i = 0; i < packed.size(); ++i) {
        const SampleOffset offset = positions.quad[i % 4][i / 4];
        packed[i] = (offset.x + 8) | ((offset.y + 8) << 8);
    }
    glUniform4iv(positions_location, max_samples, packed.data());
}

class GlBackend final : public Backend {
public:
    GlBackend(const GlOptions& options, std::size_t max_block_bytes)
        : keeps_results_(options.keep_results_resident),
          mirrors_(max_block_bytes),
          renderer_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) {
        const StateGuard guard;
        srgb_ = make_buffer(GL_COPY_WRITE_BUFFER, sizeof(SrgbTables), &srgb_tables(), GL_STATIC_DRAW);
    }

    [[nodiscard]] std::string name() const override { return "OpenGL"; }
    [[nodiscard]] std::string device() const override { return renderer_; }
    void finish() override { glFinish(); }
    Result<void> read_back() override { return results_.deliver_all(); }

    Result<void> run(const Transfer& transfer) override {
        forget_errors();
        Result<std::vector<ResultPiece>> pieces = compute(transfer);
        if (!pieces) {
            uploaded_taps_.clear();  // It may have been their upload that failed.
            return std::unexpected(pieces.error());
        }
        results_.attach(transfer, *std::move(pieces));
        return keeps_results_ ? Result<void>{} : read_back();
    }

private:
    /// Returns where the taps end for each pixel of the quad.
    Quad bind_taps(const Kernel& kernel) {
        Quad ends{};
        std::vector<Tap> taps;
        for (std::size_t pixel = 0; pixel < ends.size(); ++pixel) {
            taps.insert(taps.end(), kernel.taps[pixel].begin(), kernel.taps[pixel].end());
            ends[pixel] = static_cast<GLuint>(taps.size());
        }
        // The last kernel stays uploaded, since calls mostly repeat it.
        if (!taps.empty() && taps != uploaded_taps_) {
            taps_ = make_buffer(GL_COPY_WRITE_BUFFER, std::span(taps).size_bytes(), taps.data(), GL_STATIC_DRAW);
            uploaded_taps_ = std::move(taps);
        }
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, taps_binding, taps_.name());
        return ends;
    }

    Result<ResultPiece> dispatch(const Transfer& transfer, Page& page, const Rect& part, const Quad& tap_ends) {
        const Result<PageContents> contents =
            page.update(transfer.src, staging_, part.top - transfer.kernel.reach, part.bottom + transfer.kernel.reach);
        SAMPLESCOPE_CHECK(contents);
        ResultPiece piece = results_.reserve(transfer, part);
        if (piece.storage->size == 0) {
            SAMPLESCOPE_CHECK(check_errors("making room for the result"));
        }

        const PlaneShape& shape = transfer.src.shape();
        const auto [table, slots] = page.arguments(*contents);
        const std::array<Quad, 6> arguments{
            quad_of(shape.width, shape.height, shape.samples, shape.pitch() / chunk_bytes),
            table,
            slots,
            quad_of(piece.first_chunk, piece.end_chunk, part.top, part.height()),
            clear_chunk(transfer.src),
            tap_ends};
        page.bind();
        results_.bind_for_writing(piece);
        for (const StripKind kind : passes_over(transfer, contents->kinds)) {
            const Result<GLuint> program = programs_.find(transfer, kind);
            SAMPLESCOPE_CHECK(program);
            glUseProgram(*program);
            glUniform4uiv(arguments_location, arguments.size(), reinterpret_cast<const GLuint*>(arguments.data()));
            if (kind == StripKind::depth_tiles) {
                set_positions(shape.positions);
            }
            const auto [across, down, deep] = Programs::work_groups(
                transfer, kind, static_cast<int>(piece.end_chunk - piece.first_chunk), part.height());
            glDispatchCompute(across, down, deep);
        }
        return piece;
    }

    Result<std::vector<ResultPiece>> compute(const Transfer& transfer) {
        const StateGuard guard;
        const Result<std::span<Page>> pages = mirrors_.pages_of(transfer.src);
        SAMPLESCOPE_CHECK(pages);
        const Quad tap_ends = bind_taps(transfer.kernel);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, srgb_binding, srgb_.name());
        std::vector<ResultPiece> pieces;
        for (Page& page : *pages) {
            if (const Rect part = transfer.rect.intersection(page.own_rows()); !part.empty()) {
                Result<ResultPiece> piece = dispatch(transfer, page, part, tap_ends);
                SAMPLESCOPE_CHECK(piece);
                pieces.push_back(*std::move(piece));
            }
        }
        SAMPLESCOPE_CHECK(check_errors("running a compute shader"));
        return pieces;
    }

    bool keeps_results_;
    SourceMirrors mirrors_;
    std::string renderer_;
    Programs programs_;
    Buffer srgb_;
    Buffer taps_;
    std::vector<Tap> uploaded_taps_;
    Staging staging_;
    ResultStore results_{staging_};
};

}  // namespace
}  // namespace gl

Result<std::unique_ptr<Backend>> make_gl_backend(GlLoader loader, const GlOptions& options) {
    SAMPLESCOPE_CHECK(gl::load_functions(loader));
    gl::forget_errors();
    GLint64 driver_limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &driver_limit);
    // Shaders count bytes in 32 bits, and a smaller block bounds the staging buffer.
    std::size_t limit = std::min<std::size_t>(driver_limit, std::size_t{1} << 30);
    if (options.max_block_bytes != 0) {
        limit = std::min(limit, options.max_block_bytes);
    }
    auto backend = std::make_unique<gl::GlBackend>(options, limit);
    SAMPLESCOPE_CHECK(gl::check_errors("starting the back end"));
    return backend;
}

}  // namespace samplescope
