#pragma once

#include "io/bytes/platform.h"

#include <samplescope/error.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace samplescope {

static_assert(std::endian::native == std::endian::little, "Headers and texels are used as they lie in files.");

/// The bytes of a file, read only as they are asked for. Threads may share one.
class Source {
public:
    [[nodiscard]] static Result<Source> open(const std::filesystem::path& path, bool map);
    /// Bytes without an owner are copied by `keep`.
    explicit Source(SharedBytes memory) : memory_(std::move(memory)), size_(memory_.bytes.size()) {}

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Refuses a file that does not hold `count` bytes from `offset` on as cut off. The reads below do so too.
    [[nodiscard]] Result<void> require(std::uint64_t offset, std::uint64_t count) const;
    [[nodiscard]] Result<void> read(std::uint64_t offset, std::span<std::byte> out) const;
    template <class Record>
    [[nodiscard]] Result<Record> read_as(std::uint64_t offset) const {
        Record record{};
        return read(offset, std::as_writable_bytes(std::span(&record, 1))).transform([&] { return record; });
    }
    /// A part that may outlive the source.
    [[nodiscard]] Result<SharedBytes> keep(std::uint64_t offset, std::uint64_t count,
                                           const Progress& progress = {}) const;

private:
    struct Stream;
    Source(std::shared_ptr<Stream> stream, std::uint64_t size) : stream_(std::move(stream)), size_(size) {}

    SharedBytes memory_;
    std::shared_ptr<Stream> stream_;
    std::uint64_t size_;
};

}  // namespace samplescope
