// Controls for the library's own kinds of value, shared by panels and dialogs.
#pragma once

#include "ui/widgets/widgets.h"

#include <samplescope/metadata_words.h>
#include <samplescope/resource.h>

#include <vector>

namespace samplescope::app {

/// "1920 × 1080, 4x, 2 layers"
[[nodiscard]] std::string size_summary(const ResourceDesc& desc);

/// Every format but the block-compressed ones.
[[nodiscard]] std::vector<Format> plain_formats();

/// A list of `first`, then of the `others` that are not among them; gives the one that was clicked.
[[nodiscard]] std::optional<Format> pick_format(const char* name, Format chosen, const std::vector<Format>& first,
                                                const std::vector<Format>& others = {});

/// The formats that share the bits of `format`, itself included.
[[nodiscard]] std::vector<Format> family_of(Format format);

/// Form rows for the plane, the layer and the mip, each only where there is a choice.
[[nodiscard]] std::optional<int> pick_subresource(const char* name, const Resource& resource, int chosen);

/// A metadata word's summary, then its fields.
void draw_word_report(const WordReport& report);

}  // namespace samplescope::app
