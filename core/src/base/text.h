#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace samplescope {

/// A name as people type it, made comparable: trimmed, in lower case, with `_` for `-` and spaces.
[[nodiscard]] inline std::string normal_name(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    text.remove_suffix(text.size() - (text.find_last_not_of(blanks) + 1));
    std::string name(text);
    for (char& c : name) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        } else if (c == '-' || c == ' ') {
            c = '_';
        }
    }
    return name;
}

}  // namespace samplescope
