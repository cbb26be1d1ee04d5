// What `resolve` and `decompress` share: the options of a call, and the back end that runs it.
#pragma once

#include "cli/command.h"

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace samplescope::app::cli {

/// SRC, -o, the command's own options, and then those of `CallOptions`.
[[nodiscard]] std::vector<Parameter> call_parameters(const std::vector<Parameter>& own);

struct CallOptions {
    explicit CallOptions(const Arguments& arguments);

    /// The index that was given; else the source's plane in the destination's first layer.
    [[nodiscard]] int dst_subresource_for(const Resource& dst, const Resource& src) const;

    /// Results stay on the GPU until `Backend::read_back`.
    [[nodiscard]] std::unique_ptr<Backend> make_backend() const;
    /// `backend` and `device`.
    [[nodiscard]] Json::Object backend_json(const Backend& backend) const;

    std::vector<std::filesystem::path> inputs;  ///< SRC, then DST if there is one.
    std::filesystem::path output;
    std::optional<Rect> rect;
    std::optional<Point> at;
    std::optional<Format> format;
    std::optional<int> dst_subresource;
    int src_subresource;  ///< This and `dst_subresource` may be `all_subresources`.
    bool on_gl;
};

}  // namespace samplescope::app::cli
