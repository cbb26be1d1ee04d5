// Owns the document and carries out edits, with undo, and with files and calls in the background.
#pragma once

#include "model/document/edits.h"
#include "model/document/history.h"
#include "model/session/recent_files.h"
#include "model/session/workspace.h"
#include "model/work/background.h"

#include <list>
#include <map>

namespace samplescope::app {

struct SessionOptions {
    std::uint64_t memory_budget = default_memory_budget;
    std::filesystem::path recent_store{};  ///< See `RecentFiles`.
    std::function<void()> wake{};          ///< Called from other threads when there is something new to draw.
};

struct TaskProgress {
    std::string label;
    double fraction = 0;
};

class Session {
public:
    explicit Session(SessionOptions options = {});

    /// Opens the command line's files with its settings, or a built-in scene where there are none.
    void start(const std::vector<std::filesystem::path>& files, std::optional<int> samples = std::nullopt,
               std::optional<Pattern> pattern = std::nullopt);

    /// While `mid_gesture` holds, as during a drag, the edits that follow join the same undo step.
    void apply(const Edits& edits, bool mid_gesture = false);
    void apply(Edit edit);

    /// Takes in the background tasks that have ended. True if there were any.
    bool poll();
    /// Waits for every task and takes it in.
    void finish();

    /// Reloads the files that have changed and have not changed again since the last call. True if any.
    bool watch_files();

    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }
    /// How many there have been, which tells a repeated notice from the one before.
    [[nodiscard]] std::uint64_t notice_count() const { return notice_count_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& recent_files() const { return recent_.list(); }
    /// Empty until a workspace is opened or saved.
    [[nodiscard]] const std::filesystem::path& workspace_path() const { return workspaces_[document_.workspace].path; }
    /// True where a call was applied, or an open workspace was changed, since the last save.
    [[nodiscard]] bool has_unsaved_work() const;
    [[nodiscard]] bool has_quit() const;
    [[nodiscard]] std::optional<TaskProgress> running_task() const;
    [[nodiscard]] std::uint64_t memory_budget() const { return memory_budget_; }
    [[nodiscard]] Background& background() { return background_; }

private:
    /// Runs on the window's thread once its task has succeeded.
    using Completion = std::function<void()>;
    using Work = std::function<Result<Completion>(const Progress&)>;

    struct Task {
        Task(std::string text, bool saves, Background& background, Work work)
            : label(std::move(text)), writes(saves), job(background, Lane::files, std::move(work)) {}

        std::string label;
        bool writes;
        Job<Completion> job;
    };

    void carry_out(const Change& change);
    void carry_out(Undo undo);
    void carry_out(Redo redo);
    void carry_out(const OpenFiles& open);
    void carry_out(const OpenOrigins& open);
    void carry_out(const Reopen& reopen);
    void carry_out(ApplyCall apply);
    void carry_out(const Export& request);
    void carry_out(const SavePicture& picture);
    void carry_out(const SaveWorkspace& save);
    void carry_out(CancelTasks cancel);
    void carry_out(Quit quit);
    void carry_out(const Notice& notice);
    void carry_out(const Dismiss& dismiss);

    void open_files(const std::vector<std::filesystem::path>& paths, const Origin& settings);
    void open_workspace_file(const std::filesystem::path& path);
    void keep_resource(Document& document, SurfaceId id, const SharedResource& resource);
    void report(std::string done, const Warnings& warnings);
    void start_task(std::string label, Work work);
    void start_saving(const std::filesystem::path& path, Work work);

    std::uint64_t memory_budget_;
    Document document_;
    History history_;
    bool step_is_open_ = false;
    SurfaceId last_id_ = no_surface;
    std::vector<Notice> notices_;
    std::uint64_t notice_count_ = 0;
    RecentFiles recent_;
    bool quitting_ = false;

    struct WorkspaceFile {
        std::filesystem::path path;
        Workspace saved;
    };
    std::vector<WorkspaceFile> workspaces_ = std::vector<WorkspaceFile>(1);  // By `Content::workspace`.

    struct Watch {
        FileStamps seen;
        FileStamps tried;
    };
    std::map<SurfaceId, Watch> watches_;

    Background background_;
    std::list<Task> tasks_;  // Destroyed first, which cancels them.
};

}  // namespace samplescope::app
