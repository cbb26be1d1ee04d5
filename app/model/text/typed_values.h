// Values as people type or paste them, for the command line and the window alike.
// Numbers of a list may be parted by commas, semicolons or spaces, and enclosed in any kind of bracket.
#pragma once

#include "model/size.h"

#include <samplescope/error.h>
#include <samplescope/geometry.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope::app {

/// In lower case and without the blanks around it.
[[nodiscard]] std::string plain_name(std::string_view text);

[[nodiscard]] Result<int> parse_integer(std::string_view text);

/// A finite number, with a decimal point or a decimal comma.
[[nodiscard]] Result<double> parse_number(std::string_view text);

/// "4" or "4x". Whether the count is legal is for the library to say.
[[nodiscard]] Result<int> parse_sample_count(std::string_view text);

/// Left, top, right, bottom: "13,10,42,31", "13 10 42 31" or "{13, 10, 42, 31}". May be empty or inverted.
[[nodiscard]] Result<Rect> parse_rect(std::string_view text);

/// "30,5" or "(30, 5)".
[[nodiscard]] Result<Point> parse_point(std::string_view text);

/// "(-2,-6) (6,-2)" or "-2,-6,6,-2".
[[nodiscard]] Result<std::vector<Point>> parse_points(std::string_view text);

/// "1920x1080", "1920 X 1080" or "1920,1080". Both are at least 1.
[[nodiscard]] Result<Size> parse_size(std::string_view text);

/// "12G", "1.5 GiB", "512mb" or a number of bytes. Every unit is a power of 1024, as is usual for memory.
[[nodiscard]] Result<std::uint64_t> parse_byte_size(std::string_view text);

}  // namespace samplescope::app
