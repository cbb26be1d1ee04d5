// Files as plain bytes, taken apart and put together without the library's help.
#pragma once

#include "support/support.h"

#include <samplescope/io.h>

#include <catch2/matchers/catch_matchers_string.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>

namespace samplescope::test {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

[[nodiscard]] inline std::string contents_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

inline void put_file(const std::filesystem::path& path, const std::string& contents) {
    std::ofstream(path, std::ios::binary) << contents;
}

/// The little-endian bytes of some numbers.
template <class T>
[[nodiscard]] std::string packed(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

template <class T>
[[nodiscard]] T number_at(const std::string& bytes, std::size_t offset) {
    T number{};
    std::memcpy(&number, bytes.data() + offset, sizeof(T));
    return number;
}

[[nodiscard]] inline std::string with_word(std::string bytes, std::size_t offset, std::uint32_t word) {
    return bytes.replace(offset, 4, packed<std::uint32_t>({word}));
}

[[nodiscard]] inline std::uint32_t crc32(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
        }
    }
    return ~crc;
}

/// Loads from an allocation of exactly the right size, so that a sanitizer sees any read past the end.
[[nodiscard]] inline Result<LoadedFile> load_string(std::string_view file, const LoadOptions& options = {}) {
    const std::vector<char> exact(file.begin(), file.end());
    return load_bytes(std::as_bytes(std::span(exact)), options);
}

[[nodiscard]] inline LoadOptions with_gl() {
    return {.use_gl = [] { return use_gl_context(); }};
}

[[nodiscard]] inline std::filesystem::path capture_path(const std::string& name) {
    return data_path("renderdoc/" + name);
}

[[nodiscard]] inline Resource load_capture(const std::string& name, int samples = 1) {
    return must(load_file(capture_path(name), {.samples = samples})).resource;
}

/// Every sample of a subresource as numbers of one type.
template <class T>
[[nodiscard]] std::vector<T> numbers_of(const Resource& resource, int subresource = 0) {
    const std::vector<std::byte> bytes = bytes_of(resource, subresource);
    std::vector<T> numbers(bytes.size() / sizeof(T));
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
}

/// One row of one sample.
template <class T>
[[nodiscard]] Resource row_of(Format format, const std::vector<T>& numbers) {
    const auto bytes = std::as_bytes(std::span(numbers));
    const int width = static_cast<int>(bytes.size()) / plane_layout(format, 0).bytes;
    Resource resource = must(Resource::create({.format = format, .width = width}));
    resource.write(0, 0, {0, 0, width, 1}, bytes);
    return resource;
}

[[nodiscard]] inline std::string joined(const Warnings& warnings) {
    std::string text;
    for (const std::string& warning : warnings) {
        text += warning + '\n';
    }
    return text;
}

struct RoundTrip {
    std::string file;
    std::string warnings;
    LoadedFile loaded;
};

[[nodiscard]] inline RoundTrip round_trip(const Resource& resource, const std::string& extension,
                                          const SaveOptions& options = {}) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / ("saved" + extension);
    const Warnings warnings = must(save_file(path, resource, options));
    return {contents_of(path), joined(warnings), must(load_file(path))};
}

using U8 = std::vector<std::uint8_t>;
using U16 = std::vector<std::uint16_t>;
using U32 = std::vector<std::uint32_t>;
using F32 = std::vector<float>;

}  // namespace samplescope::test
