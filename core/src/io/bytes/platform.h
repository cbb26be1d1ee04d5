// The only calls to the operating system that files need.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <system_error>

namespace samplescope {

/// Bytes that stay as they are while `owner` lives.
struct SharedBytes {
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> owner;
};

/// Nothing where the file cannot be mapped, or where a mapped file could not be replaced.
[[nodiscard]] std::optional<SharedBytes> map_file(const std::filesystem::path& path);

/// Returns once the file's contents are on the disk.
[[nodiscard]] std::error_code flush_to_disk(const std::filesystem::path& path);

/// As malloc, for a whole image or file: it asks for huge pages, since small ones take longer to get than to fill.
[[nodiscard]] void* allocate_image(std::size_t size);

/// Uninitialised memory from `allocate_image`, to be filled and then shared.
class ImageBuffer {
public:
    explicit ImageBuffer(std::size_t size) : ImageBuffer(allocate_image(size), size) {}
    /// Takes over memory from malloc. Null throws std::bad_alloc.
    ImageBuffer(void* memory, std::size_t size);

    [[nodiscard]] std::span<std::byte> bytes() const { return {static_cast<std::byte*>(memory_.get()), size_}; }
    [[nodiscard]] SharedBytes shared() const { return {bytes(), memory_}; }

private:
    std::shared_ptr<void> memory_;
    std::size_t size_;
};

}  // namespace samplescope
