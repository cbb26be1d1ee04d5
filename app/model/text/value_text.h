// Samples, counts and sizes as text.
#pragma once

#include <samplescope/texel.h>

#include <string>
#include <vector>

namespace samplescope::app {

/// About four digits; "NaN", "+Inf" and "−Inf".
[[nodiscard]] std::string number_text(double value);

/// "12,345"
[[nodiscard]] std::string count_text(std::uint64_t count);

/// "512 B", "31.6 MiB"
[[nodiscard]] std::string byte_size_text(std::uint64_t bytes);

/// The decoded value of each channel that the layout has, in RGBA order. A lone channel, such as depth,
/// gets every digit that it holds.
[[nodiscard]] std::vector<std::string> value_texts(const TexelLayout& layout, const Texel& texel);

/// The raw bits of the same channels, in hexadecimal.
[[nodiscard]] std::vector<std::string> code_texts(const TexelLayout& layout, const Texel& texel);

}  // namespace samplescope::app
