// Explains CMask, FMask, HTile and DCC words field by field.
#pragma once

#include <samplescope/error.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope {

enum class WordKind : std::uint8_t { htile, htile_stencil, cmask, fmask, dcc };

/// The command line's names, indexed by `WordKind`.
[[nodiscard]] std::span<const std::string_view> word_kind_names();
[[nodiscard]] Result<WordKind> parse_word_kind(std::string_view text);

/// Hexadecimal, with or without 0x or a trailing h; spaces, `_` and `'` may group the digits.
[[nodiscard]] Result<std::uint64_t> parse_word(std::string_view text);

/// One of the 13 published FMask layouts.
struct FMaskLayout {
    int samples = 0;
    int fragments = 0;
    int bits_per_sample = 0;
    int bits_per_pixel = 0;
    std::uint64_t identity = 0;
    std::uint8_t expanded_cmask = 0;
};

[[nodiscard]] std::vector<FMaskLayout> fmask_layouts();
[[nodiscard]] Result<FMaskLayout> fmask_layout(int samples, int fragments);

/// An FMask word as shaders receive it, with 4 bits for each sample.
[[nodiscard]] std::uint64_t fmask_as_shaders_see_it(const FMaskLayout& layout, std::uint64_t word);

struct WordField {
    std::string name;
    std::string bits;  ///< Such as "31:18".
    std::uint64_t value = 0;
    std::string meaning;
    bool our_model = false;  ///< The meaning is not published.
};

struct WordReport {
    std::string summary;
    bool cleared = false;  ///< The word says "fast-cleared"; for HTile, of depth.
    std::vector<WordField> fields;
};

struct WordOptions {
    /// FMask needs it. Without it, CMask is explained for any count.
    std::optional<int> samples{};
    /// As many as samples by default, and at most 8.
    std::optional<int> fragments{};
};

/// A CMask or DCC word may hold several tiles' codes or blocks' keys, as a 32-bit fill value does.
[[nodiscard]] Result<WordReport> decode_word(WordKind kind, std::uint64_t word, const WordOptions& options = {});

}  // namespace samplescope
