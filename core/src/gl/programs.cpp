#include "gl/programs.h"

#include "base/check.h"
#include "embedded/depth_tiles_glsl.h"
#include "embedded/filter_glsl.h"
#include "embedded/numbers_glsl.h"
#include "embedded/page_glsl.h"
#include "embedded/reduce_glsl.h"
#include "embedded/resolve_glsl.h"
#include "format/small_float.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace samplescope::gl {
namespace {

struct GroupShape {
    int across;
    int down;
    int chunks_per_thread;
};

GroupShape group_shape(StripKind kind) {
    // Textures and depth tiles keep neighbouring rows together, while a packed row's edges follow one another.
    return kind == StripKind::packed ? GroupShape{64, 1, 2} : GroupShape{8, 8, 1};
}

/// How many samples a shader loads at once.
int sample_step(const Transfer& transfer, StripKind kind) {
    return transfer.reduction <= Reduction::sample0 || transfer.is_filter() || kind == StripKind::depth_tiles
               ? 1
               : std::min(transfer.src.shape().samples, 4);
}

/// The sample count where one step takes them all, so that the shader has no loop; otherwise 0.
int known_samples(const Transfer& transfer, StripKind kind) {
    const int step = sample_step(transfer, kind);
    return step > 1 && step == transfer.src.shape().samples ? step : 0;
}

class Defines {
public:
    template <class T>
    void add(std::string_view name, T value) {
        if constexpr (std::is_enum_v<T>) {
            add(name, int{std::to_underlying(value)});
        } else {
            text_ += fmt::format("#define {} {}\n", name, std::move(value));
        }
    }
    void add_unsigned(std::string_view name, std::uint32_t value) { add(name, fmt::format("{}u", value)); }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

void add_constants(Defines& defines) {
    defines.add("COPY", Reduction::copy_samples);
    defines.add("MIN", Reduction::min);
    defines.add("MAX", Reduction::max);
    defines.add("AVERAGE", Reduction::average);
    defines.add("KARIS", Reduction::karis);
    defines.add("KERNEL", Reduction::kernel);
    defines.add("DENSE", StripKind::dense);
    defines.add("PACKED", StripKind::packed);
    defines.add("DEPTH_TILES", StripKind::depth_tiles);
    defines.add("SRGB", NumberType::srgb);
    defines.add("SNORM", NumberType::snorm);
    defines.add("SINT", NumberType::sint);
    defines.add("FLOATING", NumberType::floating);
    defines.add("SHARED_EXPONENT", NumberType::shared_exponent);
    defines.add("LUMA_WEIGHTS", fmt::join(luma_weights, ", "));
}

/// The channels that fall in one 32-bit word, repeated where texels are smaller than that.
void add_fields(Defines& defines, const TexelLayout& layout) {
    std::string fields;
    int index = 0;
    for (int texel = 0; texel < 32; texel += 8 * layout.bytes) {
        for (int c = 0; c < layout.channel_count() && layout.bit_offset(c) < 32; ++c) {
            fields += fmt::format(" F({}, {}, {})", index++, texel + layout.bit_offset(c), layout.bits[c]);
        }
    }
    defines.add("FIELDS(F)", fields);
    defines.add("WIDEST_FIELD", std::ranges::max(layout.bits));
}

void add_channels(Defines& defines, const TexelLayout& layout) {
    std::string channels;
    std::uint32_t padding = 0;
    for (int c = 0; c < layout.channel_count(); ++c) {
        if (layout.is_padding(c)) {
            padding = low_bits(layout.bits[c]) << layout.bit_offset(c);
        } else {
            channels += fmt::format(" F({}, {}, {})", layout.rgba_index(c), layout.bit_offset(c), layout.bits[c]);
        }
    }
    defines.add("CHANNELS(F)", channels);
    defines.add_unsigned("PADDING_BITS", padding);
}

std::string shader_text(const Transfer& transfer, StripKind kind) {
    const bool copies = transfer.reduction <= Reduction::sample0;
    TexelLayout layout = transfer.layout;
    if (copies) {
        layout = {NumberType::uint, layout.bytes, "R", {32}};
    } else if (transfer.reduction < Reduction::average &&
               (layout.type == NumberType::unorm || layout.type == NumberType::srgb)) {
        layout.type = NumberType::uint;
    }
    Defines defines;
    add_constants(defines);
    defines.add("REDUCTION", copies ? Reduction::copy_samples : transfer.reduction);
    defines.add("TYPE", layout.type);
    defines.add_unsigned("KNOWN_SAMPLES", known_samples(transfer, kind));
    defines.add_unsigned("TEXEL_BYTES", layout.bytes);
    defines.add("DEPTH_BITS", kind == StripKind::depth_tiles ? transfer.src.shape().layout.bits[0] : 0);
    const std::string shared =
        fmt::format("{}{}{}", embedded::page_glsl, embedded::depth_tiles_glsl, embedded::numbers_glsl);
    if (transfer.is_filter()) {
        add_channels(defines, layout);
        defines.add("CLAMPS_AT_ZERO", kernel_clamps_at_zero(layout));
        return fmt::format("{}{}{}", defines.text(), shared, embedded::filter_glsl);
    }
    add_fields(defines, layout);
    defines.add("KIND", kind);
    defines.add_unsigned("SAMPLE_STEP", sample_step(transfer, kind));

    defines.add_unsigned("ROW_THREADS", group_shape(kind).across);
    defines.add_unsigned("GROUP_ROWS", group_shape(kind).down);
    defines.add_unsigned("THREAD_CHUNKS", group_shape(kind).chunks_per_thread);
    return fmt::format("{}{}{}{}", defines.text(), shared, embedded::reduce_glsl, embedded::resolve_glsl);
}

}  // namespace

std::vector<StripKind> passes_over(const Transfer& transfer, const StripKinds& kinds) {
    std::vector<StripKind> passes;
    for (const StripKind kind : {StripKind::depth_tiles, StripKind::packed, StripKind::dense}) {
        if (kinds[std::to_underlying(kind)] && (passes.empty() || !transfer.is_filter())) {
            passes.push_back(kind);
        }
    }
    return passes;
}

Result<GLuint> Programs::find(const Transfer& transfer, StripKind kind) {
    const TexelLayout& layout = transfer.layout;
    const Key key{transfer.reduction, layout.type, layout.bits, layout.channels, transfer.src.shape().samples, kind};
    if (const auto known = by_key_.find(key); known != by_key_.end()) {
        return known->second;
    }
    const std::string text = shader_text(transfer, kind);
    Program& program = by_text_[text];
    if (program.name() == 0) {
        Result<Program> linked = link_program({{GL_COMPUTE_SHADER, text}});
        SAMPLESCOPE_CHECK(linked);
        program = *std::move(linked);
    }
    return by_key_[key] = program.name();
}

std::array<GLuint, 3> Programs::work_groups(const Transfer& transfer, StripKind kind, int chunks, int rows) {
    const auto groups = [](int count, int size) { return static_cast<GLuint>((count + size - 1) / size); };
    if (transfer.is_filter()) {
        // A 12-byte texel may hang over either end of the row.
        const int threads = (chunks * static_cast<int>(chunk_bytes) / std::max(transfer.layout.bytes, 4)) +
                            (transfer.layout.bytes == 12 ? 2 : 0);
        return {groups(threads, 32), groups(rows, 4), 1};
    }
    const GroupShape shape = group_shape(kind);
    return {groups(chunks, shape.across * shape.chunks_per_thread), groups(rows, shape.down),
            groups(transfer.dst.shape().samples, 1)};
}

}  // namespace samplescope::gl
