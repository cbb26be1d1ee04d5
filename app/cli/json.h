#pragma once

#include <samplescope/geometry.h>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace samplescope::app::cli {

/// A value for `--json`. It keeps the JSON library, which is slow to compile, out of the subcommands.
struct Json {
    using Array = std::vector<Json>;
    /// Members are printed in this order.
    using Object = std::vector<std::pair<std::string, Json>>;

    Json() = default;
    Json(std::nullptr_t) {}
    Json(bool truth) : value(truth) {}
    Json(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
    /// NaN and the infinities are printed as null.
    Json(std::floating_point auto number) : value(static_cast<double>(number)) {}
    Json(const char* text) : value(std::string(text)) {}
    Json(std::string_view text) : value(std::string(text)) {}
    Json(std::string text) : value(std::move(text)) {}
    Json(Array items) : value(std::move(items)) {}
    Json(Object members) : value(std::move(members)) {}
    Json(Point point) : value(Array{point.x, point.y}) {}
    Json(const Rect& rect) : value(Array{rect.left, rect.top, rect.right, rect.bottom}) {}
    template <class T>
    Json(const std::vector<T>& items) : value(Array(items.begin(), items.end())) {}
    template <class T>
    Json(const std::optional<T>& maybe) : Json(maybe ? Json(*maybe) : Json()) {}

    std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object> value;
};

/// Bytes that are not UTF-8, as file names may hold, become U+FFFD.
[[nodiscard]] std::string json_text(const Json& json);

}  // namespace samplescope::app::cli
