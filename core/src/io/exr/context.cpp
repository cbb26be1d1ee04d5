#include "io/exr/context.h"

#include "io/bytes/sink.h"

#include <algorithm>
#include <array>

namespace samplescope {

exr_context_initializer_t ExrContext::initializer() {
    exr_context_initializer_t init = EXR_DEFAULT_CONTEXT_INITIALIZER;
    init.user_data = this;
    init.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    // The handler runs under the library's lock, so it cannot ask for our data: `check` has the code instead.
    init.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    return init;
}

Result<void> ExrContext::start_reading(const Source& source) {
    source_ = &source;
    exr_context_initializer_t init = initializer();
    init.size_fn = [](exr_const_context_t, void* self) {
        return static_cast<std::int64_t>(static_cast<ExrContext*>(self)->source_->size());
    };
    init.read_fn = [](exr_const_context_t, void* data, void* buffer, std::uint64_t size, std::uint64_t offset,
                      exr_stream_error_func_ptr_t) -> std::int64_t {
        auto& self = *static_cast<ExrContext*>(data);
        const std::uint64_t start = std::min(offset, self.source_->size());
        const std::uint64_t count = std::min(size, self.source_->size() - start);
        if (auto read = self.source_->read(start, {static_cast<std::byte*>(buffer), count}); !read) {
            self.remember(read.error());
            return -1;
        }
        return static_cast<std::int64_t>(count);
    };
    return check(exr_start_read(&context_, "file", &init));
}

Result<void> ExrContext::start_writing(std::ostream& out) {
    out_ = &out;
    exr_context_initializer_t init = initializer();
    init.write_fn = [](exr_const_context_t, void* data, const void* buffer, std::uint64_t size, std::uint64_t offset,
                       exr_stream_error_func_ptr_t) -> std::int64_t {
        auto& self = *static_cast<ExrContext*>(data);
        self.out_->seekp(static_cast<std::streamoff>(offset));
        if (auto written = write_bytes(*self.out_, {static_cast<const std::byte*>(buffer), size}); !written) {
            self.remember(written.error());
            return -1;
        }
        return static_cast<std::int64_t>(size);
    };
    return check(exr_start_write(&context_, "file", EXR_WRITE_FILE_DIRECTLY, &init));
}

void ExrContext::remember(Error error) {
    const std::scoped_lock lock(mutex_);
    if (!first_error_) {
        first_error_ = std::move(error);
    }
}

Result<void> ExrContext::check(exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) {
        return {};
    }
    if (result == EXR_ERR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    const std::scoped_lock lock(mutex_);
    if (first_error_) {
        return std::unexpected(*first_error_);
    }
    const std::string cause = exr_get_default_error_message(result);
    if (out_ != nullptr) {
        return cannot_write(cause);
    }
    return fail(ErrorCode::bad_file, "the file is cut off or damaged. OpenEXR says: " + cause + ".");
}

Format exr_format(exr_pixel_type_t type, int channels) {
    constexpr std::array uints{Format::r32_uint, Format::r32g32_uint, Format::r32g32b32a32_uint};
    constexpr std::array halves{Format::r16_float, Format::r16g16_float, Format::r16g16b16a16_float};
    constexpr std::array floats{Format::r32_float, Format::r32g32_float, Format::r32g32b32a32_float};
    const std::size_t index = std::min(channels, 3) - 1;
    if (type == EXR_PIXEL_UINT) {
        return uints[index];
    }
    return type == EXR_PIXEL_HALF ? halves[index] : floats[index];
}

}  // namespace samplescope
