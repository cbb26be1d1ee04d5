// Expected values come from tests/data/renderdoc/README.md and the driver's resolves beside it.
#include "app/ui/user.h"
#include "model/document/panes.h"

#include <samplescope/backend.h>
#include <samplescope/compare.h>
#include <samplescope/convert.h>
#include <samplescope/files.h>

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>

namespace samplescope::test {
namespace {

using namespace app;
using Rgb = std::array<int, 3>;
namespace fs = std::filesystem;

}  // namespace

TEST_CASE("with no file, the window opens on a scene with four resolves and a legal call", "[ui]") {
    User user;
    for (const char* text : {"showcase colour", "showcase depth", "Average", "Karis", "result pane 4", "Legal call",
                             "histogram", "CPU ", "OpenGL "}) {
        CHECK_SEES(user, text);
    }
    const ImVec2 from = user.at("result pane 1", 100, 100);
    user.drag(from, from + ImVec2(5, 5));
    CHECK(user.document().call.at() != user.document().call.rect.corner());
    CHECK_SEES(user, "Legal call");

    SECTION("and then has nothing left to do") {
        const std::uint64_t jobs = user.window().session().background().posted();
        user.settle();
        CHECK(user.window().session().background().posted() == jobs);
        CHECK(std::isinf(user.window().gui().state().redraw_in));
    }
    SECTION("whose modes can be ranked against a reference") {
        user.choose("Resolve", "Score every mode");
        const std::string shown = user.everything();
        const std::string ranking = shown.substr(shown.find("Scores"));
        CHECK(ranking.contains(" dB"));
        CHECK(ranking.find("Karis") < ranking.find("Max"));
    }
}

TEST_CASE("job: find the NaN samples", "[ui]") {
    User user({.files = {capture_path("rgba16f_nonfinite_ms4.dds")}});
    CHECK_SEES(user, "records no sample count");
    user.click("Yes, 4x");
    CHECK_FALSE(user.sees("records no sample count"));
    CHECK_SEES(user, "12 in 6 pixels");

    std::vector<Point> visited;
    for (int jump = 0; jump < 7; ++jump) {
        user.press(ImGuiKey_J);
        visited.push_back(user.document().view.picked.value());
        CHECK((user.sees("7E00") || user.sees("FE00")));
    }
    CHECK(std::ranges::contains(visited, Point{35, 14}));
    CHECK(std::ranges::count(visited, visited.front()) == 2);
    CHECK(visited.back() == visited.front());
    CHECK(user.box_of("source pane").contains(user.at("source pane", visited.back().x, visited.back().y)));
}

TEST_CASE("job: see that karis smooths a bright line where average does not", "[ui]") {
    User user(with_4x("rgba16f_ms4.dds"));
    user.press(ctrl | ImGuiKey_A);
    // The line of 50s crosses the black background between x = 2 and x = 14.
    const Resource& source = *user.document().source()->resource;
    int partly_covered = 0;
    for (int x = 6; x < 14; ++x) {
        for (int y = 21; y < 25; ++y) {
            int lit = 0;
            for (int sample = 0; sample < 4; ++sample) {
                lit += decode_texel(source.info(0).layout, source.texel(0, {x, y}, sample))[1] == 50 ? 1 : 0;
            }
            if (lit == 1) {
                ++partly_covered;
                CHECK(user.color_at(user.at("result pane 1", x + 0.5, y + 0.5)) == Rgb{255, 255, 255});
                // (50 / 51) / (1 / 51 + 3) is 0.325 of full light, which sRGB encodes as 154.
                CHECK(std::abs(user.color_at(user.at("result pane 2", x + 0.5, y + 0.5))[1] - 154) <= 2);
            }
        }
    }
    CHECK(partly_covered > 0);
    CHECK_SEES(user, "Karis");
}

TEST_CASE("job: compare depth sample 0, min and max", "[ui]") {
    User user(with_4x(GENERATE("d32f_ms4.dds", "d32fs8_ms4.dds")));
    // The corner triangle, at a depth of 0.05, covers only sample 2 of this pixel.
    user.press(ctrl | ImGuiKey_A);
    user.click_at(user.at("source pane", 5.5, 1.5));
    REQUIRE(user.document().view.picked == Point{5, 1});
    const std::string shown = user.everything();
    INFO(shown);
    const auto value_after = [&](std::string_view title) {
        return shown.substr(shown.find(title, shown.find("Results")), 40);
    };
    CHECK(value_after("Sample 0, CPU").contains("| 1 |"));
    CHECK(value_after("Min, CPU").contains("| 0.05"));
    CHECK(value_after("Max, CPU").contains("| 1 |"));

    user.click("Difference");
    CHECK_SEES(user, "pixels differ");
    user.press(ImGuiKey_W);
    CHECK(user.window().gui().state().camera.zoom > 30);
}

TEST_CASE("job: drag a region and export it", "[ui]") {
    const ScratchFolder folder;
    User user(with_4x("rgba8_ms4.dds"));
    user.drag(user.at("source pane", 42, 31), user.at("source pane", 13, 10), ImGuiMouseButton_Left, ctrl);
    REQUIRE(user.document().call.rect == Rect{13, 10, 42, 31});

    const fs::path path = folder / path_from_utf8(GENERATE("région 100% ##1.DDS", "region.png", "region.exr"));
    user.export_as("Region", path);
    CHECK_SEES(user, "Saved " + to_utf8(path));
    const Resource expected = must(crop(load(capture_path("rgba8_resolved.dds")), 0, Rect{13, 10, 42, 31}));
    CHECK(must(compare(load(path), expected, {.tolerance = 1})).equal());
}

TEST_CASE("the rect moves and resizes, a drag is one undo step, and the wheel zooms about the cursor", "[ui]") {
    User user(with_4x("rgba8_ms4.dds"));
    const auto at = [&](double x, double y) { return user.at("source pane", x, y); };
    user.enter("rect", " 13 10  42 31 ");
    user.drag(at(20, 20), at(25, 18));
    CHECK(user.document().call.rect == Rect{18, 8, 47, 29});
    user.drag(at(47, 29), at(50, 40));
    CHECK(user.document().call.rect == Rect{18, 8, 50, 40});
    user.press(ctrl | ImGuiKey_Z);
    CHECK(user.document().call.rect == Rect{18, 8, 47, 29});
    user.press(ctrl | ImGuiKey_Z);
    CHECK(user.document().call.rect == Rect{13, 10, 42, 31});
    user.press(ctrl | ImGuiKey_Y);
    CHECK(user.document().call.rect == Rect{18, 8, 47, 29});

    const ImVec2 cursor = at(10, 12);
    user.scroll(cursor, 5);
    CHECK(std::hypot(at(10, 12).x - cursor.x, at(10, 12).y - cursor.y) < 6);
    const ImVec2 before = user.at("result pane 3", 10, 12);
    user.drag(cursor, cursor + ImVec2(30, 10), ImGuiMouseButton_Right);
    CHECK(user.at("result pane 3", 10, 12).x == before.x + 30);

    user.enter("rect", "1,2,3");
    CHECK(user.window().session().notices().size() == 1);
    CHECK(user.document().call.rect == Rect{18, 8, 47, 29});
}

TEST_CASE("an illegal call is drawn where it would land, and explained", "[ui]") {
    User user(with_4x("rgba8_ms4.dds"));
    user.enter("rect", "0,0,20,20");
    user.press(ImGuiKey_Minus);
    user.drag(user.at("result pane 1", 10, 10), user.at("result pane 1", 4, 10));
    CHECK(user.document().call.at() == Point{-6, 0});
    CHECK_FALSE(user.sees("Legal call"));
    CHECK_SEES(user, "destination");
    // The yellow corner triangle, dimmed, outside the destination.
    const Rgb outside = user.color_at(user.at("result pane 1", -3.5, 1.5));
    CHECK((outside[0] > 100 && outside[1] > 100 && outside[2] < 40));
}

TEST_CASE("applied regions accumulate in the destination", "[ui]") {
    const ScratchFolder folder;
    User user(with_4x("rgba8_ms4.dds"));
    user.choose("back end 1", GENERATE("CPU", "OpenGL"));
    user.enter("rect", "0,0,30,48");
    user.click("Apply");
    user.enter("rect", "30,0,64,48");
    user.export_as("Whole result", folder / "whole.dds");
    CHECK(
        must(compare(load(folder / "whole.dds"), load(capture_path("rgba8_resolved.dds")), {.tolerance = 1})).equal());
}

TEST_CASE("sRGB and UNORM codes reach the screen as they are, and zooming out averages light", "[ui]") {
    SECTION("the pixel whose red samples are 0, 0, 255 and 0") {
        const auto [name, code] = GENERATE(std::pair{"srgb8_a8_ms4.dds", 137}, std::pair{"rgba8_ms4.dds", 64});
        User user(with_4x(name));
        user.press(ctrl | ImGuiKey_A);
        CHECK(user.color_at(user.at("result pane 1", 5.5, 1.5)) == Rgb{code, code, 0});

        user.press(ctrl | ImGuiKey_G);
        user.enter("pixel", "5, 1");
        CHECK(user.color_at(user.at("source pane", 5.1, 1.85)) == Rgb{255, 255, 0});
        CHECK(user.color_at(user.at("source pane", 5.85, 1.15)) == Rgb{0, 0, 0});
    }
    SECTION("stripes of black and white") {
        const ScratchFolder folder;
        Resource stripes = must(Resource::create({Format::r8g8b8a8_unorm_srgb, 3001, 2000}));
        stripes.fill(
            0, [](int, int y, std::span<std::byte> row) { std::ranges::fill(row, std::byte(y % 2 == 0 ? 255 : 0)); });
        must(save_file(folder / "stripes.dds", stripes));
        User user({.files = {folder / "stripes.dds"}});
        for (int y = 900; y < 1000; y += 7) {
            CHECK(std::abs(user.color_at(user.at("source pane", 1500, y))[0] - 188) <= 1);
        }
    }
}

TEST_CASE("a dropped result is explained, with a difference pane and a jump to the proof", "[ui]") {
    User user(with_4x("srgb8_a8_ms4.dds"));
    user.drop({capture_path("srgb8_a8_resolved_srgb_off.dds")});
    CHECK_SEES(user, "Averaged the stored sRGB codes");
    CHECK_SEES(user, "293 pixels differ, by up to 73 codes");
    user.click("Show the proof");
    CHECK(user.document().view.picked.has_value());
    user.click("Back to the resolves");
    CHECK(user.document().panes == pane_set(PaneSet::color));
}

TEST_CASE("a plane that no rule explains is not hidden behind one that fits", "[ui]") {
    const ScratchFolder folder;
    const Resource source = load(capture_path("d24s8_ms4.dds"), 4);
    // Depth alone is resolved, so the stencil stays blank.
    Resource result = must(Resource::create({source.desc().format, 64, 48}));
    must(resolve_subresource_region(*make_cpu_backend(), result, source, {.mode = ResolveMode::min}));
    must(save_file(folder / "depth only.dds", result));
    User user({.files = {capture_path("d24s8_ms4.dds"), folder / "depth only.dds"}, .samples = 4});
    const Verdict stencil = must(explain(source, result)).verdicts.at(1);
    CHECK_FALSE(stencil.explained());
    CHECK_SEES(user, "Depth: ");
    CHECK_SEES(user, stencil.sentence);
    user.click("Stencil");
    CHECK_SEES(user, "Stencil: " + stencil.sentence);
}

TEST_CASE("each layer gets its verdict, and a difference in rounding is not called identical", "[ui]") {
    User user(
        {.files = {capture_path("rgba8_array2_ms4.dds"), capture_path("rgba8_array2_resolved.dds")}, .samples = 4});
    CHECK_SEES(user, "Layer 0: ");
    CHECK_SEES(user, "Equal within rounding");
    CHECK_FALSE(user.sees("Identical"));
    user.click("Layer 1");
    CHECK_SEES(user, "Layer 1: ");
    CHECK_SEES(user, "1  (2 layers)");
}

TEST_CASE("the layers of a result are told apart where the source has only one", "[ui]") {
    const ScratchFolder folder;
    User user({.files = {capture_path("rgba8_ms4.dds"), capture_path("rgba8_array2_resolved.dds")}, .samples = 4});
    CHECK_SEES(user, "Result layer 0:");
    CHECK_SEES(user, "Result layer 1:");

    // Layer 1 is of another picture, so it is the one on show, and the one that is exported.
    user.export_as("Whole result", folder / "shown.png");
    const Resource layer = must(crop(load(capture_path("rgba8_array2_resolved.dds")), 1, Rect{0, 0, 64, 48}));
    CHECK(must(compare(load(folder / "shown.png"), layer, {})).equal());
}

TEST_CASE("the region that a verdict finds is the one that is outlined, measured and exported", "[ui]") {
    const ScratchFolder folder;
    User user(with_4x("rgba8_ms4.dds"));
    const Rect own = user.document().call.rect;
    user.drop({capture_path("rgba8_resolved_region.dds")});
    CHECK_SEES(user, "29 × 21");
    CHECK_SEES(user, "609 pixels");
    CHECK(user.color_at(user.at("source pane", 42, 15) + ImVec2(0.5F, 0)) == Rgb{0x62, 0xB5, 0xF6});
    CHECK(user.box_of("Equal within rounding").min.y >= user.box_of("result pane 3").max.y);
    user.export_as("Region", folder / "region.dds");
    const Resource expected = must(crop(load(capture_path("rgba8_resolved.dds")), 0, Rect{13, 10, 42, 31}));
    CHECK(must(compare(load(folder / "region.dds"), expected, {.tolerance = 1})).equal());

    user.drag(user.at("source pane", 20, 20), user.at("source pane", 25, 22));
    CHECK(user.document().call.rect == own);
}

TEST_CASE("a decompress of all subresources leaves out the rect and the point", "[ui]") {
    User user(with_4x("rgba8_array2_ms4.dds"));
    user.click("Decompress");
    user.click("All subresources");
    CHECK_SEES(user, "Legal call");
    user.press(ctrl | ImGuiKey_C);
    CHECK(std::string(ImGui::GetClipboardText())
              .starts_with("context->DecompressResource(source, UINT(-1), nullptr, source, UINT(-1), nullptr,"));
    user.click("Apply");
    CHECK(get_resource_compression(*user.document().source()->resource) == DecompressFlags::none);
}

TEST_CASE("the CPU and OpenGL panes are identical, and the driver gives a third opinion", "[ui]") {
    User user(with_4x("rgba8_ms4.dds"));
    user.choose("Resolve", "CPU, OpenGL and the driver");
    CHECK_SEES(user, "Identical");
    user.click("role 3", ImGuiMouseButton_Right);
    CHECK((user.sees("by up to 1 code.") || user.sees("Identical")));
    for (const char* layout : {"Wipe", "Flicker"}) {
        user.click(layout);
        CHECK_SEES(user, "comparison pane");
    }
}

TEST_CASE("a decompress is previewed, applied and undone, and stale memory shows until then", "[ui]") {
    User user;
    user.press(ctrl | ImGuiKey_A);
    user.click("Decompress");
    user.choose("overlay", "Tile state");
    CHECK_SEES(user, "cleared");
    CHECK_SEES(user, "Held after");
    user.click_at(user.at("source pane", 200, 120));
    CHECK_SEES(user, "CMask");
    CHECK_SEES(user, "FMask");

    user.choose("overlay", "None");
    const auto sky = [&](const char* pane) { return user.color_at(user.at(pane, 20.5, 12.5)); };
    const Rgb decoded = sky("source pane");
    user.click("Memory");
    CHECK(sky("source pane") != decoded);
    user.click("Apply");
    CHECK(sky("source pane") == decoded);
    CHECK(get_resource_compression(*user.document().source()->resource) == DecompressFlags::none);
    user.press(ctrl | ImGuiKey_Z);
    CHECK(sky("source pane") != decoded);

    user.press(ImGuiKey_2);
    user.choose("overlay", "Planes per tile");
    CHECK_SEES(user, "HTile");
    CHECK_SEES(user, "plain");
}

TEST_CASE("every overlay, tonemap and dialog can be shown on every kind of surface", "[ui]") {
    User user({.files = {capture_path("rgba16f_nonfinite_ms4.dds"), capture_path("d24s8_ms4.dds"),
                         capture_path("r32ui_ms4.dds"), capture_path("rgba8_array2_ms4.dds")},
               .samples = 4});
    user.press(ImGuiKey_J);
    for (const ImGuiKey surface : {ImGuiKey_1, ImGuiKey_2, ImGuiKey_3, ImGuiKey_4}) {
        user.press(surface);
        for (int overlay = 0; overlay <= static_cast<int>(Overlay::depth_range); ++overlay) {
            user.press(ImGuiKey_O);
        }
        user.choose("tonemap", surface == ImGuiKey_1 ? "ACES" : "False colour");
        user.press(ImGuiKey_N);
        CHECK(user.document().source()->id == 1 + surface - ImGuiKey_1);
    }
    user.type("?");
    CHECK_SEES(user, "Zoom about the cursor");
    user.press(ImGuiKey_Escape);
    user.press(ctrl | ImGuiKey_D);
    user.click("CMask");
    user.enter("word", "0x0");
    CHECK_SEES(user, "clear");
    user.press(ImGuiKey_Escape);
    for (int surface = 0; surface < 4; ++surface) {
        user.press(ctrl | ImGuiKey_W);
    }
    CHECK_SEES(user, "Drop a DDS");
    user.press(ctrl | ImGuiKey_N);
    user.click("8x");
    user.enter("scene size", "64 x 40");
    CHECK_SEES(user, "64 × 40, 8x");
    CHECK(user.window().session().notices().empty());
}

TEST_CASE("files that lack samples say what to do, and can be joined or cut", "[ui]") {
    const fs::path data = fs::absolute(data_path("renderdoc"));
    const Resource expected = load(capture_path("rgba8_ms4.dds"), 4);
    User user;
    user.press(ctrl | ImGuiKey_O);
    SECTION("a file for each sample, chosen in the dialog") {
        user.enter("file name", to_utf8(data / "per-sample"));
        user.scroll(user.box_of("d32f_s1.exr").centre(), -20);
        for (const char* name : {"rgba8_s2.png", "rgba8_s0.png", "rgba8_s1.png", "rgba8_s3.png"}) {
            user.drag(user.box_of(name).centre(), user.box_of(name).centre(), ImGuiMouseButton_Left, ctrl);
        }
        user.click("Open");
        user.click("Join the 4 files as samples");
    }
    SECTION("a grid, by a pasted path") {
        user.enter("file name", " \"" + to_utf8(data / "grid/rgba8_grid2x2.png") + "\" ");
        CHECK_SEES(user, "Array Slices");
        user.enter("grid", "2 x 2");
    }
    REQUIRE(user.document().surfaces.size() == 1);
    CHECK(bytes_of(*user.document().source()->resource) == bytes_of(expected));
}

TEST_CASE("a bad file is reported by its name, as text, and what was open stays", "[ui]") {
    const ScratchFolder folder;
    must(write_file_atomically(folder / "bad %s ##x.dds", "DDS cut off"));
    fs::copy(capture_path("rgba8_ms4.dds"), folder / "good %n ##y.dds");
    User user({.files = {folder / "good %n ##y.dds"}});
    user.drop({folder / "bad %s ##x.dds"});
    CHECK_SEES(user, "bad %s ##x.dds");
    CHECK(user.box_of("good %n ##y.dds").size().x > 90);
    CHECK(user.document().surfaces.size() == 1);
    user.click("No, an array");
    CHECK(user.document().source()->desc().layers == 4);
}

TEST_CASE("the call is copied as C++", "[ui]") {
    User user(with_4x("rgba8_ms4.dds"));
    user.enter("rect", "13,10,42,31");
    user.enter("point", "30,5");
    user.press(ctrl | ImGuiKey_C);
    CHECK(std::string(ImGui::GetClipboardText()) ==
          "D3D12_RECT rect = {13, 10, 42, 31};\n"
          "commandList->ResolveSubresourceRegion(destination, 0, 30, 5, source, 0, &rect,\n"
          "    DXGI_FORMAT_R8G8B8A8_UNORM, D3D12_RESOLVE_MODE_AVERAGE);\n");
}

}  // namespace samplescope::test
