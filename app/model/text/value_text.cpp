#include "model/text/value_text.h"

#include <fmt/format.h>

#include <cmath>

namespace samplescope::app {
namespace {

/// Calls `text(stored channel)` for each channel but padding, in RGBA order.
template <class Text>
std::vector<std::string> for_channels(const TexelLayout& layout, Text text) {
    std::vector<std::string> texts;
    for (int rgba = 0; rgba < 4; ++rgba) {
        for (int c = 0; c < layout.channel_count(); ++c) {
            if (layout.rgba_index(c) == rgba && !layout.is_padding(c)) {
                texts.push_back(text(c));
            }
        }
    }
    return texts;
}

}  // namespace

std::string number_text(double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    if (std::isinf(value)) {
        return value > 0 ? "+Inf" : "−Inf";
    }
    const double size = std::abs(value);
    if (size >= 1e6 || (size < 1e-3 && size > 0)) {
        return fmt::format("{:.1e}", value);
    }
    if (size < 1) {
        return fmt::format("{:g}", std::round(value * 1e4) / 1e4);
    }
    return size < 1e3 ? fmt::format("{:.4g}", value) : fmt::format("{:.0f}", value);
}

std::string count_text(std::uint64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string byte_size_text(std::uint64_t bytes) {
    auto amount = static_cast<double>(bytes);
    std::string_view unit;
    for (const std::string_view larger : {"KiB", "MiB", "GiB", "TiB"}) {
        if (amount >= 1024) {
            amount /= 1024;
            unit = larger;
        }
    }
    return unit.empty() ? fmt::format("{} B", bytes) : fmt::format("{:.1f} {}", amount, unit);
}

std::vector<std::string> value_texts(const TexelLayout& layout, const Texel& texel) {
    const Value values = decode_texel(layout, texel);
    const bool alone = layout.channels == "R" || layout.channels == "RX";
    return for_channels(layout, [&](int channel) {
        const double value = values[layout.rgba_index(channel)];
        if (layout.is_integer()) {
            return fmt::format("{:.0f}", value);
        }
        return alone && std::isfinite(value) ? fmt::format("{}", static_cast<float>(value)) : number_text(value);
    });
}

std::vector<std::string> code_texts(const TexelLayout& layout, const Texel& texel) {
    return for_channels(layout, [&](int channel) {
        return fmt::format("{:0{}X}", channel_code(layout, texel, channel), (layout.bits[channel] + 3) / 4);
    });
}

}  // namespace samplescope::app
