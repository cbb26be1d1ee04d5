#include "io/png/stb.h"

#include "io/bytes/errors.h"

#include <samplescope/resource.h>

#include <libdeflate.h>

#include <cstdlib>
#include <string>

namespace {

/// Several times as fast as stb's own compressor, and its files are smaller.
unsigned char* deflate_for_stb(const unsigned char* data, int size, int* compressed_size, int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) {
        return nullptr;
    }
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), size);
    auto* const out = static_cast<unsigned char*>(samplescope::allocate_image(bound));
    if (out != nullptr) {
        *compressed_size = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, out, bound));
    }
    return out;
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS samplescope::max_extent
#define STBI_MALLOC samplescope::allocate_image
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#define STBIW_MALLOC samplescope::allocate_image
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#include <stb_image_write.h>

namespace samplescope {
namespace {

/// stb counts bytes in an int, and compressing may add a little.
constexpr std::size_t max_stb_bytes = std::size_t{2000} << 20;

std::unexpected<Error> too_large_for_png() {
    return fail(ErrorCode::over_limit, "a PNG may hold at most 2000 MiB of pixels here. Use DDS or EXR.");
}

}  // namespace

Result<SharedBytes> stb_decode_png(std::span<const std::byte> file, bool sixteen_bits) {
    if (file.size() > max_stb_bytes) {
        return too_large_for_png();
    }
    const auto* const data = reinterpret_cast<const stbi_uc*>(file.data());
    const int size = static_cast<int>(file.size());
    int width = 0;
    int height = 0;
    void* const rows = sixteen_bits
                           ? static_cast<void*>(stbi_load_16_from_memory(data, size, &width, &height, nullptr, 4))
                           : stbi_load_from_memory(data, size, &width, &height, nullptr, 4);
    if (rows != nullptr) {
        return ImageBuffer(rows, static_cast<std::size_t>(width) * height * (sixteen_bits ? 8 : 4)).shared();
    }
    const std::string reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "bad data";
    if (reason == "outofmem") {
        throw std::bad_alloc();
    }
    return reason == "too large" ? too_large_for_png() : damaged("its pixels cannot be decoded (" + reason + ")");
}

Result<SharedBytes> stb_encode_png(std::span<const std::byte> rows, int width, int height, int channels) {
    if (rows.size() > max_stb_bytes) {
        return too_large_for_png();
    }
    [[maybe_unused]] static const int filter_set_once = stbi_write_force_png_filter = 2;
    int size = 0;
    unsigned char* const file =
        stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(rows.data()), 0, width, height, channels, &size);
    return ImageBuffer(file, size).shared();
}

}  // namespace samplescope
