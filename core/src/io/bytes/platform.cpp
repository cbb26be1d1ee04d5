#include "io/bytes/platform.h"

#include <cerrno>
#include <cstdlib>
#include <new>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace samplescope {

#ifdef _WIN32

// Windows refuses to replace a mapped file, and an output may have the name of its input.
std::optional<SharedBytes> map_file(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

std::error_code flush_to_disk(const std::filesystem::path& path) {
    const int file = ::_wopen(path.c_str(), _O_WRONLY | _O_BINARY);
    const int error = file < 0 || ::_commit(file) != 0 ? errno : 0;
    if (file >= 0) {
        ::_close(file);
    }
    return {error, std::generic_category()};
}

#else

std::error_code flush_to_disk(const std::filesystem::path& path) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    // EINVAL comes from a file system that has nothing to flush.
    const int error = file < 0 || (::fsync(file) != 0 && errno != EINVAL) ? errno : 0;
    if (file >= 0) {
        ::close(file);
    }
    return {error, std::generic_category()};
}

std::optional<SharedBytes> map_file(const std::filesystem::path& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return std::nullopt;
    }
    const auto size = static_cast<std::size_t>(::lseek(file, 0, SEEK_END));
    void* const pages = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    ::close(file);
    if (pages == MAP_FAILED) {
        return std::nullopt;
    }
    return SharedBytes{{static_cast<const std::byte*>(pages), size},
                       std::shared_ptr<void>(pages, [size](void* start) { ::munmap(start, size); })};
}

#endif

void* allocate_image(std::size_t size) {
    void* const memory = std::malloc(size);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2 << 20;
    void* first = memory;
    if (memory != nullptr && std::align(huge_page, huge_page, first, size) != nullptr) {
        ::madvise(first, size / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

ImageBuffer::ImageBuffer(void* memory, std::size_t size)
    : memory_(memory, [](void* start) { std::free(start); }), size_(size) {
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
}

}  // namespace samplescope
