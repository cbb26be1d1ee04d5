// Runs tests/data/vectors.json, whose expected values come from tests on hardware and from the specifications.
#include "support/kernels.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <fstream>

using namespace samplescope;
using namespace samplescope::test;
using nlohmann::json;

namespace {

Format format_of(const json& name) {
    return name == "UNKNOWN" ? Format::unknown : must(parse_format(name.get<std::string>()));
}

Resource resource_of(const json& desc) {
    return must(Resource::create({format_of(desc["format"]), desc["width"], desc["height"], desc["samples"],
                                  desc["arraySize"], desc["mipLevels"]}));
}

int bits_of(const json& channel) {
    return std::stoi(channel.get<std::string>().substr(1));
}

/// "nan" is taken as the one NaN that we write: the exponent's bits and the fraction's highest.
Texel texel_of(const json& channels, const json& values) {
    Texel texel{};
    int offset = 0;
    for (std::size_t c = 0; c < values.size(); ++c) {
        const int bits = bits_of(channels[c]);
        const std::int64_t nan = bits == 32 ? 0x7FC00000 : bits == 16 ? 0x7E00 : (63 << bits % 16) >> 6;
        const std::int64_t code = values[c] == "nan"      ? nan
                                  : values[c].is_string() ? std::stoll(values[c].get<std::string>(), nullptr, 16)
                                                          : values[c].get<std::int64_t>();
        texel[offset / 32] |= static_cast<std::uint32_t>((code & ((std::int64_t{1} << bits) - 1)) << (offset % 32));
        offset += bits;
    }
    return texel;
}

void fill_with(Resource& resource, int subresource, const std::function<Texel(int pixel, int sample)>& texel_at) {
    const SubresourceInfo info = resource.info(subresource);
    resource.fill(subresource, [&](int sample, int y, std::span<std::byte> row) {
        for (int x = 0; x < info.width; ++x) {
            std::memcpy(&row[x * info.layout.bytes], texel_at((y * info.width) + x, sample).data(), info.layout.bytes);
        }
    });
}

ResolveRegion call_of(const json& call) {
    const json& rect = call["srcRect"];
    return {.dst_subresource = call["dstSubresource"],
            .dst_point = {call["dstX"], call["dstY"]},
            .src_subresource = call["srcSubresource"],
            .src_rect = rect.is_null() ? std::nullopt : std::optional(Rect{rect[0], rect[1], rect[2], rect[3]}),
            .format = format_of(call["format"]),
            .mode = must(parse_mode(call["mode"].get<std::string>()))};
}

void run_case(Backend& backend, const json& vector) {
    const json& channels = vector["channels"];
    const ResolveRegion call = call_of(vector["call"]);
    Resource src = resource_of(vector["src"]);
    Resource other = resource_of(vector["dst"]);
    Resource& dst = vector["sameResource"] ? src : other;
    if (!vector["input"].is_null()) {
        fill_with(src, call.src_subresource,
                  [&](int pixel, int sample) { return texel_of(channels, vector["input"][pixel][sample]); });
    }
    if (!vector["dstFill"].is_null() && call.dst_subresource < dst.subresource_count()) {
        fill_with(dst, call.dst_subresource, [&](int, int) { return texel_of(channels, vector["dstFill"]); });
    }
    Resource expected = dst;
    const Result<Warnings> outcome = resolve_subresource_region(backend, dst, src, call);
    const json& expect = vector["expect"];
    if (expect["result"] == "refused") {
        CHECK(refusal(outcome).message_id == expect["messageId"].get<int>());
    } else {
        must(outcome);
        fill_with(expected, call.dst_subresource,
                  [&](int pixel, int sample) { return texel_of(channels, expect["output"][pixel][sample]); });
    }
    CHECK(same_samples(dst, expected));
}

}  // namespace

TEST_CASE("every published and derived vector gives its exact result", "[resolve]") {
    const json cases = json::parse(std::ifstream(data_path("vectors.json")))["cases"];
    REQUIRE(cases.size() == 37);
    on_every_target([&](Backend& backend) {
        for (const json& vector : cases) {
            INFO(vector["id"].get<std::string>());
            run_case(backend, vector);
        }
    });
}
