// What most tests need: back ends, made-up resources, data files and a scratch folder.
// Tests run from the repository's root.
#pragma once

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <catch2/catch_test_macros.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

namespace samplescope::test {

/// The value of a call that must succeed; otherwise the test fails with the call's message.
template <class T>
T must(Result<T> result) {
    if (!result) {
        FAIL(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

/// The error of a call that must be refused.
template <class T>
Error refusal(const Result<T>& result) {
    REQUIRE_FALSE(result.has_value());
    return result.error();
}

[[nodiscard]] Backend& cpu();

/// Makes the tests' one OpenGL context current, and gives its loader.
GlLoader use_gl_context();
[[nodiscard]] Backend& gl();

/// For GENERATE(from_range(every_backend())).
[[nodiscard]] std::vector<Backend*> every_backend();

/// Every sample holds random bits.
[[nodiscard]] Resource noise(const ResourceDesc& desc, std::uint32_t seed);

/// Every decoded sample of a subresource: an image for each sample.
[[nodiscard]] std::vector<std::byte> bytes_of(const Resource& resource, int subresource = 0);

/// True where both have the same shape and the same decoded samples everywhere.
[[nodiscard]] bool same_samples(const Resource& a, const Resource& b);

/// A path under tests/data.
[[nodiscard]] std::filesystem::path data_path(std::string_view name);

/// An empty folder that is removed again.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace samplescope::test
