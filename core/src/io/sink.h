#pragma once

#include "io/errors.h"

#include <cstddef>
#include <ostream>
#include <span>

namespace samplescope {

template <class Record>
[[nodiscard]] std::span<const std::byte> bytes_of_record(const Record& record) {
    return std::as_bytes(std::span(&record, 1));
}

[[nodiscard]] inline Result<void> write_bytes(std::ostream& out, std::span<const std::byte> bytes) {
    if (!out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()))) {
        return cannot_write(last_system_error());
    }
    return {};
}

}  // namespace samplescope
