// OpenEXR's C interface, which unlike the C++ one needs no global thread pool and can be kept from printing.
#pragma once

#include "io/bytes/source.h"

#include <samplescope/format.h>

#include <openexr.h>

#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>

namespace samplescope {

/// An EXR file being read or written. Threads may share one.
class ExrContext {
public:
    ExrContext() = default;
    ExrContext(const ExrContext&) = delete;
    ExrContext& operator=(const ExrContext&) = delete;
    ~ExrContext() { exr_finish(&context_); }

    /// The source or the stream must outlive the context.
    [[nodiscard]] Result<void> start_reading(const Source& source);
    [[nodiscard]] Result<void> start_writing(std::ostream& out);
    [[nodiscard]] Result<void> finish() { return check(exr_finish(&context_)); }

    [[nodiscard]] exr_context_t get() const { return context_; }

    /// Turns a failed call into an error, with a failed read or write as its cause where there was one.
    [[nodiscard]] Result<void> check(exr_result_t result);

private:
    [[nodiscard]] exr_context_initializer_t initializer();
    void remember(Error error);

    exr_context_t context_ = nullptr;
    const Source* source_ = nullptr;
    std::ostream* out_ = nullptr;
    std::mutex mutex_;
    std::optional<Error> first_error_;
};

/// The format whose texels hold 1, 2 or 4 EXR channels of one type.
[[nodiscard]] Format exr_format(exr_pixel_type_t type, int channels);

}  // namespace samplescope
