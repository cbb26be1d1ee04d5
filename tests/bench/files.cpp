// Files in and out: the whole process beside a plain copy, PNG export beside stock stb, and peak memory.
#include "harness.h"
#include "scratch_file.h"

#include <samplescope/convert.h>
#include <samplescope/io.h>
#include <samplescope/scene.h>

#include <fmt/format.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <random>

#ifdef __linux__
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace samplescope::bench {
namespace {

namespace fs = std::filesystem;

Resource scene(Format format, int width, int height, int samples) {
    return must(render_scene(default_scene, {.width = width, .height = height, .samples = samples, .format = format}));
}

void png_export() {
    constexpr int width = 3840;
    constexpr int height = 2160;
    Resource noise = must(Resource::create({Format::r8g8b8a8_unorm, width, height}));
    noise.fill(0, [](int, int y, std::span<std::byte> row) {
        std::minstd_rand random(y + 1);
        for (std::byte& byte : row) {
            byte = static_cast<std::byte>(random() >> 12);
        }
    });
    const ScratchFile file(".png");
    for (const auto& [name, frame] :
         {std::pair{"showcase", scene(Format::r8g8b8a8_unorm_srgb, width, height, 1)}, {"noise", noise}}) {
        std::vector<std::byte> rows(std::size_t{4} * width * height);
        frame.read(0, 0, {0, 0, width, height}, rows);
        const double stock =
            median_ms([&](int) { stbi_write_png(file.path().string().c_str(), width, height, 4, rows.data(), 0); }, 3);
        report_faster(fmt::format("PNG export, RGBA8, {}", name),
                      median_ms([&](int) { must(save_file(file.path(), frame)); }), {"stock stb_image_write", stock},
                      3);
    }
}

#ifdef __linux__

/// Runs a program to its end with no shell between, and gives its peak memory in bytes. Its environment is
/// empty, since the variables that choose the software OpenGL load all of Mesa into every process that links GLX.
double run_process(std::vector<std::string> words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    std::array<char*, 1> no_variables{};
    pid_t child = 0;
    int status = posix_spawnp(&child, arguments[0], &quiet, nullptr, arguments.data(), no_variables.data());
    posix_spawn_file_actions_destroy(&quiet);
    rusage usage{};
    if (status != 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error(words[0] + " failed");
    }
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

double run_resolve(const ScratchFile& input, const ScratchFile& output) {
    const char* const program = std::getenv("SAMPLESCOPE_PROGRAM");
    return run_process({program != nullptr ? program : "samplescope", "resolve", input.path(), "-o", output.path()});
}

/// The two take turns, and each writes a new file, so that neither pays for dropping an old one.
void whole_process() {
    constexpr int runs = 11;
    const ScratchFile input(".dds");
    must(save_file(input.path(), scene(Format::r8g8b8a8_unorm, 3840, 2160, 4)));
    const auto time = [](const auto& command) {
        const ScratchFile output(".dds");
        const auto start = std::chrono::steady_clock::now();
        command(output);
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    std::array<double, runs> copies{};
    std::array<double, runs> resolves{};
    for (int run = 0; run < runs; ++run) {
        copies[run] =
            time([&](const ScratchFile& out) { run_process({"cp", "--reflink=never", input.path(), out.path()}); });
        resolves[run] = time([&](const ScratchFile& out) { run_resolve(input, out); });
    }
    std::ranges::sort(copies);
    std::ranges::sort(resolves);
    report_within("samplescope resolve, 4x RGBA8 DDS to DDS, process", resolves[runs / 2],
                  {"cp --reflink=never", copies[runs / 2]}, 1.5);
}

void peak_memory() {
    const ScratchFile input(".dds");
    const ScratchFile output(".dds");
    must(save_file(input.path(), scene(Format::r16g16b16a16_float, 7680, 4320, 8)));
    const auto size = static_cast<double>(fs::file_size(input.path()));
    report_within("Peak MiB (not ms) resolving 7680x4320 8x RGBA16F", run_resolve(input, output) / 0x1p20,
                  {"MiB of the file", size / 0x1p20}, 1.5);
}

#else

void whole_process() {
    report_skipped("samplescope resolve, 4x RGBA8 DDS to DDS, process", "needs Linux");
}

void peak_memory() {
    report_skipped("Peak memory resolving 7680x4320 8x RGBA16F", "needs Linux");
}

#endif

/// Beside a copy of the same plain bytes, which shows the cost for each byte.
void report_beside_copy(std::string_view work, const Resource& resource, const std::function<void(int)>& run) {
    const std::vector<std::byte> from(plain_bytes(resource.desc()), std::byte{1});
    std::vector<std::byte> to(from.size());
    const double copy = median_ms([&](int) { std::memcpy(to.data(), from.data(), from.size()); }, 3);
    const ResourceDesc& desc = resource.desc();
    report_within(
        fmt::format("{}, {}x{} {}x {}", work, desc.width, desc.height, desc.samples, format_name(desc.format)),
        median_ms(run, 3), {"memcpy", copy}, 0);
}

void in_and_out(const Resource& resource, std::string_view extension) {
    const ScratchFile file(extension);
    report_beside_copy(fmt::format("Save {}", extension), resource, [&](int) {
        fs::remove(file.path());
        must(save_file(file.path(), resource));
    });
    report_beside_copy(fmt::format("Load {}", extension), resource, [&](int) { must(load_file(file.path())); });
}

void every_file_type() {
    for (const auto& [width, height] : {std::pair{256, 256}, {1920, 1080}, {7680, 4320}}) {
        for (const Format format : {Format::r8g8b8a8_unorm, Format::r16g16b16a16_float, Format::d24_unorm_s8_uint}) {
            const Resource samples = scene(format, width, height, 4);
            in_and_out(samples, ".dds");
            in_and_out(samples, ".surface");
            const Resource image = scene(format, width, height, 1);
            in_and_out(image, ".png");
            in_and_out(image, ".exr");
            report_beside_copy("To B8G8R8A8_UNORM", image,
                               [&](int) { must(convert_format(image, Format::b8g8r8a8_unorm)); });
        }
    }
}

const Group process_group("process", whole_process);
const Group png_group("png", png_export);
const Group memory_group("wide-memory", peak_memory, false);
const Group wide_group("wide-files", every_file_type, false);

}  // namespace
}  // namespace samplescope::bench
