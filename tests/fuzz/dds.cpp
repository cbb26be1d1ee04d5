#include "round_trip.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace samplescope;
    if (!std::string_view(reinterpret_cast<const char*>(data), size).starts_with("DDS ")) {
        return -1;
    }
    const auto file = std::as_bytes(std::span(data, size));
    fuzz::check_round_trip(file, {}, save_dds);
    fuzz::check_round_trip(file, {.samples = 2 << (data[size - 1] % 4)}, save_dds);
    return 0;
}
