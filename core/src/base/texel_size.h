#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace samplescope {

/// Calls `work` with a value of a type as large as a texel, so that its copies and comparisons are inlined.
template <class Work>
decltype(auto) with_texel_type(int bytes, Work&& work) {
    switch (bytes) {
        case 1: return work(std::uint8_t{});
        case 2: return work(std::uint16_t{});
        case 4: return work(std::uint32_t{});
        case 8: return work(std::uint64_t{});
        case 12: return work(std::array<std::uint32_t, 3>{});
        default: return work(std::array<std::uint64_t, 2>{});
    }
}

template <class T>
[[nodiscard]] T load_at(const std::byte* bytes, std::size_t index) {
    T value;
    std::memcpy(&value, bytes + (index * sizeof(T)), sizeof(T));
    return value;
}

template <class T>
void store_at(std::byte* bytes, std::size_t index, const T& value) {
    std::memcpy(bytes + (index * sizeof(T)), &value, sizeof(T));
}

}  // namespace samplescope
