#include "cli/json.h"

#include <nlohmann/json.hpp>

namespace samplescope::app::cli {
namespace {

struct Converter {
    nlohmann::ordered_json operator()(const Json::Array& items) const {
        auto array = nlohmann::ordered_json::array();
        for (const Json& item : items) {
            array.push_back(std::visit(*this, item.value));
        }
        return array;
    }

    nlohmann::ordered_json operator()(const Json::Object& members) const {
        auto object = nlohmann::ordered_json::object();
        for (const auto& [name, member] : members) {
            object[name] = std::visit(*this, member.value);
        }
        return object;
    }

    nlohmann::ordered_json operator()(const auto& scalar) const { return scalar; }
};

}  // namespace

std::string json_text(const Json& json) {
    return std::visit(Converter{}, json.value).dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace samplescope::app::cli
