#pragma once

#include "texels/channels.h"
#include "texels/measure/losses.h"
#include "texels/shuffle.h"

#include <samplescope/format.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace samplescope {

/// Converts rows by the rules of `convert_format`, and keeps track of what is lost. Threads may share one.
class TexelConverter {
public:
    /// `kept_elsewhere` names channels that `to` lacks but that are no loss.
    TexelConverter(const TexelLayout& from, const TexelLayout& to, std::string_view kept_elsewhere = {});

    /// True where converting is copying.
    [[nodiscard]] bool keeps_bits() const { return from_ == to_; }

    void convert(std::span<const std::byte> in, std::byte* out);

    /// Adds what the rows so far have lost in `target`, such as "8-bit PNG".
    void add_warnings(std::string_view target, Warnings& warnings, std::string_view green_name = "green") const;

private:
    void encode(ChannelBlock& values, int count, std::byte* out);
    void count_outliers_of(ChannelBlock& values, int count);
    void look_for_rounding(ChannelBlock& values, int count, const std::byte* encoded);
    void look_for_dropped(ChannelBlock& values, int count);

    TexelLayout from_;
    TexelLayout to_;
    /// Where channels only change their places, so that even NaN payloads survive.
    std::optional<ByteShuffle> shuffle_;
    bool may_round_ = false;
    float opaque_ = 1;  ///< The value of an alpha that `from` lacks.
    std::array<ValueLimits, 4> limits_{};
    std::array<bool, 4> shared_{};
    std::array<bool, 4> dropped_{};

    std::atomic<std::uint64_t> out_of_range_ = 0;
    std::atomic<std::uint64_t> not_finite_ = 0;
    std::atomic<bool> rounded_ = false;
    std::array<std::atomic<bool>, 4> lost_{};
};

}  // namespace samplescope
