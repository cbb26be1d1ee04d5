#include "model/session/workspace.h"

#include <samplescope/files.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <stdexcept>
#include <type_traits>

namespace samplescope::app {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string_view>;

constexpr const char* version_key = "samplescope_workspace";
// Far past any surface, yet small enough that sums of coordinates cannot overflow.
constexpr int max_integer = 1 << 28;

// clang-format off
Names names(Pattern /*tag*/) { return {"standard", "flipped", "centre"}; }
Names names(Tool /*tag*/) { return {"resolve", "decompress"}; }
Names names(Engine /*tag*/) { return {"cpu", "gl", "driver"}; }
Names names(PaneKind /*tag*/) { return {"resolve", "surface", "expected", "reference", "difference"}; }
Names names(Channels /*tag*/) { return {"rgb", "red", "green", "blue", "alpha", "rgba"}; }
Names names(Curve /*tag*/) { return {"automatic", "clamp", "reinhard", "aces", "false-color"}; }
Names names(Layout /*tag*/) { return {"grid", "wipe", "flicker", "difference"}; }
Names names(Overlay /*tag*/) {
    return {"none", "edges", "min-winner", "max-winner", "tiles", "fragments", "planes", "depth-range"};
}
// clang-format on

/// Calls `field(key, member)` for each member, so that reading and writing share one list.
template <class T, class Field>
void for_each_field(T& v, Field field) {
    using Type = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Type, Point>) {
        field("x", v.x), field("y", v.y);
    } else if constexpr (std::is_same_v<Type, Size>) {
        field("width", v.width), field("height", v.height);
    } else if constexpr (std::is_same_v<Type, Grid>) {
        field("columns", v.columns), field("rows", v.rows);
    } else if constexpr (std::is_same_v<Type, Rect>) {
        field("left", v.left), field("top", v.top), field("right", v.right), field("bottom", v.bottom);
    } else if constexpr (std::is_same_v<Type, Range>) {
        field("low", v.low), field("high", v.high);
    } else if constexpr (std::is_same_v<Type, Camera>) {
        field("x", v.x), field("y", v.y), field("zoom", v.zoom);
    } else if constexpr (std::is_same_v<Type, Origin>) {
        field("files", v.files), field("grid", v.grid), field("scene", v.scene), field("scene_size", v.scene_size);
        field("samples", v.samples), field("positions", v.pattern), field("format", v.format);
    } else if constexpr (std::is_same_v<Type, WorkspaceSurface>) {
        field("id", v.id), field("name", v.name), field("origin", v.origin);
    } else if constexpr (std::is_same_v<Type, Call>) {
        field("tool", v.tool), field("source", v.source), field("src_subresource", v.src_subresource);
        field("rect", v.rect), field("at", v.point), field("format", v.format), field("strict", v.strict);
        field("destination", v.destination), field("dst_subresource", v.dst_subresource);
        field("blank_size", v.blank_size), field("blank_format", v.blank_format);
        field("flags", v.flags), field("in_place", v.in_place), field("every_subresource", v.every_subresource);
    } else if constexpr (std::is_same_v<Type, Pane>) {
        field("kind", v.kind), field("mode", v.mode), field("diameter", v.diameter);
        field("backend", v.engine), field("surface", v.surface);
    } else if constexpr (std::is_same_v<Type, Look>) {
        field("channels", v.channels), field("curve", v.curve), field("exposure", v.exposure);
        field("range", v.range), field("mark_anomalies", v.mark_anomalies);
    } else if constexpr (std::is_same_v<Type, View>) {
        field("camera", v.camera), field("look", v.look), field("sample", v.sample), field("overlay", v.overlay);
        field("in_memory", v.in_memory), field("scores", v.scores), field("picked", v.picked);
        field("layout", v.layout), field("active_pane", v.active_pane), field("other_pane", v.other_pane);
        field("wipe", v.wipe);
    } else {
        field("surfaces", v.surfaces), field("call", v.call), field("panes", v.panes);
        field("explained", v.explained), field("view", v.view);
    }
}

template <class T>
concept IsOptional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept IsVector = std::is_same_v<T, std::vector<typename T::value_type>>;

template <class T>
Json to_json(const T& value, const std::filesystem::path& folder) {
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        const std::u8string text = value.lexically_proximate(folder).generic_u8string();
        return std::string(text.begin(), text.end());
    } else if constexpr (std::is_same_v<T, Format>) {
        return format_name(value);
    } else if constexpr (std::is_same_v<T, ResolveMode>) {
        return find_mode(value)->name;
    } else if constexpr (std::is_same_v<T, DecompressFlags>) {
        return flag_names(value);
    } else if constexpr (std::is_enum_v<T>) {
        return names(value)[static_cast<std::size_t>(value)];
    } else if constexpr (IsOptional<T>) {
        return value ? to_json(*value, folder) : Json();
    } else if constexpr (IsVector<T>) {
        Json list = Json::array();
        for (const auto& item : value) {
            list.push_back(to_json(item, folder));
        }
        return list;
    } else {
        Json object = Json::object();
        for_each_field(value, [&](const char* key, const auto& member) { object[key] = to_json(member, folder); });
        return object;
    }
}

/// Reads values, and throws `std::invalid_argument` with the key of the first one that is wrong.
class Reader {
public:
    explicit Reader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    template <class T>
    void read(const Json& json, T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            expect(json.is_boolean(), "true or false");
            value = json.get<bool>();
        } else if constexpr (std::is_integral_v<T>) {
            expect(json.is_number_integer() && std::abs(json.get<double>()) <= max_integer, "a small whole number");
            value = json.get<T>();
        } else if constexpr (std::is_floating_point_v<T>) {
            expect(json.is_number() && std::abs(json.get<double>()) <= std::numeric_limits<float>::max(), "a number");
            value = json.get<T>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = text(json);
        } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
            value = (folder_ / path_from_utf8(text(json))).lexically_normal();
        } else if constexpr (std::is_same_v<T, Format>) {
            value = known(parse_format(text(json)), "a DXGI format");
        } else if constexpr (std::is_same_v<T, ResolveMode>) {
            value = known(parse_mode(text(json)), "a resolve mode");
            expect(find_mode(value) != nullptr, "a resolve mode");
        } else if constexpr (std::is_same_v<T, DecompressFlags>) {
            value = DecompressFlags::none;
            for (const Json& flag : list(json)) {
                value = value | known(parse_decompress_flags(text(flag)), "a list of decompress flags");
            }
        } else if constexpr (std::is_enum_v<T>) {
            const Names all = names(value);
            const auto found = std::ranges::find(all, text(json));
            expect(found != all.end(), fmt::format("a name such as \"{}\"", all.front()));
            value = static_cast<T>(found - all.begin());
        } else if constexpr (IsOptional<T>) {
            if (!json.is_null()) {
                read(json, value.emplace());
            }
        } else if constexpr (IsVector<T>) {
            for (const Json& item : list(json)) {
                read(item, value.emplace_back());
            }
        } else {
            expect(json.is_object(), "an object");
            for_each_field(value, [&](const char* key, auto& member) {
                if (const auto found = json.find(key); found != json.end()) {
                    key_ = key;
                    read(*found, member);
                }
            });
        }
    }

private:
    void expect(bool holds, std::string_view what) const {
        if (!holds) {
            throw std::invalid_argument(fmt::format("\"{}\" must be {}", key_, what));
        }
    }
    [[nodiscard]] std::string text(const Json& json) const {
        expect(json.is_string(), "text");
        return json.get<std::string>();
    }
    [[nodiscard]] std::span<const Json> list(const Json& json) const {
        expect(json.is_array(), "a list");
        return json.get_ref<const Json::array_t&>();
    }
    template <class T>
    [[nodiscard]] T known(const Result<T>& parsed, std::string_view what) const {
        expect(parsed.has_value(), what);
        return *parsed;
    }

    std::filesystem::path folder_;
    const char* key_ = "";
};

std::unexpected<Error> damaged(std::string_view why) {
    return fail(ErrorCode::bad_file, fmt::format("The workspace is damaged: {}.", why));
}

Result<void> check_surfaces(const std::vector<WorkspaceSurface>& surfaces) {
    std::set<SurfaceId> ids;
    for (const WorkspaceSurface& surface : surfaces) {
        if (surface.id <= no_surface || !ids.insert(surface.id).second) {
            return damaged(fmt::format("each surface needs a positive \"id\" of its own, which {} is not", surface.id));
        }
        if (surface.origin.files.empty() == surface.origin.scene.empty()) {
            return damaged(fmt::format("surface {} needs either \"files\" or a \"scene\"", surface.id));
        }
    }
    return {};
}

}  // namespace

Result<Workspace> parse_workspace(std::string_view text, const std::filesystem::path& folder) {
    const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (json.is_discarded()) {
        return damaged("it is cut off, or is not valid JSON");
    }
    const auto version = json.find(version_key);
    if (version == json.end() || !version->is_number_unsigned()) {
        return fail(ErrorCode::bad_file,
                    fmt::format("This is JSON but no workspace: it has no version under \"{}\".", version_key));
    }
    if (version->get<std::uint64_t>() > workspace_version) {
        return fail(ErrorCode::unsupported,
                    fmt::format("The workspace has version {}, and this Samplescope reads up to {}. Use a newer one.",
                                version->get<std::uint64_t>(), workspace_version));
    }
    Workspace workspace;
    try {
        Reader(folder).read(json, workspace);
    } catch (const std::invalid_argument& wrong) {
        return damaged(wrong.what());
    }
    if (std::ssize(workspace.panes) > max_panes) {
        return damaged(fmt::format("it has {} panes, and the most is {}", workspace.panes.size(), max_panes));
    }
    return check_surfaces(workspace.surfaces).transform([&] { return std::move(workspace); });
}

std::string workspace_text(const Workspace& workspace, const std::filesystem::path& folder) {
    Json json = to_json(workspace, folder);
    json[version_key] = workspace_version;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool starts_like_workspace(std::string_view text) {
    const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");  // Editors may add a byte order mark.
    return first != std::string_view::npos && text[first] == '{';
}

}  // namespace samplescope::app
