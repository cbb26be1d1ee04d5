// A strip of a .surface file before compression.
#pragma once

#include "resource/strip_record.h"

namespace samplescope {

[[nodiscard]] std::vector<std::byte> encode_strip(const PlaneShape& shape, StripRecord record);

/// Checks only that the bytes parse; `restore_strip` checks what they say.
[[nodiscard]] Result<StripRecord> decode_strip(const PlaneShape& shape, int strip, std::vector<std::byte> bytes);

[[nodiscard]] std::size_t max_encoded_strip_bytes(const PlaneShape& shape);

}  // namespace samplescope
