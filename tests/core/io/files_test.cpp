// What holds for every file type: names, faults while writing, cut-off files, progress.
#include "core/io/file_support.h"

#include <samplescope/files.h>

#include <catch2/generators/catch_generators.hpp>

#include <atomic>

#ifndef _WIN32
#include <sys/resource.h>

#include <csignal>
#endif

namespace samplescope::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t count_files(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

const auto every_extension = {".dds", ".png", ".exr", ".surface"};

}  // namespace

TEST_CASE("every truncation of a file is refused", "[io][files]") {
    std::vector<std::string> files{contents_of(capture_path("per-sample/rgba8_s0.png"))};
    for (const char* extension : every_extension) {
        files.push_back(round_trip(noise({Format::r8g8b8a8_unorm, 3, 18, 2}, 1), extension).file);
    }
    for (const std::string_view file : files) {
        must(load_string(file));
        for (std::size_t size = 0; size < file.size(); ++size) {
            const auto loaded = load_string(file.substr(0, size));
            if (loaded || !loaded.error().message.contains(size == 0 ? "empty" : "cut off")) {
                FAIL_CHECK(file.substr(1, 2) << " at " << size << ": " << (loaded ? "opened" : loaded.error().message));
            }
        }
    }
}

TEST_CASE("the type comes from the content, whatever the name", "[io][files]") {
    const ScratchFolder folder;
    const Resource original = noise({Format::r8g8b8a8_unorm, 5, 5}, 1);
    const std::string name = "Bild für 試験 %s {} ##.PNG";
    must(save_file(folder / path_from_utf8(name), original));
    CHECK(to_utf8(fs::directory_iterator(folder.path())->path().filename()) == name);
    fs::rename(folder / path_from_utf8(name), folder / "misnamed.dds");
    const LoadedFile file = must(load_file(folder / "misnamed.dds"));
    CHECK(file_type_name(file.info.type) == "PNG");
    CHECK(same_samples(file.resource, original));
    CHECK_THAT(refusal(load_file(folder / path_from_utf8(name))).message, ContainsSubstring(name));
}

TEST_CASE("what cannot be opened or written is named, with the cause", "[io][files]") {
    const ScratchFolder folder;
    put_file(folder / "frame.rdc", "RDOC and so on");
    put_file(folder / "notes.dds", "Hello");
    CHECK_THAT(refusal(load_file(folder / "frame.rdc")).message,
               ContainsSubstring("frame.rdc: this is a RenderDoc capture"));
    CHECK_THAT(refusal(probe_file(folder / "notes.dds")).message, ContainsSubstring("not a DDS, PNG, EXR or .surface"));
    CHECK_THAT(refusal(load_file(folder.path())).message, ContainsSubstring("it is a folder"));
    CHECK(refusal(load_file(folder / "absent.dds", {.map_file = true})).code == ErrorCode::io);
    CHECK(must(read_file(folder / "notes.dds", 5)) == "Hello");
    CHECK(refusal(read_file(folder / "notes.dds", 4)).code == ErrorCode::over_limit);

    const Resource resource = noise({Format::r8_unorm, 2, 2}, 1);
    CHECK_THAT(refusal(save_file(folder / "a.jpg", resource)).message,
               ContainsSubstring(".dds, .png, .exr or .surface"));
    CHECK_THAT(refusal(save_file(folder / "absent" / "a.dds", resource)).message, ContainsSubstring("does not exist"));
    CHECK_THAT(refusal(write_file_atomically(folder.path(), "text")).message, ContainsSubstring("it is a folder"));
    fs::permissions(folder / "notes.dds", fs::perms::owner_read);
    CHECK_THAT(refusal(save_file(folder / "notes.dds", resource)).message, ContainsSubstring("read-only"));
    CHECK(count_files(folder) == 2);
}

TEST_CASE("the old file stands until the new one is complete", "[io][files]") {
    const ScratchFolder folder;
    const fs::path path = folder / "work";
    must(write_file_atomically(path, "old"));
    const bool succeed = GENERATE(false, true);
    const auto written = write_file_atomically(path, [&](std::ostream& out) {
        out << "new" << std::flush;
        CHECK(contents_of(path) == "old");  // This is what a kill would leave.
        return succeed ? Result<void>{} : fail(ErrorCode::cancelled, "");
    });
    CHECK(written.has_value() == succeed);
    CHECK(contents_of(path) == (succeed ? "new" : "old"));
    CHECK(count_files(folder) == 1);
}

TEST_CASE("a mapped input may be its own output", "[io][files]") {
    const ScratchFolder folder;
    const Resource original = noise({Format::r8g8b8a8_unorm, 300, 200, 4}, 1);
    must(save_file(folder / "a.dds", original));
    const Resource mapped = must(load_file(folder / "a.dds", {.map_file = true})).resource;
    must(save_file(folder / "a.dds", mapped));
    CHECK(same_samples(must(load_file(folder / "a.dds")).resource, original));
    must(write_file_atomically(folder / "a.dds", "short"));
    CHECK(same_samples(mapped, original));
}

TEST_CASE("a file that was not mapped may be rewritten while it is open", "[io][files]") {
    const ScratchFolder folder;
    const Resource original = noise({Format::r8g8b8a8_unorm, 300, 200}, 1);
    must(save_file(folder / "a.dds", original));
    const Resource loaded = must(load_file(folder / "a.dds")).resource;
    put_file(folder / "a.dds", "");
    CHECK(same_samples(loaded, original));
}

TEST_CASE("loading and saving report progress and can be cancelled", "[io][files]") {
    const ScratchFolder folder;
    const fs::path path = folder / (std::string("a") + GENERATE(values(every_extension)));
    const Resource resource = noise({Format::r8g8b8a8_unorm, 40, 100}, 1);
    const Progress stop = [](double) { return false; };
    CHECK(refusal(save_file(path, resource, {.progress = stop})).code == ErrorCode::cancelled);
    CHECK(count_files(folder) == 0);
    std::atomic<bool> finished = false;
    must(save_file(path, resource, {.progress = [&](double done) {
                       finished = done == 1;
                       return true;
                   }}));
    CHECK(finished);
    CHECK(refusal(load_file(path, {.progress = stop})).code == ErrorCode::cancelled);
    CHECK(refusal(load_file(path, {.memory_budget = 1000})).code == ErrorCode::over_limit);
}

#ifndef _WIN32

TEST_CASE("a full disk leaves the old file and nothing else", "[io][files]") {
    const ScratchFolder folder;
    const fs::path path = folder / (std::string("a") + GENERATE(values(every_extension)));
    const int extent = GENERATE(8, 200);  // The first fails only when the stream is closed.
    const Resource resource = noise({Format::r8g8b8a8_unorm, extent, extent}, 1);
    put_file(path, "old");

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{200, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto saved = save_file(path, resource);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::ignore = std::signal(SIGXFSZ, handler);

    CHECK_THAT(refusal(saved).message, ContainsSubstring("cannot be written: File too large"));
    CHECK(contents_of(path) == "old");
    CHECK(count_files(folder) == 1);
}

TEST_CASE("writing follows a link and keeps permissions", "[io][files]") {
    const ScratchFolder folder;
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    put_file(folder / "real", "old");
    fs::permissions(folder / "real", private_file);
    fs::create_symlink("real", folder / "link");
    must(write_file_atomically(folder / "link", "new"));
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(contents_of(folder / "real") == "new");
    CHECK(fs::status(folder / "real").permissions() == private_file);
}

#endif

}  // namespace samplescope::test
