// Writing to a stream.
#pragma once

#include "io/bytes/errors.h"

#include <cstddef>
#include <ostream>
#include <span>
#include <vector>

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

/// Makes `count` parts of a file on every core, and hands them to `write` one at a time and in order.
/// `make` gets a buffer with leftovers. Stops at the first error.
[[nodiscard]] Result<void> write_in_order(std::size_t count,
                                          const std::function<Result<void>(std::size_t, std::vector<std::byte>&)>& make,
                                          const std::function<Result<void>(std::span<const std::byte>)>& write,
                                          const Progress& progress);

}  // namespace samplescope
