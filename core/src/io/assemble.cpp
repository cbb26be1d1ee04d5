// One surface from a file for each sample, or from a grid of samples.
#include <samplescope/convert.h>
#include <samplescope/io.h>

#include "base/check.h"
#include "base/steps.h"
#include "io/bytes/errors.h"
#include "io/containers.h"
#include "resource/strip.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace samplescope {
namespace {

namespace fs = std::filesystem;

/// A name with each run of digits padded, so that names compare as their numbers do.
std::string numeric_key(const fs::path& path) {
    constexpr std::size_t padded_digits = 20;
    std::string key;
    std::string digits;
    for (const char c : to_utf8(path) + '/') {
        if (c >= '0' && c <= '9') {
            digits += c;
            continue;
        }
        if (!digits.empty()) {
            key += fmt::format("{:0>{}}", std::exchange(digits, {}), padded_digits);
        }
        key += c;
    }
    return key;
}

/// Shells and file dialogs put s10 before s2.
std::vector<fs::path> in_sample_order(std::span<const fs::path> paths, Warnings& notes) {
    std::vector<fs::path> ordered(paths.begin(), paths.end());
    if (std::ranges::is_sorted(ordered) && !std::ranges::is_sorted(ordered, {}, numeric_key)) {
        std::ranges::stable_sort(ordered, {}, numeric_key);
        notes.emplace_back("The files were taken in the order of the numbers in their names.");
    }
    return ordered;
}

std::string describe(const ResourceDesc& desc) {
    return fmt::format("{}x{} {} with {} slice{}", desc.width, desc.height, format_name(desc.format), desc.layers,
                       desc.layers == 1 ? "" : "s");
}

/// A part of a loaded file that becomes one slice.
struct Slice {
    const Resource* resource = nullptr;
    int layer = 0;
    Point corner;
};

/// Builds a surface of `desc`'s format and extent, with slice = layer * samples + sample.
Result<LoadedFile> stack(std::span<const Slice> slices, FileInfo info, int samples, const LoadOptions& options) {
    info.desc = {info.desc.format, info.desc.width, info.desc.height, samples,
                 static_cast<int>(slices.size()) / samples};
    info.sample_count = SampleCount::given;
    info.positions = SamplePositions::standard(samples);
    auto settled = settle_info(std::move(info), {.pattern = options.pattern, .memory_budget = options.memory_budget});
    auto result =
        settled.and_then([&](const FileInfo& whole) { return Resource::create(whole.desc, options.memory_budget); });
    SAMPLESCOPE_CHECK(result);
    result->set_positions(settled->positions);
    for (int subresource = 0; subresource < result->subresource_count(); ++subresource) {
        const SubresourceInfo place = result->info(subresource);
        result->fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
            const Slice& slice = slices[(place.layer * samples) + sample];
            slice.resource->read(slice.resource->subresource(0, slice.layer, place.plane), 0,
                                 Rect{0, 0, place.width, 1}.moved_to({slice.corner.x, slice.corner.y + y}), row);
        });
    }
    return LoadedFile{*std::move(result), *std::move(settled)};
}

/// Loads a file that is a part of the surface, so the caller's sample count is not its own.
Result<LoadedFile> load_part(const fs::path& path, LoadOptions options) {
    options.samples.reset();
    return load_file(path, options).and_then([&](LoadedFile part) {
        return about_file(path, [&]() -> Result<LoadedFile> {
            const ResourceDesc& desc = part.info.desc;
            if (desc.samples > 1 || desc.mips > 1) {
                return fail(ErrorCode::invalid_argument,
                            fmt::format("it has {} samples and {} mips, and a part of a surface must have one of each.",
                                        desc.samples, desc.mips));
            }
            return std::move(part);
        });
    });
}

/// Editors add and drop the sRGB tag at will, so files may differ in that alone.
bool same_shape(const ResourceDesc& a, const ResourceDesc& b) {
    const auto untagged = [](Format format) {
        return format == Format::r8g8b8a8_unorm_srgb ? Format::r8g8b8a8_unorm : format;
    };
    return untagged(a.format) == untagged(b.format) && a.width == b.width && a.height == b.height &&
           a.layers == b.layers;
}

Result<std::vector<LoadedFile>> load_parts(std::span<const fs::path> paths, const LoadOptions& options) {
    std::vector<LoadedFile> parts;
    LoadOptions each = options;
    for (const fs::path& path : paths) {
        each.progress = part_of(options.progress, static_cast<int>(parts.size()), static_cast<int>(paths.size()));
        auto part = load_part(path, each);
        SAMPLESCOPE_CHECK(part);
        if (!parts.empty() && !same_shape(part->info.desc, parts[0].info.desc)) {
            return fail(ErrorCode::invalid_argument,
                        fmt::format("{} is {}, but {} is {}. The files of one surface must match.", to_utf8(path),
                                    describe(part->info.desc), to_utf8(paths[0]), describe(parts[0].info.desc)));
        }
        parts.push_back(*std::move(part));
    }
    return parts;
}

Result<LoadedFile> from_sample_files(std::span<const fs::path> paths, const LoadOptions& options) {
    const int count = static_cast<int>(paths.size());
    const int samples = options.samples.value_or(count);
    if (!is_sample_count(samples) || count % samples != 0) {
        return fail(ErrorCode::invalid_argument,
                    options.samples ? fmt::format("{} files do not make whole layers of {} samples.", count, samples)
                                    : fmt::format("{} files cannot be the samples of one surface, which has 1, 2, 4, 8 "
                                                  "or 16. Give one file for each sample.",
                                                  count));
    }
    Warnings notes;
    const auto fits = [&](FileInfo first) {
        first.desc = {first.desc.format, first.desc.width, first.desc.height, samples,
                      first.desc.layers * (count / samples)};
        return validate(first.desc, options.memory_budget);
    };
    const auto parts = probe_file(paths[0], {.memory_budget = options.memory_budget}).and_then(fits).and_then([&] {
        return load_parts(in_sample_order(paths, notes), options);
    });
    SAMPLESCOPE_CHECK(parts);
    FileInfo info = parts->front().info;
    info.notes.insert(info.notes.end(), notes.begin(), notes.end());
    std::vector<Slice> slices;
    for (int first = 0; first < count; first += samples) {
        for (int layer = 0; layer < info.desc.layers; ++layer) {
            for (int sample = 0; sample < samples; ++sample) {
                slices.push_back({.resource = &(*parts)[first + sample].resource, .layer = layer});
            }
        }
    }
    return stack(slices, std::move(info), samples, options);
}

/// True where a cell is black throughout, as RenderDoc leaves spare ones. Alpha is 1 where it was not saved.
bool is_blank(const Slice& cell, int width, int height) {
    const TexelLayout layout = cell.resource->info(0).layout;
    const Texel first = cell.resource->texel(0, cell.corner);
    const Value value = decode_texel(layout, first);
    if (value[0] != 0 || value[1] != 0 || value[2] != 0) {
        return false;
    }
    std::vector<std::byte> blank(static_cast<std::size_t>(width) * layout.bytes);
    std::vector<std::byte> row(blank.size());
    fill_texels(blank.data(), width, first, layout.bytes);
    for (int y = 0; y < height; ++y) {
        cell.resource->read(0, 0, Rect{0, 0, width, 1}.moved_to({cell.corner.x, cell.corner.y + y}), row);
        if (row != blank) {
            return false;
        }
    }
    return true;
}

Result<LoadedFile> from_grid(const LoadedFile& sheet, Grid grid, const LoadOptions& options) {
    FileInfo info = sheet.info;
    ResourceDesc& desc = info.desc;
    if (grid.columns < 1 || grid.rows < 1 || desc.width % grid.columns != 0 || desc.height % grid.rows != 0) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("its {}x{} pixels do not divide into {} columns and {} rows.", desc.width, desc.height,
                                grid.columns, grid.rows));
    }
    const int cells = grid.columns * grid.rows;
    if (desc.layers > 1 || cells > max_layers * max_samples) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("a grid is one image of at most {} cells, and this has {} slices of {} cells.",
                                max_layers * max_samples, desc.layers, cells));
    }
    desc.width /= grid.columns;
    desc.height /= grid.rows;
    std::vector<Slice> slices;
    slices.reserve(cells);
    for (int cell = 0; cell < cells; ++cell) {
        slices.push_back({.resource = &sheet.resource,
                          .corner = {cell % grid.columns * desc.width, cell / grid.columns * desc.height}});
    }
    const int samples =
        options.samples.value_or(std::min(max_samples, static_cast<int>(std::bit_floor(static_cast<unsigned>(cells)))));
    const int used = options.samples && samples > 0 ? cells / samples * samples : samples;
    const auto blank = [&](const Slice& cell) { return is_blank(cell, desc.width, desc.height); };
    if (!is_sample_count(samples) || used == 0 || !std::all_of(slices.begin() + used, slices.end(), blank)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("its {} cells do not make {} of {} samples with only empty cells to spare. Check the "
                                "grid, and give the sample count (1, 2, 4, 8 or 16).",
                                cells, options.samples ? "whole layers" : "one layer", samples));
    }
    if (used < cells) {
        info.notes.push_back(fmt::format("The last {} cells are empty, and were dropped.", cells - used));
    }
    if (!options.samples && samples > 4) {
        info.notes.push_back(
            fmt::format("The cells were taken as {} samples of one layer. If they are several layers, "
                        "give the sample count.",
                        samples));
    }
    return stack(std::span(slices).first(used), std::move(info), samples, options);
}

Result<LoadedFile> assemble_in_own_format(std::span<const fs::path> paths, std::optional<Grid> grid,
                                          const LoadOptions& options) {
    if (paths.empty() || (grid && paths.size() > 1)) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("{} files were given, and {} needs one.", paths.size(), grid ? "a grid" : "a surface"));
    }
    if (grid) {
        return load_part(paths[0], options).and_then([&](const LoadedFile& sheet) {
            return about_file(paths[0], [&] { return from_grid(sheet, *grid, options); });
        });
    }
    return paths.size() == 1 ? load_file(paths[0], options)
                             : guard_memory([&] { return from_sample_files(paths, options); });
}

}  // namespace

Result<Grid> parse_grid(std::string_view text) {
    std::string compact(text);
    std::erase(compact, ' ');
    const char* const end = compact.data() + compact.size();
    Grid grid{0, 0};
    const char* next = std::from_chars(compact.data(), end, grid.columns).ptr;
    if (next != end && (*next == 'x' || *next == 'X')) {
        next = std::from_chars(next + 1, end, grid.rows).ptr;
    }
    if (next != end || grid.columns < 1 || grid.rows < 1) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("\"{}\" is not a grid. Give its columns and rows, as in 2x2.", text));
    }
    return grid;
}

Result<LoadedFile> assemble_files(std::span<const fs::path> paths, const AssembleOptions& assemble,
                                  const LoadOptions& options) {
    auto loaded = assemble_in_own_format(paths, assemble.grid, options);
    if (!loaded || !assemble.format) {
        return loaded;
    }
    return convert_format(loaded->resource, *assemble.format, options.memory_budget)
        .transform([&](Converted converted) {
            FileInfo info = std::move(loaded->info);
            info.desc = converted.resource.desc();
            info.stored_format = info.desc.format;
            info.notes.insert(info.notes.end(), converted.warnings.begin(), converted.warnings.end());
            return LoadedFile{std::move(converted.resource), std::move(info)};
        });
}

}  // namespace samplescope
