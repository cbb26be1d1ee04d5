#include "app/cli/program.h"
#include "app/ui/user.h"

#include <samplescope/compare.h>
#include <samplescope/convert.h>
#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::test {

TEST_CASE("a real window drags a rect, exports it, sleeps and quits", "[ui][real-window]") {
    const ScratchFolder folder;
    if (run_program(folder, {"--version"}, "command -v Xvfb && command -v xdotool").exit_code != 0) {
        SKIP("Xvfb or xdotool is not installed.");
    }
    // The headless window has the same layout, and so tells where to point.
    const std::filesystem::path source = capture_path("rgba8_ms4.dds");
    const User user({.files = {source}, .samples = 4});
    const ImVec2 from = user.at("source pane", 13, 10);
    const ImVec2 to = user.at("source pane", 42, 31);
    std::filesystem::copy(source, folder / "source.dds");
    std::filesystem::copy("tests/app/ui/real_window.sh", folder.path());

    const Outcome outcome =
        run_program(folder, {"--version"},
                    fmt::format("bash real_window.sh source.dds {:.0f} {:.0f} {:.0f} {:.0f} >ticks 2>log", from.x,
                                from.y, to.x, to.y));
    INFO(must(read_file(folder / "log", 1 << 20)));
    REQUIRE(outcome.exit_code == 0);
    const Resource expected = must(crop(load(capture_path("rgba8_resolved.dds")), 0, Rect{13, 10, 42, 31}));
    CHECK(must(compare(load(folder / "region.dds"), expected, {.tolerance = 1})).equal());
    CHECK(std::stoi(must(read_file(folder / "ticks", 100))) <= 5);
}

TEST_CASE("without a display, the window says so and a screenshot still works", "[ui]") {
    const ScratchFolder folder;
    CHECK(run_refused(folder, {}).contains("no display"));
    CHECK(run_refused(folder, {"missing.dds", "--screenshot", "out.png"}).contains("missing.dds"));

    run_ok(folder,
           {capture("dds/rgba8_ms4.dds"), "--screenshot", "out.png", "--window-size", "900x500", "--scale", "2"});
    const Resource picture = load(folder / "out.png");
    CHECK(picture.info(0).bounds() == Rect{0, 0, 1800, 1000});
    // The green triangle's (0.05, 0.8, 0.2) is in none of the window's own colours.
    const std::vector<std::byte> bytes = bytes_of(picture);
    constexpr std::array green{std::byte{13}, std::byte{204}, std::byte{51}, std::byte{255}};
    CHECK_FALSE(std::ranges::search(bytes, green).empty());
}

}  // namespace samplescope::test
