// Our way to stb, which is compiled into stb.cpp alone and privately, so that it cannot clash with a caller's copy.
#pragma once

#include "io/bytes/platform.h"

#include <samplescope/error.h>

namespace samplescope {

/// Any PNG as RGBA rows of 8 or 16 bits a channel.
[[nodiscard]] Result<SharedBytes> stb_decode_png(std::span<const std::byte> file, bool sixteen_bits);

/// An 8-bit PNG whose rows are filtered against the row above, which no texel size has a bearing on.
[[nodiscard]] Result<SharedBytes> stb_encode_png(std::span<const std::byte> rows, int width, int height, int channels);

}  // namespace samplescope
