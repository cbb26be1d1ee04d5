// The manual's pictures. `./run screenshots` runs these hidden cases, which write to docs/images.
#include "app/ui/user.h"
#include "ui/panes/pane_layout.h"

namespace samplescope::test {
namespace {

using namespace app;

/// Saves a part of the window, by default all of it, with the pointer out of the way.
void shoot(User& user, const std::string& name, std::optional<Box> part = std::nullopt) {
    user.scroll({-100, -100}, 0);
    const Size size = user.window().size();
    const Box box = part.value_or(Box{{0, 0}, ImGui::GetIO().DisplaySize});
    const Rect rect{static_cast<int>(box.min.x), static_cast<int>(box.min.y), static_cast<int>(box.max.x),
                    static_cast<int>(box.max.y)};
    const std::vector<std::byte> all = user.window().pixels();
    std::vector<std::byte> rgba;
    for (int y = rect.top; y < rect.bottom; ++y) {
        const auto row = all.begin() + (std::ptrdiff_t{4} * ((y * size.width) + rect.left));
        rgba.insert(rgba.end(), row, row + (std::ptrdiff_t{4} * rect.width()));
    }
    std::filesystem::create_directories("docs/images");
    must(save_picture("docs/images/" + name + ".png", rect.width(), rect.height(), rgba));
}

/// From the header of one pane to the corner of another.
Box panes(const User& user, std::string_view first, std::string_view last) {
    return {user.box_of(first).min - ImVec2(0, header_height()), user.box_of(last).max};
}

/// Picks the first pixel on the right of the showcase's sun that holds three colours.
void pick_an_edge(User& user) {
    const Resource& source = *user.document().source()->resource;
    const std::vector<std::uint8_t> counts = fragment_counts(source, 0);
    const int width = source.desc().width;
    for (int x = 272; x < width; ++x) {
        for (int y = 90; y < 130; ++y) {
            if (counts[(y * width) + x] == 3) {
                user.press(ctrl | ImGuiKey_G);
                user.enter("pixel", to_string(Point{x, y}));
                user.press(ImGuiKey_F);
                return;
            }
        }
    }
    FAIL("The showcase has no such pixel.");
}

}  // namespace

TEST_CASE("the README's picture", "[.screenshots]") {
    User user({.scale = 1});
    pick_an_edge(user);
    shoot(user, "window");
}

TEST_CASE("the guide's pictures", "[.screenshots]") {
    {
        User user(with_4x("rgba16f_nonfinite_ms4.dds"));
        user.press(ImGuiKey_J);
        shoot(user, "guide-nan");
    }
    {
        User user(with_4x("rgba16f_ms4.dds"));
        user.click("Close this pane");
        user.click("Close this pane");
        user.press(ctrl | ImGuiKey_A);
        user.click_at(user.at("source pane", 9.5, 23.5));
        shoot(user, "guide-karis");
    }
    {
        User user(with_4x("d32fs8_ms4.dds"));
        user.press(ctrl | ImGuiKey_A);
        user.choose("pane 4", "Difference of A and B");
        user.click_at(user.at("source pane", 5.5, 1.5));
        shoot(user, "guide-depth");
    }
    {
        User user(with_4x("rgba8_ms4.dds"));
        user.enter("rect", "13,10,42,31");
        user.enter("point", "30,5");
        shoot(user, "guide-export");
    }
    {
        User user(with_4x("srgb8_a8_ms4.dds"));
        user.drop({capture_path("srgb8_a8_resolved_srgb_off.dds")});
        shoot(user, "guide-explain");
    }
}

TEST_CASE("the compression page's pictures", "[.screenshots]") {
    User user({.scale = 1});
    user.click("Decompress");
    user.choose("overlay", "Tile state");
    user.enter("rect", "0,0,192,216");
    pick_an_edge(user);
    shoot(user, "compression-tiles");

    user.choose("overlay", "Fragments per pixel");
    Box with_legend = panes(user, "result pane 1", "result pane 1");
    with_legend.max.y = ImGui::GetIO().DisplaySize.y - px(28);
    shoot(user, "compression-fragments", with_legend);

    user.choose("overlay", "None");
    user.click("Memory");
    shoot(user, "compression-memory", panes(user, "source pane", "result pane 1"));

    user.click("GPU reads");
    user.press(ImGuiKey_2);
    user.choose("overlay", "Planes per tile");
    shoot(user, "compression-planes");
}

}  // namespace samplescope::test
