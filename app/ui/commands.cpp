#include "ui/commands.h"

#include "model/document/panes.h"
#include "model/text/call_text.h"
#include "ui/actions.h"

namespace samplescope::app {
namespace {

constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord shift = ImGuiMod_Shift;

bool has_source(const Frame& f) {
    return f.document.source() != nullptr;
}

bool has_resolves(const Frame& f) {
    return f.document.shows_resolves();
}

template <Dialog dialog>
void show(const Frame& f) {
    f.ui.dialog = dialog;
}

template <PaneSet set>
void show_panes(const Frame& f) {
    f.edits.change([](Document& document) { use_panes(document, set); });
}

template <int stops_times_two>
void change_exposure(const Frame& f) {
    f.edits.set(&Look::exposure, f.document.view.look.exposure + (stops_times_two / 2.0F));
}

void zoom_to(const Frame& f, double zoom) {
    f.edits.set(&View::camera, Camera{f.ui.target.x, f.ui.target.y, zoom});
}

void save(const Frame& f) {
    if (f.session.workspace_path().empty()) {
        f.ui.dialog = Dialog::save_workspace;
    } else {
        f.edits.add(SaveWorkspace{f.session.workspace_path()});
    }
}

void reload(const Frame& f) {
    for (const Surface& surface : f.document.surfaces) {
        const bool chosen = surface.id == f.document.call.source || !surface.edited;
        if (chosen && (!surface.origin.files.empty() || (!surface.origin.scene.empty() && surface.edited))) {
            f.edits.add(Reopen{surface.id, surface.origin});
        }
    }
}

void close_source(const Frame& f) {
    f.edits.change([](Document& document) { close_surface(document, document.call.source); });
}

void copy(const Frame& f, const Result<std::string>& text) {
    if (const std::optional<std::string> accepted = f.accept(text)) {
        ImGui::SetClipboardText(accepted->c_str());
        f.edits.add(Notice{Notice::Level::done, "Copied the call."});
    }
}

/// Steps through the samples, with "all" between the last and the first.
template <int step>
void step_sample(const Frame& f) {
    const int states = f.document.source()->desc().samples + 1;
    const int next = ((f.document.view.sample.value_or(-1) + 1 + states + step) % states) - 1;
    f.edits.set(&View::sample, next < 0 ? std::nullopt : std::optional(next));
}

template <class Enum>
Enum next_of(Enum value, Enum last) {
    return value == last ? Enum{} : static_cast<Enum>(static_cast<int>(value) + 1);
}

// clang-format off
const std::vector<UiCommand> commands{
    {Menu::file, "Open…", "Ctrl+O", {ctrl | ImGuiKey_O}, show<Dialog::open>},
    {Menu::file, "Built-in scene…", "Ctrl+N", {ctrl | ImGuiKey_N}, show<Dialog::scene>},
    {Menu::file, "Reload", "Ctrl+R", {ctrl | ImGuiKey_R, ImGuiKey_F5}, reload, has_source},
    {Menu::file, "Close surface", "Ctrl+W", {ctrl | ImGuiKey_W}, close_source, has_source},
    {.menu = Menu::file, .name = "Export…", .keys = "Ctrl+E", .chords = {ctrl | ImGuiKey_E},
     .run = show<Dialog::export_file>, .enabled = has_source, .starts_group = true},
    {Menu::file, "Save workspace", "Ctrl+S", {ctrl | ImGuiKey_S}, save, has_source},
    {Menu::file, "Save workspace as…", "Ctrl+Shift+S", {ctrl | shift | ImGuiKey_S}, show<Dialog::save_workspace>,
     has_source},
    {.menu = Menu::file, .name = "Quit", .keys = "Ctrl+Q", .chords = {ctrl | ImGuiKey_Q},
     .run = [](const Frame& f) { request_quit(f.session, f.edits, f.ui); }, .starts_group = true},

    {Menu::edit, "Undo", "Ctrl+Z", {ctrl | ImGuiKey_Z}, [](const Frame& f) { f.edits.add(Undo{}); },
     [](const Frame& f) { return f.session.history().can_undo(); }},
    {Menu::edit, "Redo", "Ctrl+Y", {ctrl | ImGuiKey_Y, ctrl | shift | ImGuiKey_Z},
     [](const Frame& f) { f.edits.add(Redo{}); }, [](const Frame& f) { return f.session.history().can_redo(); }},
    {.menu = Menu::edit, .name = "Select the whole source", .keys = "Ctrl+A", .chords = {ctrl | ImGuiKey_A},
     .run = [](const Frame& f) {
         f.edits.set(&Call::rect, f.document.source_info().bounds());
         f.edits.set(&Call::point, std::nullopt);
     },
     .enabled = has_source, .starts_group = true},
    {Menu::edit, "Copy the call as C++", "Ctrl+C", {ctrl | ImGuiKey_C},
     [](const Frame& f) { copy(f, call_as_cpp(f.document)); }, has_source},
    {Menu::edit, "Copy the call as a command line", "Ctrl+Shift+C", {ctrl | shift | ImGuiKey_C},
     [](const Frame& f) { copy(f, call_as_command_line(f.document)); }, has_source},

    {Menu::view, "Fit", "F", {ImGuiKey_F}, [](const Frame& f) { f.edits.set(&View::camera, std::nullopt); }},
    {Menu::view, "Actual size", "Ctrl+0", {ctrl | ImGuiKey_0}, [](const Frame& f) { zoom_to(f, 1); }},
    {.menu = Menu::view, .name = "Zoom in", .keys = "+",
     .chords = {ImGuiKey_Equal, shift | ImGuiKey_Equal, ImGuiKey_KeypadAdd},
     .run = [](const Frame& f) { zoom_to(f, f.ui.target.zoom * 2); }, .repeats = true},
    {.menu = Menu::view, .name = "Zoom out", .keys = "−", .chords = {ImGuiKey_Minus, ImGuiKey_KeypadSubtract},
     .run = [](const Frame& f) { zoom_to(f, f.ui.target.zoom / 2); }, .repeats = true},
    {.menu = Menu::view, .name = "Go to a pixel…", .keys = "Ctrl+G", .chords = {ctrl | ImGuiKey_G},
     .run = show<Dialog::go_to>, .enabled = has_source, .starts_group = true},
    {Menu::view, "Next suspect sample", "J", {ImGuiKey_J}, [](const Frame& f) { go_to_anomaly(f, false); }, has_source},
    {Menu::view, "Previous suspect sample", "Shift+J", {shift | ImGuiKey_J},
     [](const Frame& f) { go_to_anomaly(f, true); }, has_source},
    {Menu::view, "Worst pixel of the comparison", "W", {ImGuiKey_W},
     [](const Frame& f) { go_to_pixel(f, *f.results.worst_pixel()); },
     [](const Frame& f) { return f.results.worst_pixel().has_value(); }},
    {.menu = Menu::view, .name = "Brighter", .keys = "E", .chords = {ImGuiKey_E}, .run = change_exposure<1>,
     .starts_group = true, .repeats = true},
    {.menu = Menu::view, .name = "Darker", .keys = "Shift+E", .chords = {shift | ImGuiKey_E},
     .run = change_exposure<-1>, .repeats = true},
    {Menu::view, "Fit the range to the rect", "N", {ImGuiKey_N}, fit_range, has_source},
    {Menu::view, "Reset exposure and range", "R", {ImGuiKey_R}, [](const Frame& f) {
         f.edits.set(&Look::exposure, 0);
         f.edits.set(&Look::range, std::nullopt);
     }},
    {.menu = Menu::view, .name = "Memory as it lies", .keys = "M", .chords = {ImGuiKey_M},
     .run = [](const Frame& f) { f.edits.set(&View::in_memory, !f.document.view.in_memory); },
     .checked = [](const Frame& f) { return f.document.view.in_memory; }, .starts_group = true},
    {.menu = Menu::view, .name = "Side panels", .keys = "H", .chords = {ImGuiKey_H},
     .run = [](const Frame& f) { f.ui.sidebars = !f.ui.shows_sidebars(); },
     .checked = [](const Frame& f) { return f.ui.shows_sidebars(); }},

    {Menu::resolve, "Apply the call", "Ctrl+Enter", {ctrl | ImGuiKey_Enter, ctrl | ImGuiKey_KeypadEnter},
     [](const Frame& f) { f.edits.add(ApplyCall{}); }, [](const Frame& f) { return f.document.has_call(); }},
    {Menu::resolve, "Add a pane", "Ctrl+T", {ctrl | ImGuiKey_T}, [](const Frame& f) { f.edits.change(add_pane); },
     [](const Frame& f) { return has_resolves(f) && std::ssize(f.document.panes) < max_panes; }},
    {.menu = Menu::resolve, .name = "Average, Karis, min and max", .run = show_panes<PaneSet::color>,
     .enabled = has_resolves, .starts_group = true},
    {Menu::resolve, "Sample 0, min, max and average", "", {}, show_panes<PaneSet::depth>, has_resolves},
    {Menu::resolve, "Average and three kernels", "", {}, show_panes<PaneSet::kernels>, has_resolves},
    {Menu::resolve, "CPU, OpenGL and the driver", "", {}, show_panes<PaneSet::back_ends>, has_resolves},
    {.menu = Menu::resolve, .name = "Score every mode",
     .run = [](const Frame& f) { f.edits.set(&View::scores, !f.document.view.scores); }, .enabled = has_resolves,
     .checked = [](const Frame& f) { return f.document.view.scores; }, .starts_group = true},
    {Menu::resolve, "Decode a metadata word…", "Ctrl+D", {ctrl | ImGuiKey_D}, show<Dialog::decode>},

    {Menu::help, "Mouse and keys", "?", {shift | ImGuiKey_Slash, ImGuiKey_F1}, show<Dialog::help>},

    {Menu::keys_only, "Next sample", "S", {ImGuiKey_S}, step_sample<1>, has_source},
    {Menu::keys_only, "Previous sample", "Shift+S", {shift | ImGuiKey_S}, step_sample<-1>, has_source},
    {Menu::keys_only, "Next overlay", "O", {ImGuiKey_O},
     [](const Frame& f) { f.edits.set(&View::overlay, next_of(f.document.view.overlay, Overlay::depth_range)); }},
    {Menu::keys_only, "Next layout", "L", {ImGuiKey_L},
     [](const Frame& f) { f.edits.set(&View::layout, next_of(f.document.view.layout, Layout::difference)); }},
    {Menu::keys_only, "Drop the picked pixel", "Esc", {ImGuiKey_Escape},
     [](const Frame& f) { f.edits.set(&View::picked, std::nullopt); }},
};
// clang-format on

}  // namespace

std::span<const UiCommand> ui_commands() {
    return commands;
}

}  // namespace samplescope::app
