// Where things lie, at every size of the window.
#include "app/ui/user.h"

#include <catch2/generators/catch_generators.hpp>

namespace samplescope::test {

using namespace app;

TEST_CASE("a narrow window reaches every control", "[ui][layout]") {
    const Size size = GENERATE(smallest_window, Size{900, 600}, Size{1130, 700});
    User user({.files = {capture_path("rgba8_ms4.dds")},
               .samples = 4,
               .width = size.width,
               .height = size.height,
               .scale = 1});
    const auto check_inside = [&](std::string_view name) {
        CAPTURE(size.width, name);
        CHECK(user.box_of(name).min.x >= 0);
        CHECK(user.box_of(name).max.x <= static_cast<float>(size.width));
    };
    CHECK_SEES(user, "source pane");
    if (user.sees("H: side panels")) {
        user.press(ImGuiKey_H);
    }
    for (const char* name : {"RGB", "exposure", "Auto", "tonemap", "Add pane", "Difference", "rect"}) {
        check_inside(name);
    }
    CHECK(user.box_of("Difference").max.y < user.box_of("Source").min.y);
    CHECK_SEES(user, "?: help");

    user.click("pane 4");
    check_inside("Difference of A and B");
    user.press(ImGuiKey_Escape);

    user.press(ctrl | ImGuiKey_G);
    user.enter("pixel", "5, 1");
    CHECK_SEES(user, "Each sample's value");
}

TEST_CASE("legends lie below the panes", "[ui][layout]") {
    User user({.files = {capture_path("d32fs8_ms4.dds")},
               .samples = 4,
               .width = GENERATE(800, 1280),
               .height = 720,
               .scale = 1});
    user.choose("overlay", "Winner of min");
    user.choose("pane 4", "Difference of A and B");
    for (const char* name : {"Sample that wins min", "all equal", "Depth", "Codes apart", "1M+"}) {
        CAPTURE(name);
        CHECK(user.box_of(name).min.y >= user.box_of("result pane 4").max.y);
        CHECK(user.box_of(name).max.y <= user.box_of("✓ Legal call").min.y);
        CHECK(user.box_of(name).max.x <= user.box_of("result pane 4").max.x);
    }
}

TEST_CASE("a bar that goes away leaves the panes in their order", "[ui]") {
    for (const int height : {900, 980, 1040}) {
        User user({.files = {capture_path("rgba16f_nonfinite_ms4.dds")}, .width = 1440, .height = height, .scale = 1});
        const float width = user.box_of("source pane").size().x;
        user.click("Yes, 4x");
        CHECK(user.box_of("source pane").size().x == width);
    }
}

TEST_CASE("going to a pixel shows it in the results too, wherever it lands", "[ui][layout]") {
    User user(with_4x("rgba8_ms4.dds"));
    user.enter("rect", "0,0,20,20");
    user.enter("point", "30,25");
    user.press(ctrl | ImGuiKey_G);
    user.enter("pixel", "5, 1");
    // One of its four samples is yellow, and the others are black. Its values are written across its middle.
    const ImVec2 aside(0.4F * static_cast<float>(user.window().gui().state().camera.zoom), 0);
    CHECK(user.color_at(user.box_of("result pane 1").centre() + aside) == std::array{64, 64, 0});

    user.press(ImGuiKey_F);
    CHECK(user.color_at(user.at("result pane 4", 31.5, 26.5)) == std::array{255, 255, 0});
}

TEST_CASE("a wipe of one large picture against itself comes to rest", "[ui][layout]") {
    User user;
    Session& session = user.window().session();
    session.apply(OpenOrigins{{{.scene = "triangles", .scene_size = {2000, 64}}}});
    session.finish();
    session.apply(Change{[](Document& document) {
        document.panes = {{}};
        document.view = {.camera = Camera{1000, 32, 1}, .layout = Layout::wipe};
    }});
    std::uint64_t posted = 0;
    for (int frame = 0; frame < 60; ++frame) {
        session.background().wait_until_idle();
        posted = session.background().posted();
        user.window().update();
    }
    CHECK(session.background().posted() == posted);
}

}  // namespace samplescope::test
