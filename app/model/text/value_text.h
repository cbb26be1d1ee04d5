// Samples and counts in words.
#pragma once

#include <samplescope/texel.h>

#include <string>
#include <vector>

namespace samplescope::app {

/// Four significant digits; "NaN", "+Inf" and "−Inf".
[[nodiscard]] std::string number_text(double value);

/// "12,345"
[[nodiscard]] std::string count_text(std::uint64_t count);

/// The decoded value of each channel that the layout has, in RGBA order. A lone channel, such as depth,
/// gets every digit that it holds.
[[nodiscard]] std::vector<std::string> value_texts(const TexelLayout& layout, const Texel& texel);

/// The raw bits of the same channels, in hexadecimal.
[[nodiscard]] std::vector<std::string> code_texts(const TexelLayout& layout, const Texel& texel);

}  // namespace samplescope::app
