#include "ui/dialogs/file_browser.h"

#include "model/session/workspace.h"
#include "model/text/value_text.h"
#include "ui/widgets/widgets.h"

#include <samplescope/files.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace samplescope::app {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    home = home != nullptr ? home : std::getenv("USERPROFILE");
    return home != nullptr ? home : "";
}

/// Ignores letter case in ASCII.
bool before(const std::string& a, const std::string& b) {
    const auto lower = [](unsigned char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::lexicographical_compare(a, b, {}, lower, lower);
}

}  // namespace

void FileBrowser::start(const fs::path& folder, std::string name) {
    std::error_code ignored;
    enter(!folder.empty() ? folder : (folder_.empty() ? fs::current_path(ignored) : folder_));
    name_ = std::move(name);
    focus_name_ = true;
}

void FileBrowser::enter(fs::path folder) {
    folder_ = std::move(folder);
    folder_ = folder_.has_filename() ? folder_ : folder_.parent_path();
    entries_.clear();
    anchor_ = 0;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code ignored;
        const fs::path& path = entry->path();
        const std::string name = to_utf8(path.filename());
        const bool is_folder = entry->is_directory(ignored);
        const bool usual =
            !name.starts_with('.') && (is_folder || file_type_for(path) || path.extension() == workspace_extension);
        if (usual || all_files_) {
            const std::uintmax_t size = entry->file_size(ignored);
            entries_.push_back({path, name, is_folder ? "folder" : (ignored ? "" : byte_size_text(size)), is_folder});
        }
    }
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : before(a.name, b.name);
    });
}

/// Pasted paths often come with spaces or quotes around them.
fs::path FileBrowser::path_of(std::string_view text) const {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    if (text.size() > 1 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    if (text == "~" || text.starts_with("~/")) {
        return (home_folder() / path_from_utf8(text.substr(std::min<std::size_t>(text.size(), 2)))).lexically_normal();
    }
    return (folder_ / path_from_utf8(text)).lexically_normal();
}

void FileBrowser::choose(int index, bool several) {
    const bool adds = several && ImGui::GetIO().KeyCtrl;
    const bool extends = several && ImGui::GetIO().KeyShift;
    anchor_ = extends ? anchor_ : index;
    for (int i = 0; i < std::ssize(entries_); ++i) {
        const bool within = i >= std::min(anchor_, index) && i <= std::max(anchor_, index) && !entries_[i].is_folder;
        entries_[i].chosen = adds ? entries_[i].chosen != within : within;
    }
    const auto count = std::ranges::count(entries_, true, &Entry::chosen);
    name_ = count == 1 ? std::ranges::find(entries_, true, &Entry::chosen)->name : "";
}

bool FileBrowser::draw_entries(bool several) {
    bool confirmed = false;
    std::optional<fs::path> next_folder;
    if (entries_.empty()) {
        note(problem_.empty() ? "No surfaces or folders here." : problem_);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const int flags =
                ImGuiSelectableFlags_NoAutoClosePopups | (entry.is_folder ? 0 : ImGuiSelectableFlags_AllowDoubleClick);
            if (!option(entry.name + (entry.is_folder ? "/" : ""), entry.chosen, entry.size, flags)) {
                continue;
            }
            if (!entry.is_folder) {
                choose(i, several);
                confirmed = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            } else if (ImGui::GetIO().MouseClickedLastCount[0] < 2) {  // A double click enters one folder, not two.
                next_folder = entry.path;
            }
        }
    }
    if (next_folder) {
        enter(*next_folder);
        ImGui::SetScrollY(0);
    }
    return confirmed;
}

bool FileBrowser::draw(bool several) {
    if (icon_button("↑", "Parent folder")) {
        enter(folder_.parent_path());
    }
    ImGui::SameLine();
    if (button("Home")) {
        enter(home_folder());
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-px(88));
    if (const auto typed = typed_field("folder", to_utf8(folder_))) {
        enter(path_of(*typed));
    }
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(3));
    if (const auto all = checkbox("All files", all_files_)) {
        all_files_ = *all;
        enter(folder_);
    }

    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::panel);
    ImGui::BeginChild("entries", {0, std::min(px(260), ImGui::GetIO().DisplaySize.y * 0.35F)},
                      ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleColor();
    bool confirmed = draw_entries(several);
    ImGui::EndChild();

    form_row("Name");
    if (std::exchange(focus_name_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    confirmed =
        text_field("file name", name_, several ? "A name or a path. Ctrl and Shift choose several files." : "") ||
        confirmed;
    return confirmed || (!ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGuiKey_Enter, false));
}

std::vector<fs::path> FileBrowser::take_choice() {
    std::vector<fs::path> paths;
    if (name_.empty()) {
        for (const Entry& entry : entries_) {
            if (entry.chosen) {
                paths.push_back(entry.path);
            }
        }
    } else if (std::error_code ignored; fs::is_directory(typed_path(), ignored)) {
        start(typed_path(), "");
    } else {
        paths.push_back(typed_path());
    }
    return paths;
}

}  // namespace samplescope::app
