#include "model/session/export.h"

#include "model/document/calls.h"

#include <samplescope/convert.h>
#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app {
namespace {

/// A subresource with the part of it that counts as the region.
struct Written {
    SharedResource resource;
    int subresource = 0;
    Rect region;
    Warnings warnings{};
};

template <class Region>
Result<Written> written_by(const Region& region, const Call& call, Result<Outcome> outcome) {
    return outcome.transform([&](Outcome& done) {
        const Point at = std::optional<Point>(region.dst_point).value_or(call.rect.corner());
        const int subresource =
            region.dst_subresource == all_subresources ? call.src_subresource : region.dst_subresource;
        return Written{done.dst, subresource, call.rect.moved_to(at), std::move(done.warnings)};
    });
}

Result<Written> what_is_written(const Document& document, const Export& request, std::uint64_t memory_budget) {
    const Call& call = document.call;
    if (request.what != Exported::source && call.tool == Tool::decompress) {
        const BoundDecompress bound = bind_decompress(document);
        return written_by(bound.region, call, run(bound, memory_budget));
    }
    if (request.what == Exported::source || !document.shows_resolves()) {
        return Written{document.source()->resource, call.src_subresource, call.rect};
    }
    const Pane& pane = document.active_pane();
    if (pane.kind == PaneKind::surface) {
        return Written{document.find(pane.surface)->resource, request.shown_subresource, call.rect.moved_to(call.at())};
    }
    if (pane.kind != PaneKind::resolve) {
        return fail(ErrorCode::unsupported, "The active pane shows no resolve. Click one that does, then export.");
    }
    const BoundResolve bound = bind_resolve(document, pane);
    return written_by(bound.region, call, run(bound, pane.engine, memory_budget));
}

}  // namespace

Result<void> check_not_an_input(std::span<const std::filesystem::path> inputs, const std::filesystem::path& path) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code ignored; std::filesystem::equivalent(input, path, ignored)) {
            return fail(
                ErrorCode::invalid_argument,
                fmt::format("{} is also an input, and inputs are never changed. Choose another name.", to_utf8(path)));
        }
    }
    return {};
}

Result<void> check_not_an_input(const Document& document, const std::filesystem::path& path) {
    std::vector<std::filesystem::path> inputs;
    for (const Surface& surface : document.surfaces) {
        inputs.insert(inputs.end(), surface.origin.files.begin(), surface.origin.files.end());
    }
    return check_not_an_input(inputs, path);
}

bool holds_one_image(const std::filesystem::path& path) {
    const Result<FileType> type = file_type_for(path);
    return type == FileType::png || type == FileType::exr;
}

Result<Warnings> export_file(const Document& document, const Export& request, std::uint64_t memory_budget,
                             const Progress& progress) {
    Result<Written> written = check_not_an_input(document, request.path).and_then([&] {
        return what_is_written(document, request, memory_budget);
    });
    if (!written) {
        return std::unexpected(written.error());
    }
    Result<Resource> resource = *written->resource;
    int subresource = written->subresource;
    if (request.what == Exported::region) {
        subresource = resource->info(subresource).plane;
        resource = crop(*written->resource, written->subresource, request.region.value_or(written->region));
    }
    if (!resource) {
        return std::unexpected(resource.error());
    }
    SaveOptions options{.progress = progress};
    if (holds_one_image(request.path)) {
        options.subresource = subresource;
        options.sample = resource->desc().samples > 1 ? document.view.sample : std::nullopt;
    }
    return save_file(request.path, *resource, options).transform([&](const Warnings& lost) {
        written->warnings.insert(written->warnings.end(), lost.begin(), lost.end());
        return written->warnings;
    });
}

}  // namespace samplescope::app
