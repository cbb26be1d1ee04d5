#include <samplescope/files.h>

#include "base/check.h"
#include "io/bytes/errors.h"
#include "io/bytes/sink.h"
#include "io/bytes/source.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace samplescope {
namespace {

namespace fs = std::filesystem;

/// A fresh name in a folder, whose file is removed unless it was renamed.
class TemporaryFile {
public:
    explicit TemporaryFile(const fs::path& folder) {
        std::random_device random;
        path_ = folder / fmt::format(".samplescope-{:08x}{:08x}.tmp", random(), random());
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// Unlike `canonical`, this also follows a link whose target does not exist yet.
fs::path follow_links(fs::path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int link = 0; link < max_links && fs::is_symlink(path, error); ++link) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

Result<void> replace_file(const fs::path& target, const std::function<Result<void>(std::ostream&)>& write) {
    std::error_code error;
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return cannot_write(fs::is_directory(old) ? "it is a folder" : "it is not an ordinary file");
    }
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return cannot_write("it is read-only");  // A rename would not ask.
    }
    if (target.has_parent_path() && fs::status(target.parent_path(), error).type() == fs::file_type::not_found) {
        return cannot_write(fmt::format("the folder {} does not exist", to_utf8(target.parent_path())));
    }

    const TemporaryFile temporary(target.parent_path());
    std::ofstream out(temporary.path(), std::ios::binary);
    if (!out) {
        return cannot_write(last_system_error());
    }
    if (fs::exists(old)) {
        fs::permissions(temporary.path(), old.permissions(), error);  // Some file systems have none.
    }
    errno = 0;
    SAMPLESCOPE_CHECK(write(out));
    out.close();
    if (!out) {
        return cannot_write(last_system_error());
    }
    // A rename can reach the disk before the data does, and a power cut would then lose both files.
    error = fs::exists(old) ? flush_to_disk(temporary.path()) : std::error_code{};
    if (!error) {
        fs::rename(temporary.path(), target, error);
    }
    if (error) {
        return cannot_write(error.message());
    }
    return {};
}

Result<std::string> read_whole(const fs::path& path, std::uint64_t max_bytes) {
    const auto source = Source::open(path, false);
    SAMPLESCOPE_CHECK(source);
    if (source->size() > max_bytes) {
        return fail(ErrorCode::over_limit,
                    fmt::format("the file has {} bytes, and the limit is {}.", source->size(), max_bytes));
    }
    std::string contents(source->size(), '\0');
    return source->read(0, std::as_writable_bytes(std::span(contents))).transform([&] { return std::move(contents); });
}

}  // namespace

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

Result<std::string> read_file(const fs::path& path, std::uint64_t max_bytes) {
    return about_file(path, [&] { return read_whole(path, max_bytes); });
}

Result<void> write_file_atomically(const fs::path& path, const std::function<Result<void>(std::ostream&)>& write) {
    return about_file(path, [&] { return replace_file(follow_links(path), write); });
}

Result<void> write_file_atomically(const fs::path& path, std::string_view contents) {
    return write_file_atomically(
        path, [&](std::ostream& out) { return write_bytes(out, std::as_bytes(std::span(contents))); });
}

}  // namespace samplescope
