#include "cli/command.h"
#include "model/text/typed_values.h"

#include <samplescope/metadata_words.h>

#include <fmt/ranges.h>

#include <algorithm>

namespace samplescope::app::cli {
namespace {

std::string table(const std::vector<WordField>& fields) {
    std::size_t name_width = 0;
    for (const WordField& field : fields) {
        name_width = std::max(name_width, field.name.size());
    }
    std::string text;
    for (const WordField& field : fields) {
        text += fmt::format("  {:>5}  {:<{}}  {:<#7x} {}{}\n", field.bits, field.name, name_width, field.value,
                            field.meaning, field.our_model ? " (our model)" : "");
    }
    return text;
}

Report run(const Arguments& arguments) {
    const WordKind kind = *arguments.get("KIND", parse_word_kind);
    const std::uint64_t word = require(parse_word(fmt::to_string(fmt::join(arguments.texts("WORD"), " "))));
    if (kind == WordKind::fmask && !arguments.has("--samples")) {
        throw Refusal("An FMask word means nothing without its sample count. Give --samples 2, 4, 8 or 16.");
    }
    const WordReport decoded = require(decode_word(kind, word,
                                                   {.samples = arguments.get("--samples", parse_sample_count),
                                                    .fragments = arguments.get("--fragments", parse_integer)}));
    Json::Array fields;
    for (const WordField& field : decoded.fields) {
        fields.emplace_back(Json::Object{{"name", field.name},
                                         {"bits", field.bits},
                                         {"value", field.value},
                                         {"meaning", field.meaning},
                                         {"our_model", field.our_model}});
    }
    return {.text = decoded.summary + "\n" + table(decoded.fields),
            .json = {{"kind", word_kind_names()[static_cast<std::size_t>(kind)]},
                     {"word", fmt::format("0x{:X}", word)},
                     {"summary", decoded.summary},
                     {"cleared", decoded.cleared},
                     {"fields", fields}}};
}

}  // namespace

Command decode_command() {
    return {
        .name = "decode",
        .summary = "Explain an HTile, CMask, FMask or DCC word field by field",
        .details =
            "An FMask word needs --samples.\n\n"
            "EXAMPLES:\n"
            "  samplescope decode htile 0xFFFFFFF0\n"
            "  samplescope decode fmask E4 --samples 4",
        .parameters = {{.name = "KIND", .help = fmt::to_string(fmt::join(word_kind_names(), ", ")), .required = true},
                       {.name = "WORD", .help = "Hexadecimal, with or without 0x", .required = true, .repeats = true},
                       {"--fragments", "N", "FMask's colour slots (default: as many as samples, at most 8)"}},
        .run = run};
}

}  // namespace samplescope::app::cli
