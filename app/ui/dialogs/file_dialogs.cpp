#include "model/session/export.h"
#include "ui/dialogs/dialogs.h"

#include <samplescope/files.h>

#include <fmt/format.h>

namespace samplescope::app {
namespace {

namespace fs = std::filesystem;

/// In the order of `Exported`, and then the sheet.
constexpr auto what_segments = std::to_array<Segment>(
    {{"Region", "What the call writes, and nothing else"},
     {"Whole result", "The whole destination after the call"},
     {"Source", "The source with all its samples"},
     {"Labelled sheet", "The panes side by side as they are now, with the call: a PNG for a bug report"}});
constexpr int sheet = 3;

/// In the order of `FileType`.
constexpr auto type_segments = std::to_array<Segment>({{"DDS", "Always exact"},
                                                       {"PNG", "8 bits a channel"},
                                                       {"EXR", "Half, float or uint"},
                                                       {"Surface", "Exact, with the compression state"}});
constexpr std::array extensions{".dds", ".png", ".exr", ".surface"};

std::string suggested_stem(const Document& document) {
    const Surface& source = *document.source();
    return source.origin.files.empty() ? (source.origin.scene.empty() ? source.name : source.origin.scene)
                                       : to_utf8(source.origin.files.front().stem());
}

std::string export_stem(const Document& document) {
    std::string_view suffix = document.call.tool == Tool::decompress ? "decompressed" : "export";
    if (const Pane* pane = document.active_resolve()) {
        suffix = pane->engine == Engine::driver ? "driver" : find_mode(pane->mode)->name;
    }
    return fmt::format("{}-{}", suggested_stem(document), suffix);
}

/// Checked, since dialogs stay usable in a frame whose results ran out of memory.
const Shown& pane_a(const Frame& frame) {
    return frame.results.panes().at(frame.document.view.active_pane);
}

Export export_of(const Frame& frame, const fs::path& path, Exported what) {
    Export request{path, what};
    if (frame.results.placement_is_fixed()) {
        request.region = frame.results.placement().rect.moved_to(frame.results.placement().at);
    }
    if (frame.document.shows_resolves()) {
        request.shown_subresource = pane_a(frame).layer.image.subresource;
    }
    return request;
}

}  // namespace

void FileDialogs::start(const Frame& frame) {
    const Surface* source = frame.document.source();
    fs::path folder;
    if (source != nullptr && !source->origin.files.empty() && !std::exchange(browsed_, true)) {
        folder = source->origin.files.front().parent_path();
    }
    std::string name;
    if (frame.ui.dialog == Dialog::export_file) {
        name = export_stem(frame.document) + extensions[file_type_];
    } else if (frame.ui.dialog != Dialog::open) {
        name = suggested_stem(frame.document) + std::string(workspace_extension);
    }
    browser_.start(folder, name);
    to_replace_.reset();
    problem_.clear();
}

void FileDialogs::draw_open(const Frame& frame) {
    const bool confirmed = browser_.draw(true);
    if (dialog_buttons(frame, "Open") || confirmed) {
        if (std::vector<fs::path> paths = browser_.take_choice(); !paths.empty()) {
            frame.edits.add(OpenFiles{std::move(paths)});
            frame.ui.dialog = Dialog::none;
        }
    }
}

std::optional<fs::path> FileDialogs::ask_output(const Frame& frame, bool confirmed, const char* verb,
                                                std::string_view extension) {
    if (std::exchange(typed_, browser_.typed_path()) != browser_.typed_path()) {
        to_replace_.reset();
    }
    if (to_replace_) {
        paragraph(fmt::format("{} already exists. Replace it?", to_utf8(to_replace_->filename())), colors::warning);
        if (!dialog_buttons(frame, "Replace")) {
            return std::nullopt;
        }
        frame.ui.dialog = Dialog::none;
        return to_replace_;
    }
    if (!dialog_buttons(frame, verb, problem_) && !confirmed) {
        return std::nullopt;
    }
    const std::vector<fs::path> paths = browser_.take_choice();
    if (paths.empty()) {
        return std::nullopt;
    }
    fs::path path = paths.front();
    const bool workspace = extension == workspace_extension;
    if (workspace ? path.extension() != extension : !path.has_extension()) {
        path += extension;
    }
    Result<void> allowed = check_not_an_input(frame.document, path);
    if (allowed && !workspace) {
        allowed = file_type_for(path).and_then([&](FileType type) -> Result<void> {
            if (exported_ == sheet && type != FileType::png) {
                return fail(ErrorCode::invalid_argument, "A sheet is a picture, so its name must end in .png.");
            }
            return {};
        });
    }
    problem_ = allowed ? "" : allowed.error().message;
    if (std::error_code ignored; !allowed || fs::exists(path, ignored)) {
        to_replace_ = allowed ? std::optional(path) : std::nullopt;
        return std::nullopt;
    }
    frame.ui.dialog = Dialog::none;
    return path;
}

/// The name and the type follow each other.
void FileDialogs::draw_file_types() {
    fs::path name = path_from_utf8(browser_.name());
    const Result<FileType> named = file_type_for(name);
    file_type_ = named ? static_cast<int>(*named) : file_type_;
    form_row("Type");
    ImGui::BeginDisabled(exported_ == sheet);
    std::optional<int> type = segmented(type_segments, file_type_);
    ImGui::EndDisabled();
    if (exported_ == sheet && named != FileType::png && !ImGui::GetIO().WantTextInput) {
        type = static_cast<int>(FileType::png);
    }
    if (type) {
        file_type_ = *type;
        if (named) {
            browser_.name() = to_utf8(name.replace_extension(extensions[*type]));
        }
    }
}

void FileDialogs::draw_export(const Frame& frame) {
    form_row("What");
    exported_ = segmented(what_segments, exported_).value_or(exported_);
    if (exported_ < static_cast<int>(Exported::source) && frame.document.shows_resolves()) {
        ImGui::SameLine(0, px(10));
        label("of A: " + pane_a(frame).title, colors::dim);
    }
    const bool confirmed = browser_.draw(false);
    draw_file_types();
    if (const std::optional<fs::path> path = ask_output(frame, confirmed, "Export", extensions[file_type_])) {
        if (exported_ == sheet) {
            frame.ui.sheet = path;
        } else {
            frame.edits.add(export_of(frame, *path, static_cast<Exported>(exported_)));
        }
    }
}

void FileDialogs::draw_save_workspace(const Frame& frame, bool then_quit) {
    const bool confirmed = browser_.draw(false);
    if (const std::optional<fs::path> path = ask_output(frame, confirmed, "Save", workspace_extension)) {
        frame.edits.add(SaveWorkspace{*path});
        if (then_quit) {
            frame.edits.add(Quit{});
        }
    }
}

}  // namespace samplescope::app
