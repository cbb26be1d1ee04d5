// What `resolve` and `decompress` share: the options of a call, and the back end that runs it.
#pragma once

#include "cli/command.h"
#include "platform/headless_context.h"

#include <samplescope/backend.h>
#include <samplescope/resource.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace samplescope::app::cli {

/// SRC, -o, the command's own options, and then those of `Call`.
[[nodiscard]] std::vector<Parameter> call_parameters(const std::vector<Parameter>& own);

struct Call {
    explicit Call(const Arguments& arguments);

    /// The index that was given; else the source's plane in the destination's first layer.
    [[nodiscard]] int dst_subresource_for(const Resource& dst, const Resource& src) const;

    std::vector<std::filesystem::path> inputs;  ///< SRC, then DST if there is one.
    std::filesystem::path output;
    std::optional<Rect> rect;
    std::optional<Point> at;
    std::optional<Format> format;
    std::optional<int> dst_subresource;
    int src_subresource;  ///< This and `dst_subresource` may be `all_subresources`.
    bool on_gl;
};

/// A back end with the OpenGL context that it needs. Results stay on the GPU until `Backend::read_back`.
class OwnedBackend {
public:
    explicit OwnedBackend(bool on_gl);

    [[nodiscard]] Backend& operator*() const { return *backend_; }
    [[nodiscard]] Backend* operator->() const { return backend_.get(); }

    /// `backend` and `device`.
    [[nodiscard]] Json::Object json() const;

private:
    std::unique_ptr<HeadlessContext> context_;
    std::unique_ptr<Backend> backend_;
};

}  // namespace samplescope::app::cli
