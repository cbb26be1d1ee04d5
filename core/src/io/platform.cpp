// The only calls to the operating system that files need.
#include "io/source.h"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace samplescope {

#ifdef _WIN32

// Windows refuses to replace a mapped file, and an output may have the name of its input.
std::optional<SharedBytes> map_file(const std::filesystem::path& /*path*/) {
    return std::nullopt;
}

#else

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

}  // namespace samplescope
