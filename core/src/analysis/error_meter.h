#pragma once

#include <samplescope/resource.h>
#include <samplescope/rows.h>

#include <cstdint>
#include <span>
#include <vector>

namespace samplescope {

/// Measures rows of one format against rows of another, in codes, by the rules of compare.h.
/// It holds buffers, so each thread takes its own copy.
class ErrorMeter {
public:
    ErrorMeter(const SubresourceInfo& a, const SubresourceInfo& b);

    /// The error of each channel of `count` texels, valid until the next call. Empty where the bytes are equal.
    [[nodiscard]] std::span<const Codes> measure(const std::byte* a, const std::byte* b, int count);

    /// An entry of `measure` as a number, which is infinite for NaN against a number.
    [[nodiscard]] double codes(std::uint32_t error) const;

    /// The sum over every row so far, each channel's error taken as a share of its peak.
    [[nodiscard]] double squared_error() const { return squared_error_; }
    [[nodiscard]] int channel_count() const;
    [[nodiscard]] Warnings notes() const;

private:
    /// One picture's row, on its way to the common scale.
    struct Side {
        SubresourceInfo info;
        TexelLayout layout;  ///< As its bytes are read.
        std::vector<Color> colors;
        std::vector<std::byte> converted;
        std::vector<Codes> ranks;
    };

    [[nodiscard]] const Side& coarse() const { return sides_[coarse_]; }
    [[nodiscard]] const Side& fine() const { return sides_[1 - coarse_]; }
    void rank(Side& side, const std::byte* texels, int count);
    void measure_shared_exponent();
    void measure_unshared_channels(int index, const std::byte* texels);
    void add_squared_error();

    std::array<Side, 2> sides_;
    int coarse_ = 0;        ///< The side whose codes are counted.
    bool convert_ = false;  ///< The other side is rounded to those codes first.
    Codes shared_{};        ///< All ones for each channel that both sides have, else 0.
    Codes unshared_{};      ///< The same for channels that one side has, and that should hold nothing.
    std::vector<Codes> errors_;
    double squared_error_ = 0;
};

}  // namespace samplescope
