#include "core/io/file_support.h"

#include <algorithm>

namespace samplescope::test {
namespace {

/// Saves one pixel whose red is `value`.
std::filesystem::path pixel_file(const ScratchFolder& folder, const std::string& name, std::uint8_t value) {
    must(save_file(folder / name, row_of(Format::r8_uint, U8{value})));
    return folder / name;
}

}  // namespace

TEST_CASE("sample files count in the order given, and s2 comes before s10", "[io][assemble]") {
    const ScratchFolder folder;
    std::vector<std::filesystem::path> paths;
    U8 expected;
    for (std::uint8_t sample = 0; sample < 16; ++sample) {
        paths.push_back(pixel_file(folder, "s" + std::to_string(sample) + ".dds", sample));
        expected.push_back(sample);
    }
    const std::vector reversed{paths[1], paths[0]};
    CHECK(numbers_of<std::uint8_t>(must(assemble_files(reversed, {})).resource) == U8{1, 0});
    std::ranges::sort(paths);
    CHECK_THAT(refusal(assemble_files(paths, {}, {.memory_budget = 15})).message, ContainsSubstring("needs 16 bytes"));
    CHECK(numbers_of<std::uint8_t>(must(assemble_files(paths, {})).resource) == expected);
    CHECK(numbers_of<std::uint8_t>(must(assemble_files(paths, {}, {.samples = 4})).resource, 2) == U8{8, 9, 10, 11});
}

TEST_CASE("files and grids that make no surface are refused with their numbers", "[io][assemble]") {
    const auto refused = [](const std::vector<std::string>& names, const AssembleOptions& options = {}) {
        std::vector<std::filesystem::path> paths;
        std::ranges::transform(names, std::back_inserter(paths), capture_path);
        return refusal(assemble_files(paths, options)).message;
    };
    const std::string png = "per-sample/rgba8_s0.png";
    const std::string grid = "grid/rgba8_grid2x2.png";
    CHECK_THAT(refused({png, png, png}), ContainsSubstring("3 files"));
    CHECK_THAT(refused({png, grid}), ContainsSubstring("128x96") && ContainsSubstring("64x48"));
    CHECK_THAT(refused({png, "per-sample/d32f_s0.exr"}), ContainsSubstring("FLOAT"));
    CHECK_THAT(refused({png, "absent.png"}), ContainsSubstring("absent.png"));
    CHECK_THAT(refused({grid}, {.grid = Grid{3, 2}}), ContainsSubstring("3 columns"));
    CHECK_THAT(refused({grid}, {.grid = Grid{2, 3}}), ContainsSubstring("6 cells"));
    CHECK_THAT(refused({grid, grid}, {.grid = Grid{2, 2}}), ContainsSubstring("a grid needs one"));
}

}  // namespace samplescope::test
