// Names the rule behind somebody else's resolve.
#pragma once

#include <samplescope/resource.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope {

/// In the order in which rules that tie are named.
enum class Rule : std::uint8_t {
    average,
    average_of_codes,  ///< sRGB codes averaged as they are stored.
    average_as_srgb,   ///< UNORM data decoded as sRGB, averaged and encoded again.
    min,
    max,
    sample,
    karis,
    lottes,
    none,
};

struct RuleChoice {
    Rule rule = Rule::none;
    int sample = 0;  ///< For `Rule::sample`.

    bool operator==(const RuleChoice&) const = default;
};

/// What happened to the colour besides the resolve.
struct ColorChanges {
    bool extra_srgb_encode = false;  ///< Too bright: encoded once too often, or not decoded.
    bool extra_srgb_decode = false;  ///< Too dark: decoded once too often, or not encoded.
    bool swapped_red_blue = false;
    bool alpha_dropped = false;
    bool clamped = false;          ///< The result was cut off at 1.
    bool clamped_samples = false;  ///< The samples were, before the resolve.
    bool eight_bit = false;        ///< Saved with 8 bits a channel, as in a PNG, from a finer format.
    bool gamma_encode = false;     ///< Raised to the power of 1 / 2.2, before any sRGB conversion.
    bool gamma_decode = false;     ///< Raised to the power of 2.2, after any.

    bool operator==(const ColorChanges&) const = default;
};

enum class Rounding : std::uint8_t {
    exact,  ///< No value needed rounding.
    nearest,
    ties_up,
    ties_down,
    truncation,
    approximate,  ///< None of the above, but within what real drivers do.
};

/// The finding for one subresource. Where no rule fits, the fields describe the nearest.
struct Verdict {
    int src_subresource = 0;
    int result_subresource = 0;
    Aspect aspect = Aspect::color;

    RuleChoice rule;
    std::vector<RuleChoice> ties;  ///< The other rules that fit as well.
    RuleChoice nearest;            ///< `rule` itself where one fits.

    Rect rect;             ///< The part of the source that was resolved.
    Point at;              ///< Its top left corner in the result.
    bool flipped = false;  ///< The rows of the region are in reverse order.

    ColorChanges color;
    Rounding rounding = Rounding::exact;
    double lowest_error = 0;  ///< Of the pixels that fit: the result less the exact value, in codes.
    double highest_error = 0;

    /// The 8x8 tiles of the result that are filled with one wrong value, or are wrong where the source holds one
    /// value: the mark of a missed clear decompress. The rule is judged without them.
    std::vector<Rect> stale_tiles;

    std::uint64_t edge_pixels = 0;    ///< Those of the region whose samples differ; only they tell rules apart.
    std::uint64_t misfit_pixels = 0;  ///< Those that `nearest` does not explain, stale tiles aside.
    /// The pixel of the result that best shows the finding; nothing where all rules agree everywhere.
    std::optional<Point> proof;

    std::string sentence;              ///< The finding, for users.
    std::vector<std::string> details;  ///< Further sentences: rounding, ties and the proof.

    /// A border that was written with the background's own value cannot be seen, and `rect` is then just one rect that
    /// fits. In that place, the call's holds the first of these and lies within the second. Otherwise all
    /// three are equal.
    Rect smallest_rect;
    Rect largest_rect;

    [[nodiscard]] bool explained() const { return rule.rule != Rule::none; }
    /// The source pixel behind a pixel of the result.
    [[nodiscard]] Point source_pixel(Point pixel) const {
        const int row = pixel.y - at.y;
        return {rect.left + pixel.x - at.x, flipped ? rect.bottom - 1 - row : rect.top + row};
    }
};

struct Explanation {
    std::vector<Verdict> verdicts;  ///< One for each layer and plane that both have; never empty.

    /// The first verdict that no rule explains, else the first.
    [[nodiscard]] const Verdict& main() const;
};

/// Finds the rule, place and colour changes that turn a multisampled `source` into a single-sampled `result`
/// of any size and format. A rule is named only where it fits every pixel of its region, to within the
/// rounding of real drivers: 2 codes, and 3 on 32-bit floats.
[[nodiscard]] Result<Explanation> explain(const Resource& source, const Resource& result,
                                          const Progress& progress = {});

/// A copy of `result` with the plain average (sample 0 for integers) wherever the region departs from it by
/// more than rounding; where no rule fits, with the nearest. Compare the two for a difference picture.
[[nodiscard]] Resource reference_picture(const Resource& source, const Resource& result, const Verdict& verdict);

/// As the command line spells them.
[[nodiscard]] std::string_view rule_name(Rule rule);
[[nodiscard]] std::string_view rounding_name(Rounding rounding);
/// The name, with its number for a sample: "sample 2".
[[nodiscard]] std::string rule_label(RuleChoice choice);

}  // namespace samplescope
