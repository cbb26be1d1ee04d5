#include "io/bytes/source.h"

#include "base/check.h"
#include "base/steps.h"
#include "io/bytes/errors.h"

#include <algorithm>
#include <fstream>
#include <mutex>

namespace samplescope {
namespace {

std::unexpected<Error> cannot_read(const std::string& cause) {
    return fail(ErrorCode::io, "cannot be read: " + cause + ".");
}

}  // namespace

struct Source::Stream {
    std::mutex mutex;
    std::ifstream file;
};

Result<Source> Source::open(const std::filesystem::path& path, bool map) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) {
        return cannot_read(error.message());
    }
    if (!is_regular_file(status)) {
        return cannot_read(is_directory(status) ? "it is a folder" : "it is not an ordinary file");
    }
    if (auto mapped = map ? map_file(path) : std::nullopt) {
        return Source(*std::move(mapped));
    }
    auto stream = std::make_shared<Stream>();
    stream->file.open(path, std::ios::binary | std::ios::ate);
    const std::streamoff size = stream->file.tellg();
    if (size < 0) {
        return cannot_read(last_system_error());
    }
    return Source(std::move(stream), static_cast<std::uint64_t>(size));
}

Result<void> Source::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size_ || count > size_ - offset) {
        return cut_off(size_, offset + count);
    }
    return {};
}

Result<void> Source::read(std::uint64_t offset, std::span<std::byte> out) const {
    SAMPLESCOPE_CHECK(require(offset, out.size()));
    if (!stream_) {
        std::ranges::copy(memory_.bytes.subspan(offset, out.size()), out.begin());
        return {};
    }
    const std::scoped_lock lock(stream_->mutex);
    std::ifstream& file = stream_->file;
    file.seekg(static_cast<std::streamoff>(offset));
    if (!file.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()))) {
        return cannot_read(file.eof() ? "it shrank while it was being read" : last_system_error());
    }
    return {};
}

Result<SharedBytes> Source::keep(std::uint64_t offset, std::uint64_t count, const Progress& progress) const {
    SAMPLESCOPE_CHECK(require(offset, count));
    if (memory_.owner) {
        return SharedBytes{memory_.bytes.subspan(offset, count), memory_.owner};
    }
    constexpr std::uint64_t step = 8 << 20;
    const ImageBuffer buffer(count);
    for (std::uint64_t done = 0; done < count; done += step) {
        const auto part = report(progress, done, count).and_then([&] {
            return read(offset + done, buffer.bytes().subspan(done, std::min(step, count - done)));
        });
        SAMPLESCOPE_CHECK(part);
    }
    return buffer.shared();
}

}  // namespace samplescope
