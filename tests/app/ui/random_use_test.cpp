#include "app/ui/user.h"

#include <imgui_internal.h>
#include <catch2/generators/catch_generators.hpp>

#include <random>

namespace samplescope::test {

TEST_CASE("random use breaks nothing, and can all be undone", "[ui][random-use]") {
    const unsigned seed = GENERATE(1U, 2U);
    std::mt19937 random(seed);
    User user({.files = {capture_path("rgba16f_nonfinite_ms4.dds"), capture_path("d24s8_ms4.dds"),
                         capture_path("rgba8_array2_ms4.dds"), capture_path("r32ui_ms4.dds"),
                         capture_path("rgba8_resolved.dds")}});
    const app::Content start = static_cast<const app::Content&>(user.document());
    const auto anywhere = [&] {
        return ImVec2(static_cast<float>(random() % 1280), static_cast<float>(random() % 720));
    };
    constexpr auto keys = std::to_array<ImGuiKeyChord>(
        {ImGuiKey_J, ImGuiKey_W, ImGuiKey_O, ImGuiKey_L, ImGuiKey_M, ImGuiKey_S, ImGuiKey_F, ImGuiKey_N, ImGuiKey_1,
         ImGuiKey_2, ImGuiKey_3, ImGuiKey_DownArrow, ImGuiMod_Ctrl | ImGuiKey_Enter, ImGuiMod_Ctrl | ImGuiKey_T});

    for (int step = 0; step < 300; ++step) {
        const User::Item item = user.items()[random() % user.items().size()];
        CAPTURE(seed, step, item.name);
        const bool listing = !ImGui::GetCurrentContext()->OpenPopupStack.empty();
        if (const auto action = random() % 10;
            listing && ImGui::GetCurrentContext()->OpenPopupStack.back().Window != nullptr) {
            const ImRect list = ImGui::GetCurrentContext()->OpenPopupStack.back().Window->Rect();
            user.click_at(list.Min + (list.GetSize() * anywhere() / ImVec2(1280, 700)));
        } else if (action == 0) {
            user.drag(anywhere(), anywhere(), static_cast<int>(random() % 2));
        } else if (action == 1) {
            user.scroll(anywhere(), static_cast<float>(random() % 15) - 7);
        } else if (action == 2) {
            user.press(keys[random() % keys.size()]);
        } else {
            user.click_at(item.box.centre());
        }
        // Dialogs stay shut, so that no file is written.
        user.window().gui().state().dialog = app::Dialog::none;
        user.settle();
        REQUIRE(ImGui::GetCurrentContext()->ErrorCountCurrentFrame == 0);
    }
    while (user.window().session().history().can_undo()) {
        user.window().session().apply(app::Undo{});
    }
    CHECK(static_cast<const app::Content&>(user.document()) == start);
}

}  // namespace samplescope::test
