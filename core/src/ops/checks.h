// Checks that both calls make. Each refusal has the actual numbers, and says how to mend the call.
#pragma once

#include "base/check.h"

#include <samplescope/resource.h>

#include <string>
#include <string_view>

namespace samplescope {

/// D3D12_MESSAGE_ID. Which check raises which is not documented; the pairing follows their names.
enum class MessageId : std::uint16_t {
    none = 0,
    invalid_subresource_index = 877,
    invalid_format = 878,
    resource_mismatch = 879,
    invalid_sample_count = 880,
    invalid_rect = 1050,
};

[[nodiscard]] std::unexpected<Error> refuse(MessageId id, std::string message);

/// `side` is "source" or "destination".
[[nodiscard]] Result<void> check_index(const Resource& resource, int subresource, std::string_view side);

[[nodiscard]] Result<void> check_typed(Format format, const Resource& src, int plane);
[[nodiscard]] Result<void> check_family(Format format, const Resource& resource, std::string_view side);

[[nodiscard]] Result<void> check_source_rect(const Rect& rect, const SubresourceInfo& source);
[[nodiscard]] Result<void> check_landing(const Rect& rect, Point at, const SubresourceInfo& destination);

/// Within one subresource, a shifted copy must not land on its own source.
[[nodiscard]] Result<void> check_disjoint(const Rect& rect, Point at);

[[nodiscard]] std::string empty_rect_warning(const Rect& rect);

}  // namespace samplescope
