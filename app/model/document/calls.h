// From the document's settings to the library's two calls.
#pragma once

#include "model/document/document.h"

#include <samplescope/decompress.h>
#include <samplescope/resolve.h>

namespace samplescope::app {

/// A call with its resources, ready to be checked here or run on another thread.
template <class Region>
struct BoundCall {
    SharedResource src;
    SharedResource dst;    ///< `src` itself for a call in place; null for a blank destination.
    ResourceDesc blank{};  ///< Describes the blank destination.
    Region region{};

    [[nodiscard]] const ResourceDesc& dst_desc() const { return dst ? dst->desc() : blank; }

    bool operator==(const BoundCall&) const = default;
};

using BoundResolve = BoundCall<ResolveRegion>;
using BoundDecompress = BoundCall<DecompressRegion>;

/// Both need a source.
[[nodiscard]] BoundResolve bind_resolve(const Document& document, const Pane& pane);
[[nodiscard]] BoundDecompress bind_decompress(const Document& document);

/// The refusal or the warnings that running the call would give.
[[nodiscard]] Result<Warnings> check(const BoundResolve& call, std::uint64_t memory_budget);
[[nodiscard]] Result<Warnings> check(const BoundDecompress& call, std::uint64_t memory_budget);

/// The resources after a call. Those of the document are never changed.
struct Outcome {
    SharedResource src;
    SharedResource dst;
    Warnings warnings;
    std::vector<TouchedTiles> touched{};  ///< By a decompress, in the source.
    double milliseconds = 0;              ///< Of the library's call alone.
};

[[nodiscard]] Result<Outcome> run(const BoundResolve& call, Engine engine, std::uint64_t memory_budget);
[[nodiscard]] Result<Outcome> run(const BoundDecompress& call, std::uint64_t memory_budget);

[[nodiscard]] std::size_t count_tiles(const std::vector<TouchedTiles>& touched);

}  // namespace samplescope::app
