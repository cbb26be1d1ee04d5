// Says in words what a metadata word of a real GPU means.
#include <samplescope/metadata_words.h>

#include "base/check.h"
#include "base/text.h"
#include "resource/compression/tile_codes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <set>

namespace samplescope {
namespace {

constexpr std::array<std::string_view, 5> kind_names{"htile", "htile-stencil", "cmask", "fmask", "dcc"};

WordField field(std::string name, std::uint64_t word, int low, int count, std::string meaning, bool our_model = false) {
    return {std::move(name), count == 1 ? std::to_string(low) : fmt::format("{}:{}", low + count - 1, low),
            bits_of(word, low, count), std::move(meaning), our_model};
}

std::string depth_text(std::uint32_t steps) {
    return fmt::format("{:.5g}", static_cast<double>(steps) / DepthBounds::top);
}

WordField zmask_field(std::uint64_t word) {
    const std::uint64_t zmask = bits_of(word, 0, 4);
    if (zmask == code_cleared || zmask == zmask_plain) {
        return field("ZMask", word, 0, 4, zmask == code_cleared ? "depth is cleared" : "depth is plain");
    }
    return field("ZMask", word, 0, 4,
                 zmask == zmask_sixteen_slots
                     ? "depth is compressed to at most 16 planes"
                     : fmt::format("depth is compressed to {} plane{}", zmask, zmask == 1 ? "" : "s"),
                 true);
}

WordReport decode_htile(std::uint64_t word, bool with_stencil) {
    const DepthBounds bounds = decode_bounds(static_cast<std::uint32_t>(word), with_stencil);
    const WordField zmask = zmask_field(word);
    WordReport report{.cleared = zmask.value == code_cleared};
    const std::string range = bounds.min == bounds.max
                                  ? "about " + depth_text(bounds.max)
                                  : fmt::format("from {} to {}", depth_text(bounds.min), depth_text(bounds.max));
    report.summary =
        fmt::format("The tile's {}{}, {}", zmask.meaning, zmask.our_model ? " (the count is our model)" : "", range);
    if (!with_stencil) {
        report.summary +=
            bounds.min > bounds.max ? ". The bounds are inverted, so this may be the depth-and-stencil layout." : ".";
        report.fields = {field("MaxZ", word, 18, 14, "at most " + depth_text(bounds.max)),
                         field("MinZ", word, 4, 14, "at least " + depth_text(bounds.min)), zmask};
        return report;
    }
    constexpr std::array smem_meanings{"stencil is cleared", "stencil has one value",
                                       "stencil is compressed, not decodable", "stencil is plain"};
    const std::uint64_t smem = bits_of(word, 8, 2);
    const auto delta = static_cast<std::uint32_t>(bits_of(word, 12, 6));
    const auto pretest = [&](int low) {
        return bits_of(word, low, 2) == 3 ? "stencil pretest: outcome unknown" : "stencil pretest: outcome cached";
    };
    report.summary += fmt::format("; its {}{}.", smem_meanings[smem], smem == smem_one_value ? " (our model)" : "");
    report.fields = {
        field("ZBase", word, 18, 14,
              fmt::format("{}: the maximum, or the minimum where ZRANGE_PRECISION is 0", depth_text(bounds.max))),
        field("ZDelta", word, 12, 6, "the bounds span " + depth_text(zdelta_span(delta)), delta >= 16 && delta < 63),
        field("SMem", word, 8, 2, smem_meanings[smem], smem == smem_one_value),
        field("SR1", word, 6, 2, pretest(6)),
        field("SR0", word, 4, 2, pretest(4)),
        zmask};
    return report;
}

std::string cmask_meaning(std::uint64_t code, std::optional<int> expanded) {
    const std::uint64_t color = code >> 2;
    if (code == code_cleared) {
        return "fast-cleared";
    }
    if (color == 0) {
        return "takes the clear colour, with an FMask state that a clear does not write";
    }
    if (color != 3) {
        return "not decodable";
    }
    if (code == cmask_one_color) {
        return "valid, with one colour for each pixel (a clear with DCC also writes this)";
    }
    if (!expanded) {
        constexpr std::array counts{"2x", "4x", "8x or a single sample"};
        return fmt::format("valid, and expanded at {}", counts[code - cmask_one_color - 1]);
    }
    if (std::cmp_equal(code, *expanded)) {
        return "valid and expanded";
    }
    return std::cmp_less(code, *expanded) ? "valid, with FMask packed in an unpublished form"
                                          : "valid, but not a code of this sample count";
}

std::string dcc_meaning(std::uint64_t key) {
    switch (key) {
        case 0x00: return "fast-cleared to RGB 0, alpha 0";
        case 0x40: return "fast-cleared to RGB 0, alpha 1";
        case 0x80: return "fast-cleared to RGB 1, alpha 0";
        case 0xC0: return "fast-cleared to RGB 1, alpha 1";
        case 0x20: return "fast-cleared to the clear register, which needs an eliminate before shaders read it";
        case 0xFF: return "plain";
        default: return "compressed, not decodable";
    }
}

/// A word of equal units, each `bits` wide; `noun` is what one of them describes. Leading zeros are
/// cleared units, so the word is taken to be the smallest of 8, 16, 32 or 64 bits that holds it.
template <class Meaning>
WordReport decode_units(std::uint64_t word, int bits, std::string_view noun, Meaning meaning) {
    const int width = std::bit_width(word);
    const int count = width <= bits ? 1 : static_cast<int>(std::bit_ceil(static_cast<unsigned>(width))) / bits;
    WordReport report;
    std::set<std::string> meanings;
    for (int unit = 0; unit < count; ++unit) {
        const std::string text = meaning(bits_of(word, unit * bits, bits));
        report.fields.push_back(field(fmt::format("{} {}", noun, unit), word, unit * bits, bits, text));
        meanings.insert(text);
    }
    const auto cleared =
        std::ranges::count_if(report.fields, [](const WordField& f) { return f.meaning.starts_with("fast-cleared"); });
    report.cleared = cleared == count;
    report.summary = meanings.size() > 1
                         ? fmt::format("The {} {}s differ; {} of them are fast-cleared.", count, noun, cleared)
                     : count > 1 ? fmt::format("All {} {}s: {}.", count, noun, *meanings.begin())
                                 : fmt::format("One {}: {}.", noun, *meanings.begin());
    return report;
}

WordReport decode_fmask(std::uint64_t word, const FMaskLayout& layout) {
    WordReport report;
    std::set<std::uint64_t> slots;
    int unknown = 0;
    int corrupt = 0;
    for (int sample = 0; sample < layout.samples; ++sample) {
        const std::uint64_t slot = bits_of(word, sample * layout.bits_per_sample, layout.bits_per_sample);
        std::string meaning = fmt::format("slot {}", slot);
        if (std::cmp_less(slot, layout.fragments)) {
            slots.insert(slot);
        } else if (std::cmp_equal(slot, layout.fragments) && layout.samples > layout.fragments) {
            meaning = "unknown: the pixel had more colours than slots";
            ++unknown;
        } else {
            meaning = "corrupt: there is no such slot";
            ++corrupt;
        }
        report.fields.push_back(field(fmt::format("sample {}", sample), word, sample * layout.bits_per_sample,
                                      layout.bits_per_sample, meaning));
    }
    report.summary = word == layout.identity ? "The identity: the pixel is expanded"
                     : word == 0 ? "Every sample takes slot 0: one colour, as after a clear"
                                 : fmt::format("The samples use {} of {} slots", slots.size(), layout.fragments);
    report.summary += unknown > 0 ? fmt::format(", with {} unknown", unknown) : "";
    report.summary += corrupt > 0 ? fmt::format(", with {} corrupt", corrupt) : "";
    report.summary += fmt::format(" ({}s{}f). Shaders see 0x{:0{}X}.", layout.samples, layout.fragments,
                                  fmask_as_shaders_see_it(layout, word), layout.samples);
    return report;
}

/// A word too wide for its layout may be the form that shaders see. Any other word comes back as it is.
std::uint64_t from_shader_form(const FMaskLayout& layout, std::uint64_t word) {
    std::uint64_t stored = 0;
    for (int sample = 0; sample < layout.samples; ++sample) {
        stored |= bits_of(word, 4 * sample, layout.bits_per_sample) << (sample * layout.bits_per_sample);
    }
    const bool too_wide = std::bit_width(word) > layout.samples * layout.bits_per_sample;
    return too_wide && fmask_as_shaders_see_it(layout, stored) == word ? stored : word;
}

Result<FMaskLayout> layout_of(const WordOptions& options) {
    if (!options.samples) {
        return fail(ErrorCode::invalid_argument,
                    "An FMask word means nothing without its sample count. Give the samples: 2, 4, 8 or 16.");
    }
    return fmask_layout(*options.samples, options.fragments.value_or(std::min(*options.samples, 8)));
}

Result<void> check_width(std::uint64_t word, int bits, std::string_view what) {
    if (std::bit_width(word) > bits) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("0x{:X} is wider than the {} bits of {}.", word, bits, what));
    }
    return {};
}

}  // namespace

std::span<const std::string_view> word_kind_names() {
    return kind_names;
}

Result<WordKind> parse_word_kind(std::string_view text) {
    const auto found = std::ranges::find(kind_names, normal_name(text), normal_name);
    if (found == kind_names.end()) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("\"{}\" is not a kind of word. Use one of: {}.", text, fmt::join(kind_names, ", ")));
    }
    return static_cast<WordKind>(found - kind_names.begin());
}

Result<std::uint64_t> parse_word(std::string_view text) {
    std::string name = normal_name(text);
    std::erase_if(name, [](char c) { return c == '_' || c == '\'' || c == '`'; });
    std::string_view digits = name;
    digits.remove_prefix(digits.starts_with("0x") ? 2 : 0);
    digits = digits.substr(0, digits.find_last_not_of("hul") + 1);
    std::uint64_t word = 0;
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), word, 16);
    if (error != std::errc{} || end != std::to_address(digits.end()) || text.contains('-')) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("\"{}\" is not a word. Give up to 16 hexadecimal digits, such as 0xFFFC000F.", text));
    }
    return word;
}

Result<WordReport> decode_word(WordKind kind, std::uint64_t word, const WordOptions& options) {
    if (kind == WordKind::fmask) {
        return layout_of(options).and_then([&](const FMaskLayout& layout) {
            const std::uint64_t stored = from_shader_form(layout, word);
            return check_width(stored, layout.samples * layout.bits_per_sample,
                               fmt::format("a {}s{}f FMask word", layout.samples, layout.fragments))
                .transform([&] {
                    WordReport report = decode_fmask(stored, layout);
                    report.summary +=
                        stored == word ? "" : fmt::format(" That is the form given; memory holds 0x{:02X}.", stored);
                    return report;
                });
        });
    }
    if (kind == WordKind::dcc) {
        return decode_units(word, 8, "block", dcc_meaning);
    }
    if (kind == WordKind::cmask) {
        std::optional<int> expanded;
        if (options.samples == 1) {
            expanded = 0xF;
        } else if (options.samples) {
            const Result<FMaskLayout> layout = layout_of(options);
            SAMPLESCOPE_CHECK(layout);
            expanded = layout->expanded_cmask;
        }
        return decode_units(word, 4, "tile", [&](std::uint64_t code) {
            return options.samples == 1 && code != code_cleared && code != 0xF ? "not a single-sampled code"
                                                                               : cmask_meaning(code, expanded);
        });
    }
    return check_width(word, 32, "an HTile word").transform([&] {
        return decode_htile(word, kind == WordKind::htile_stencil);
    });
}

}  // namespace samplescope
