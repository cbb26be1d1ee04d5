// Picks the container: by content for reading, by extension for writing.
#include <samplescope/io.h>

#include "base/check.h"
#include "io/bytes/errors.h"
#include "io/containers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace samplescope {
namespace {

struct Container {
    std::string_view name;
    std::string_view extension;
    std::string_view magic;
    decltype(&probe_dds) probe;
    decltype(&load_dds) load;
    decltype(&save_dds) save;
};

/// Indexed by `FileType`.
constexpr auto containers = std::to_array<Container>({
    {"DDS", ".dds", "DDS ", probe_dds, load_dds, save_dds},
    {"PNG", ".png", "\x89PNG", probe_png, load_png, save_png},
    {"EXR", ".exr", "v/1\x01", probe_exr, load_exr, save_exr},
    {"surface", ".surface", "\x89SURF", probe_surface, load_surface, save_surface},
});

const Container& container_of(FileType type) {
    return containers[static_cast<std::size_t>(type)];
}

/// Files that people may well try, by their first bytes.
constexpr auto foreign_files = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"RDOC", "a RenderDoc capture. Open it in RenderDoc and save the texture as DDS"},
    {"\xFF\xD8\xFF", "a JPEG image, which is lossy. Save the texture as DDS, PNG or EXR"},
    {"\xABKTX", "a KTX texture. Convert it to DDS"},
    {"#?RADIANCE", "a Radiance HDR image. Save the texture as DDS or EXR"},
    {"version https://git-lfs", "a Git LFS pointer. Fetch the real file with `git lfs pull`"},
});

Result<const Container*> recognise(const Source& source) {
    if (source.size() == 0) {
        return fail(ErrorCode::bad_file, "the file is empty.");
    }
    std::string start(std::min<std::uint64_t>(source.size(), 32), '\0');
    SAMPLESCOPE_CHECK(source.read(0, std::as_writable_bytes(std::span(start))));
    for (const Container& container : containers) {
        if (start.starts_with(container.magic) || container.magic.starts_with(start)) {
            return &container;
        }
    }
    for (const auto& [magic, description] : foreign_files) {
        if (start.starts_with(magic)) {
            return fail(ErrorCode::unsupported, fmt::format("this is {}.", description));
        }
    }
    return fail(ErrorCode::bad_file, "this is not a DDS, PNG, EXR or .surface file.");
}

Result<LoadedFile> load(const Source& source, const LoadOptions& options) {
    return recognise(source).and_then([&](const Container* container) { return container->load(source, options); });
}

}  // namespace

std::string_view file_type_name(FileType type) {
    return container_of(type).name;
}

Result<FileInfo> probe_file(const std::filesystem::path& path, const LoadOptions& options) {
    return about_file(path, [&] {
        return Source::open(path, false).and_then([&](const Source& source) {
            return recognise(source).and_then([&](const Container* found) { return found->probe(source, options); });
        });
    });
}

Result<LoadedFile> load_file(const std::filesystem::path& path, const LoadOptions& options) {
    return about_file(path, [&] {
        return Source::open(path, options.map_file).and_then([&](const Source& source) {
            return load(source, options);
        });
    });
}

Result<LoadedFile> load_bytes(std::span<const std::byte> bytes, const LoadOptions& options) {
    return guard_memory([&] { return load(Source({.bytes = bytes}), options); });
}

Result<FileType> file_type_for(const std::filesystem::path& path) {
    std::string name = to_utf8(path.filename());
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    for (std::size_t type = 0; type < containers.size(); ++type) {
        if (name.ends_with(containers[type].extension)) {
            return static_cast<FileType>(type);
        }
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("{}: the name must end in .dds, .png, .exr or .surface, which chooses the file type.",
                            to_utf8(path)));
}

Result<Warnings> save_file(const std::filesystem::path& path, const Resource& resource, const SaveOptions& options) {
    Warnings warnings;
    return file_type_for(path)
        .and_then([&](FileType type) {
            return write_file_atomically(path, [&](std::ostream& out) {
                return container_of(type).save(out, resource, options).transform([&](Warnings lost) {
                    warnings = std::move(lost);
                });
            });
        })
        .transform([&] { return std::move(warnings); });
}

}  // namespace samplescope
