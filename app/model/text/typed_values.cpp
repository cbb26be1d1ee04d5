#include "model/text/typed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

namespace samplescope::app {
namespace {

constexpr std::string_view byte_units = "kmgt";

/// Lower case, with the characters that web pages and word processors put in replaced by their ASCII twins.
std::string plain_text(std::string_view typed) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> twins{
        {{"\u00a0", " "}, {"\u00d7", "x"}, {"\u2212", "-"}, {"\uff0c", ","}}};
    std::string text(typed);
    for (const auto& [fancy, plain] : twins) {
        for (auto at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at)) {
            text.replace(at, fancy.size(), plain);
        }
    }
    for (char& c : text) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return text;
}

std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\n") {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Takes a number off the front of `text`.
template <class T>
std::optional<T> take_number(std::string_view& text) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    T value{};
    const char* first = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(first, first + text.size(), value);
    text.remove_prefix(end - first);
    return error == std::errc{} ? std::optional(value) : std::nullopt;
}

/// Empty where anything but whole numbers and single separators is found.
std::vector<int> integers(std::string_view typed, std::string_view separators = ",;") {
    const std::string plain = plain_text(typed);
    std::string_view rest = trimmed(plain, " \t\r\n()[]{}\"'");
    std::vector<int> values;
    while (const auto value = take_number<int>(rest)) {
        values.push_back(*value);
        if (rest.empty()) {
            return values;
        }
        const std::size_t before = rest.size();
        rest = trimmed(rest, " \t\r\n()[]{}");
        if (separators.contains(rest.front())) {
            rest = trimmed(rest.substr(1), " \t\r\n()[]{}");
        }
        if (rest.size() == before) {
            break;
        }
    }
    return {};
}

std::unexpected<Error> refuse(std::string_view text, std::string_view wanted) {
    return fail(ErrorCode::invalid_argument, fmt::format("\"{}\" is not {}.", text, wanted));
}

/// The text with a decimal comma turned into a point. "1,000" stays, since it could be a thousand.
std::string decimal_text(std::string_view typed) {
    std::string text = plain_name(typed);
    if (const auto comma = text.find(','); comma != std::string::npos) {
        const auto digits_end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
        if (digits_end - comma != 4 || text.starts_with("0,")) {
            text[comma] = '.';
        }
    }
    return text;
}

}  // namespace

std::string plain_name(std::string_view text) {
    return std::string(trimmed(plain_text(text)));
}

Result<int> parse_integer(std::string_view text) {
    const auto values = integers(text);
    if (values.size() != 1) {
        return refuse(text, "a whole number that fits 32 bits");
    }
    return values[0];
}

Result<double> parse_number(std::string_view text) {
    const std::string plain = decimal_text(text);
    std::string_view rest = plain;
    const auto value = take_number<double>(rest);
    if (!value || !rest.empty() || !std::isfinite(*value)) {
        return refuse(text, "a number such as 2 or 1.5");
    }
    return *value;
}

Result<int> parse_sample_count(std::string_view text) {
    const auto values = integers(trimmed(plain_text(text), " \t\r\nx"));
    if (values.size() != 1) {
        return refuse(text, "a sample count. Give 1, 2, 4, 8 or 16");
    }
    return values[0];
}

Result<Rect> parse_rect(std::string_view text) {
    const auto values = integers(text);
    if (values.size() != 4) {
        return refuse(text, "a rect. Give left, top, right and bottom as four whole numbers, such as 13,10,42,31");
    }
    return Rect{values[0], values[1], values[2], values[3]};
}

Result<Point> parse_point(std::string_view text) {
    const auto values = integers(text);
    if (values.size() != 2) {
        return refuse(text, "a point. Give x and y as two whole numbers, such as 30,5");
    }
    return Point{values[0], values[1]};
}

Result<std::vector<Point>> parse_points(std::string_view text) {
    const auto values = integers(text);
    if (values.empty() || values.size() % 2 != 0) {
        return refuse(text, "a list of points. Give x and y of each as whole numbers, such as -4,-4,4,4");
    }
    std::vector<Point> points;
    for (std::size_t i = 0; i < values.size(); i += 2) {
        points.push_back({values[i], values[i + 1]});
    }
    return points;
}

Result<Size> parse_size(std::string_view text) {
    const auto values = integers(text, "x*,;");
    if (values.size() != 2 || values[0] < 1 || values[1] < 1) {
        return refuse(text, "a size. Give a width and a height of at least 1, such as 1920x1080");
    }
    return Size{values[0], values[1]};
}

Result<std::uint64_t> parse_byte_size(std::string_view text) {
    const std::string plain = decimal_text(text);
    std::string_view unit = plain;
    double bytes = take_number<double>(unit).value_or(0);
    unit = trimmed(unit);
    if (const auto power = unit.empty() ? std::string_view::npos : byte_units.find(unit.front());
        power != std::string_view::npos) {
        bytes = std::ldexp(bytes, 10 * static_cast<int>(power + 1));
        unit.remove_prefix(unit.substr(1).starts_with('i') ? 2 : 1);
    }
    if ((unit.empty() || unit == "b") && bytes >= 1 && bytes < 0x1p63) {
        return static_cast<std::uint64_t>(bytes);
    }
    return refuse(text, "an amount of memory such as 512M or 12G");
}

}  // namespace samplescope::app
