// The window loses no work: not to an export, not on quitting, and not when memory runs out.
#include "app/ui/user.h"

#include <imgui_internal.h>

namespace samplescope::test {

using namespace app;
namespace fs = std::filesystem;

TEST_CASE("export asks before it replaces a file, and never replaces an input", "[ui]") {
    const ScratchFolder folder;
    fs::copy(capture_path("rgba8_ms4.dds"), folder / "in.dds");
    must(write_file_atomically(folder / "old.dds", "precious"));
    User user({.files = {folder / "in.dds"}, .samples = 4});

    user.export_as("Whole result", "in.dds");
    CHECK_SEES(user, "inputs are never changed");
    user.enter("file name", "old.dds");
    CHECK_SEES(user, "old.dds already exists");
    CHECK(must(read_file(folder / "old.dds", 100)) == "precious");
    user.click("Replace");
    CHECK(load(folder / "old.dds").info(0).bounds() == Rect{0, 0, 64, 48});

    user.export_as("Labelled sheet", folder / "sheet.png");
    const Resource sheet = load(folder / "sheet.png");
    CHECK(sheet.desc().width > 600);
    CHECK(statistics(sheet, 0, sheet.info(0).bounds()).all[1].max == 1);
}

TEST_CASE("quitting with applied results asks, and saving then quits", "[ui]") {
    const ScratchFolder folder;
    User user(with_4x("rgba8_ms4.dds"));
    const Session& session = user.window().session();
    user.click("Apply");
    user.press(ctrl | ImGuiKey_Q);
    CHECK_SEES(user, "Quit without saving?");

    SECTION("under a new name") {
        user.click("Save…");
        CHECK_FALSE(session.has_quit());
        user.enter("file name", to_utf8(folder / "work"));
        CHECK(session.has_quit());
        CHECK(fs::exists(folder / "work.1.surface"));
    }
    SECTION("but not where the save fails") {
        user.click("Save…");
        user.enter("file name", to_utf8(folder / "missing/work"));
        CHECK_SEES(user, "work.1.surface");
        CHECK_FALSE(session.has_quit());
    }
    SECTION("nor after a later save, which has a name for the next time") {
        user.click("Save…");
        user.click("Cancel");
        user.press(ctrl | ImGuiKey_S);
        user.enter("file name", to_utf8(folder / "work"));
        CHECK_FALSE(session.has_quit());

        user.enter("rect", "1,2,3,4");
        user.press(ctrl | ImGuiKey_Q);
        user.click("Save");
        CHECK(session.has_quit());
        CHECK(must(parse_workspace(must(read_file(folder / "work.samplescope", 1 << 20)))).call.rect ==
              Rect{1, 2, 3, 4});
    }
}

TEST_CASE("a pane that runs out of memory in every frame leaves a window that can save", "[ui][memory]") {
    const ScratchFolder folder;
    User user(with_4x("rgba8_ms4.dds"));
    user.click("Apply");
    user.on_item = [](std::string_view name) {
        if (name == "result pane 2") {
            throw std::bad_alloc();
        }
    };
    user.settle();
    CHECK_SEES(user, "Out of memory");
    user.choose("File", "Save workspace");
    user.enter("file name", to_utf8(folder / "work"));
    CHECK(fs::exists(folder / "work.1.surface"));

    user.on_item = {};
    user.settle();
    CHECK_SEES(user, "result pane 4");
}

TEST_CASE("memory can run out at any item of the window", "[ui][memory]") {
    User user(with_4x("rgba8_ms4.dds"));
    user.click_at(user.at("source pane", 5.5, 5.5));
    SECTION("with a list open") {
        user.click("pane 2");
    }
    SECTION("with a dialog open") {
        user.press(ctrl | ImGuiKey_N);
    }
    const Document before = user.document();
    // From the last to the first, since a list closes once a frame fails before it.
    for (std::size_t item = user.items().size(); item-- > 0;) {
        user.on_item = [left = item](std::string_view) mutable {
            if (left-- == 0) {
                throw std::bad_alloc();
            }
        };
        user.window().update();
        CAPTURE(item, user.everything());
        const std::vector<Notice> notices = user.window().session().notices();
        REQUIRE(notices.size() == 1);
        REQUIRE(ImGui::GetCurrentContext()->ErrorCountCurrentFrame == 0);
        user.window().session().apply(Dismiss{notices.front()});
    }
    user.on_item = {};
    user.settle();
    CHECK_SEES(user, "result pane 4");
    CHECK_FALSE(user.sees("Out of memory"));
    CHECK(static_cast<const Content&>(user.document()) == before);
}

TEST_CASE("good news is shown for its full time, even where it was cut short before", "[ui]") {
    User user(with_4x("rgba8_ms4.dds"));
    const auto wait = [&](int seconds) {
        for (int frame = 0; frame < 60 * seconds; ++frame) {
            user.window().update();
        }
    };
    user.press(ctrl | ImGuiKey_C);
    user.click("Apply");
    wait(5);
    CHECK_FALSE(user.sees("Applied."));
    user.press(ctrl | ImGuiKey_C);
    wait(3);
    CHECK_SEES(user, "Copied the call.");
}

}  // namespace samplescope::test
