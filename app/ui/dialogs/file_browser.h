#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace samplescope::app {

/// The inside of a file dialog: a folder's entries, and a name that may be any path.
class FileBrowser {
public:
    /// An empty folder keeps the last one.
    void start(const std::filesystem::path& folder, std::string name);

    /// True where the choice was confirmed, by Enter or a double click.
    [[nodiscard]] bool draw(bool several);

    /// The chosen files. Where the name is a folder's, this goes there instead and gives none.
    [[nodiscard]] std::vector<std::filesystem::path> take_choice();

    [[nodiscard]] std::string& name() { return name_; }
    /// Where that name leads.
    [[nodiscard]] std::filesystem::path typed_path() const { return path_of(name_); }

private:
    struct Entry {
        std::filesystem::path path;
        std::string name;
        std::string size;
        bool is_folder = false;
        bool chosen = false;
    };

    void enter(std::filesystem::path folder);
    [[nodiscard]] bool draw_entries(bool several);
    void choose(int index, bool several);
    [[nodiscard]] std::filesystem::path path_of(std::string_view text) const;

    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string problem_;
    std::string name_;
    int anchor_ = 0;
    bool all_files_ = false;
    bool focus_name_ = false;
};

}  // namespace samplescope::app
