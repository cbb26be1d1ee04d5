#include "model/session/session.h"

#include "app/cli/program.h"
#include "model/document/panes.h"
#include "model/text/call_text.h"

#include <samplescope/files.h>

#include <catch2/generators/catch_generators.hpp>

#include <chrono>
#include <latch>

namespace samplescope::test {
namespace {

using namespace app;
namespace fs = std::filesystem;

fs::path copy_capture(const ScratchFolder& folder, std::string_view name, const fs::path& as) {
    fs::create_directories((folder / as).parent_path());
    fs::copy(capture_path(name), folder / as, fs::copy_options::overwrite_existing);
    return folder / as;
}

void run(Session& session, Edit edit) {
    session.apply(std::move(edit));
    session.finish();
}

void open(Session& session, const std::vector<fs::path>& files, std::optional<int> samples = 4) {
    session.start(files, samples);
    session.finish();
}

std::string last_notice(const Session& session) {
    return session.notices().empty() ? "" : session.notices().back().text;
}

void run_copied_line(const ScratchFolder& folder, const Session& session) {
    const std::string line = must(call_as_command_line(session.document()));
    INFO(line);
    must(write_file_atomically(folder / "call.sh", "samplescope() { \"$SAMPLESCOPE_PROGRAM\" \"$@\"; }\n" + line));
    REQUIRE(run_program(folder, {"--version"}, "sh call.sh").exit_code == 0);
}

}  // namespace

TEST_CASE("a workspace reopens as it was left, applied results included, after its folder has moved", "[model]") {
    const ScratchFolder folder;
    Session session;
    open(session, {copy_capture(folder, "rgba8_ms4.dds", path_from_utf8("old/données/a b.dds"))});
    run(session, Change{[](Document& document) {
            document.call.rect = {13, 10, 42, 31};
            document.call.point = Point{30, 5};
            document.panes[1] = {.mode = ResolveMode::b_spline, .diameter = 3.5, .engine = Engine::opengl};
            document.view = {
                .camera = Camera{1.5, 2.25, 40}, .look = {.curve = Curve::aces}, .sample = 2, .picked = Point{3, 4}};
        }});
    run(session, ApplyCall{});
    CHECK(session.has_unsaved_work());
    run(session, SaveWorkspace{folder / "old/bug.samplescope"});
    CHECK_FALSE(session.has_unsaved_work());
    fs::rename(folder / "old", folder / "new");

    Session later;
    open(later, {folder / "new/bug.samplescope"}, std::nullopt);
    const Document& before = session.document();
    const Document& after = later.document();
    REQUIRE(after.surfaces.size() == 2);
    CHECK(after.call == before.call);
    CHECK(after.panes == before.panes);
    CHECK(after.view == before.view);
    for (int i = 0; i < 2; ++i) {
        CHECK(after.surfaces[i].name == before.surfaces[i].name);
        CHECK(same_samples(*after.surfaces[i].resource, *before.surfaces[i].resource));
    }

    SECTION("and with a missing file it opens the rest") {
        fs::remove(folder / "new/bug.1.surface");
        run(later, OpenFiles{{folder / "new/bug.samplescope"}});
        CHECK(later.document().surfaces.size() == 1);
        CHECK(later.document().call.rect == Rect{13, 10, 42, 31});
        CHECK(last_notice(later).contains("bug.1.surface"));
    }
}

TEST_CASE("undoing the opening of a workspace brings back the file that the old one saves to", "[model]") {
    const ScratchFolder folder;
    Session session;
    open(session, {capture_path("rgba8_ms4.dds")});
    run(session, SaveWorkspace{folder / "other.samplescope"});
    run(session, Change{[](Document& document) { document.call.rect = {1, 2, 3, 4}; }});
    run(session, SaveWorkspace{folder / "own.samplescope"});
    run(session, OpenFiles{{folder / "other.samplescope"}});
    run(session, Undo{});
    CHECK(session.workspace_path().filename() == "own.samplescope");
    CHECK_FALSE(session.has_unsaved_work());
    run(session, Redo{});
    CHECK(session.workspace_path().filename() == "other.samplescope");
}

TEST_CASE("a change that runs out of memory halfway changes nothing", "[model]") {
    Session session;
    open(session, {capture_path("rgba8_ms4.dds")});
    const Change change{[](Document& document) {
        document.surfaces.clear();
        throw std::bad_alloc();
    }};
    CHECK_THROWS_AS(session.apply(change), std::bad_alloc);
    CHECK(session.document().surfaces.size() == 1);
}

TEST_CASE("A and B stay with their panes, swap, and step round each other", "[model]") {
    Document document;
    use_panes(document, PaneSet::color);
    const auto roles = [&] {
        normalise(document);
        return std::pair{document.active_pane().mode, document.panes[document.view.other_pane].mode};
    };
    using enum ResolveMode;
    step_pane_b(document, -1);
    CHECK(roles() == std::pair{average, max});
    choose_pane_a(document, 2);
    close_pane(document, 0);
    CHECK(roles() == std::pair{min, max});
    choose_pane_b(document, document.view.active_pane);
    CHECK(roles() == std::pair{max, min});
}

TEST_CASE("a damaged workspace is refused with its cause", "[model]") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {R"({"samplescope_workspace": 2})", "version 2"},
        {R"({"name": "something else"})", "no workspace"},
        {R"([1, 2])", "no workspace"},
        {R"({"samplescope_workspace": 1, "call": {"rect": {"left": "0"}}})", "\"left\""},
        {R"({"samplescope_workspace": 1, "call": {"source": 99999999999}})", "\"source\""},
        {R"({"samplescope_workspace": 1, "panes": [{"mode": "best"}]})", "\"mode\""},
        {R"({"samplescope_workspace": 1, "panes": [{}, {}, {}, {}, {}]})", "5 panes"},
        {R"({"samplescope_workspace": 1, "surfaces": [{"id": 1}]})", "surface 1"},
    }));
    CHECK(refusal(parse_workspace(text)).message.contains(cause));
}

TEST_CASE("every truncation of a workspace is refused, and an editor's byte order mark is not", "[model]") {
    const Workspace workspace{.surfaces = {{1, "a", {.scene = "showcase"}}}, .panes = pane_set(PaneSet::back_ends)};
    const std::string text = workspace_text(workspace);
    std::size_t accepted = 0;
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
        accepted += parse_workspace(text.substr(0, size)).has_value() ? 1 : 0;
    }
    CHECK(accepted == 0);
    CHECK(starts_like_workspace("\xEF\xBB\xBF" + text));
    CHECK(must(parse_workspace("\xEF\xBB\xBF" + text)) == workspace);
}

TEST_CASE("a workspace's numbers are brought into range", "[model]") {
    const ScratchFolder folder;
    must(write_file_atomically(folder / "odd.json", R"({"samplescope_workspace": 1,
        "surfaces": [{"id": 7, "origin": {"scene": "showcase", "scene_size": {"width": 16, "height": 8}}}],
        "call": {"source": 7, "src_subresource": 50, "destination": 3}, "panes": [{"kind": "surface", "surface": 9}],
        "view": {"active_pane": -4, "sample": 9, "picked": {"x": 16, "y": 0}, "camera": {"zoom": 0}}})"));
    Session session;
    open(session, {folder / "odd.json"});
    const Document& document = session.document();
    REQUIRE(document.source() != nullptr);
    CHECK(document.call.src_subresource == 0);
    CHECK(document.call.destination == no_surface);
    CHECK(document.active_pane().kind == PaneKind::resolve);
    CHECK_FALSE((document.view.sample || document.view.picked));
    CHECK(document.view.camera->zoom > 0);
}

TEST_CASE("a changed file is reloaded once it has stopped changing, and a broken one keeps what was open", "[model]") {
    const ScratchFolder folder;
    Session session;
    const fs::path path = copy_capture(folder, "rgba8_ms4.dds", "frame.dds");
    open(session, {path});
    const auto touch_and_watch = [&](int seconds) {
        fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(seconds));
        CHECK_FALSE(session.watch_files());
        CHECK(session.watch_files());
        session.finish();
        CHECK_FALSE(session.watch_files());
    };
    copy_capture(folder, "rgba16f_ms4.dds", "frame.dds");
    touch_and_watch(10);
    CHECK(session.document().source()->desc().format == Format::r16g16b16a16_float);

    fs::resize_file(path, 200);
    touch_and_watch(20);
    CHECK(last_notice(session).contains("frame.dds"));
    CHECK(session.document().source()->desc().samples == 4);
}

TEST_CASE("a cancelled or over-budget load changes nothing", "[model]") {
    Session session({.memory_budget = 60'000});
    open(session, {capture_path("rgba8_ms4.dds")});
    std::latch go(1);
    session.background().post(Lane::files, [&] { go.wait(); });
    session.apply(OpenFiles{{capture_path("srgb8_a8_ms4.dds")}});
    CHECK(session.running_task().value().label == "Opening srgb8_a8_ms4.dds");
    session.apply(CancelTasks{});
    go.count_down();
    session.finish();
    CHECK(session.notices().empty());

    run(session, OpenFiles{{capture_path("rgba16f_ms4.dds")}});
    CHECK(last_notice(session).contains("budget"));
    CHECK(session.document().surfaces.size() == 1);
}

TEST_CASE("--samples is for the files that can hold samples", "[model]") {
    Session session;
    SECTION("a result beside its source is explained") {
        open(session, {capture_path("rgba8_array2_resolved.dds"), capture_path("rgba8_array2_ms4.dds")});
        CHECK(session.document().source()->desc().samples == 4);
        CHECK(session.document().explained == session.document().surfaces.front().id);
    }
    SECTION("as many single images are joined") {
        std::vector<fs::path> files;
        for (const char* name : {"rgba8_s0.png", "rgba8_s1.png", "rgba8_s2.png", "rgba8_s3.png"}) {
            files.push_back(data_path("renderdoc/per-sample") / name);
        }
        open(session, files);
        CHECK(session.document().source()->desc().samples == 4);
    }
    CHECK(session.notices().empty());
}

TEST_CASE("recent files outlast the session, newest first", "[model]") {
    const ScratchFolder folder;
    const fs::path a = copy_capture(folder, "rgba8_ms4.dds", path_from_utf8("é a.dds"));
    const fs::path b = copy_capture(folder, "rgba8_ms4.dds", "b.dds");
    Session session({.recent_store = folder / "config/recent.txt"});
    open(session, {a, b, a});
    CHECK(RecentFiles(folder / "config/recent.txt").list() == std::vector{a, b});
}

TEST_CASE("the copied command line writes what the window exports", "[model]") {
    const ScratchFolder folder;
    Session session;
    const int variant = GENERATE(0, 1, 2, 3);
    if (variant == 2) {
        run(session, open_scene({.scene = "showcase", .scene_size = {64, 48}, .samples = 8}));
    } else {
        open(session, {copy_capture(folder, "rgba8_ms4.dds", "it's $HOME.dds"),
                       copy_capture(folder, "rgba8_resolved.dds", "d.dds")});
    }
    if (variant == 3) {
        Origin origin = session.document().source()->origin;
        origin.format = Format::r8g8b8a8_snorm;
        const std::vector<std::byte> bits = bytes_of(*session.document().source()->resource);
        run(session, Reopen{session.document().call.source, origin});
        CHECK(bytes_of(*session.document().source()->resource) == bits);
    }
    run(session, Change{[&](Document& document) {
            choose_destination(document, variant == 1 ? document.surfaces[1].id : no_surface);
            document.call.rect = {13, 10, 42, 31};
            document.call.point = Point{35, 27};
            document.panes = {{.mode = ResolveMode::mitchell, .diameter = 3}};
        }});
    run(session, Export{folder / "window.dds", Exported::whole});
    run_copied_line(folder, session);
    CHECK(same_samples(load(folder / "window.dds"), load(folder / "result.dds")));
}

TEST_CASE("the copied command line decompresses all subresources", "[model]") {
    const ScratchFolder folder;
    Session session;
    open(session, {copy_capture(folder, "rgba8_array2_ms4.dds", "a.dds"),
                   copy_capture(folder, "index_array2_ms4.dds", "b.dds")});
    const bool in_place = GENERATE(true, false);
    run(session, Change{[&](Document& document) {
            document.call.tool = Tool::decompress;
            document.call.every_subresource = true;
            if (!in_place) {
                choose_destination(document, document.surfaces[1].id);
            }
        }});
    run_copied_line(folder, session);
    CHECK(same_samples(load(folder / "result.dds", 4), *session.document().source()->resource));
}

}  // namespace samplescope::test
