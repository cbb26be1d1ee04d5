// Blind changes to a .surface would only ever reach its checksums. So the mutator changes the header, the
// framing or a decompressed strip, and then compresses and seals the file again.
#include "round_trip.h"

#include <libdeflate.h>
#include <zstd.h>

#include <cstdint>
#include <cstring>
#include <random>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

constexpr std::size_t header_bytes = 176;
constexpr std::size_t word_bytes = 4;

/// Mutates `count` bytes from `offset` on, which may grow by `slack`.
void mutate(std::string& bytes, std::size_t offset, std::size_t count, std::size_t slack) {
    std::string part = bytes.substr(offset, count);
    count = part.size();
    part.resize(std::max<std::size_t>(count + slack, 1));
    const std::size_t size = LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(part.data()), count, part.size());
    part.resize(slack == 0 ? count : size);
    bytes.replace(offset, count, part);
}

void put_word(std::string& bytes, std::size_t offset, std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    std::memcpy(&bytes[offset], &word, word_bytes);
}

void mutate_strip(std::string& file, std::minstd_rand& random) {
    constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";
    const std::size_t start = file.find(zstd_magic, header_bytes + (random() % (file.size() - header_bytes)) / 2);
    if (start == std::string::npos) {
        return;
    }
    const std::size_t old_size = ZSTD_findFrameCompressedSize(&file[start], file.size() - start);
    if (ZSTD_isError(old_size) != 0) {
        return;
    }
    std::string strip(1 << 16, '\0');
    const std::size_t strip_size = ZSTD_decompress(strip.data(), strip.size(), &file[start], old_size);
    if (ZSTD_isError(strip_size) != 0) {
        return;
    }
    strip.resize(strip_size);
    // The metadata is at the end, and much smaller than the samples.
    const std::size_t tail = std::min(strip_size, std::size_t{16} << (random() % 10));
    mutate(strip, strip_size - tail, tail, random() % 4 == 0 ? 16 : 0);
    std::string frame(ZSTD_compressBound(strip.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), strip.data(), strip.size(), 1));
    file.replace(start, old_size, frame);
    put_word(file, start - word_bytes, frame.size());
}

void seal(std::string& file) {
    const std::size_t end = file.size() - word_bytes;
    put_word(file, header_bytes - word_bytes, libdeflate_crc32(0, file.data(), header_bytes - word_bytes));
    put_word(file, end, libdeflate_crc32(0, &file[header_bytes], end - header_bytes));
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned int seed) {
    std::minstd_rand random(seed);
    std::string file(data, data + size);
    file.resize(std::max(size, header_bytes + word_bytes));
    switch (random() % 8) {
        case 0: return LLVMFuzzerMutate(data, size, max_size);
        case 1: mutate(file, header_bytes, file.size(), 16); break;
        case 2: mutate(file, 12 + (random() % 8 * word_bytes), word_bytes, 0); break;
        case 3: mutate(file, 0, header_bytes + 32, 0); break;
        default: mutate_strip(file, random); break;
    }
    if (file.size() >= header_bytes + word_bytes) {
        seal(file);
    }
    file.resize(std::min(file.size(), max_size));
    std::ranges::copy(file, data);
    return file.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace samplescope;
    if (!std::string_view(reinterpret_cast<const char*>(data), size).starts_with("\x89S")) {
        return -1;
    }
    fuzz::check_round_trip(std::as_bytes(std::span(data, size)), {}, save_surface);
    return 0;
}
