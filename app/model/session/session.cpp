// Edits, undo, notices and tasks. session_files.cpp has the edits that read and write files.
#include "model/session/session.h"

#include "model/document/calls.h"
#include "model/session/workspace_files.h"

#include <samplescope/files.h>

#include <algorithm>

namespace samplescope::app {
namespace {

constexpr std::size_t max_notices = 4;

}  // namespace

Session::Session(SessionOptions options)
    : memory_budget_(options.memory_budget),
      recent_(std::move(options.recent_store)),
      background_(std::move(options.wake)) {
    normalise(document_);
}

void Session::apply(const Edits& edits, bool mid_gesture) {
    for (const Edit& edit : edits.list()) {
        std::visit([this](const auto& one) { carry_out(one); }, edit);
    }
    step_is_open_ = step_is_open_ && mid_gesture;
}

void Session::apply(Edit edit) {
    Edits edits;
    edits.add(std::move(edit));
    apply(edits);
}

bool Session::poll() {
    bool any = false;
    while (!tasks_.empty() && tasks_.front().job.done()) {
        const Result<Completion> result = tasks_.front().job.take();
        const bool cancelled = tasks_.front().job.cancelled();
        quitting_ = quitting_ && (result || !tasks_.front().writes);
        tasks_.pop_front();
        any = true;
        step_is_open_ = false;
        if (result) {
            (*result)();
        } else if (!cancelled) {
            carry_out(Notice{Notice::Level::error, result.error().message});
        }
        step_is_open_ = false;
    }
    return any;
}

void Session::finish() {
    while (!tasks_.empty()) {
        background_.wait_until_idle();
        poll();
    }
}

bool Session::has_unsaved_work() const {
    const WorkspaceFile& file = workspaces_[document_.workspace];
    // Looking around is not work, so the view does not count.
    Workspace now = workspace_of(document_);
    now.view = file.saved.view;
    return std::ranges::any_of(document_.surfaces, &Surface::edited) || (!file.path.empty() && now != file.saved);
}

bool Session::has_quit() const {
    return quitting_ && std::ranges::none_of(tasks_, &Task::writes);
}

std::optional<TaskProgress> Session::running_task() const {
    if (tasks_.empty()) {
        return std::nullopt;
    }
    return TaskProgress{tasks_.front().label, tasks_.front().job.fraction()};
}

void Session::start_task(std::string label, Work work) {
    tasks_.emplace_back(std::move(label), false, background_, std::move(work));
}

void Session::start_saving(const std::filesystem::path& path, Work work) {
    tasks_.emplace_back("Saving " + to_utf8(path.filename()), true, background_, std::move(work));
}

void Session::carry_out(const Change& change) {
    // On a copy, so that a change that runs out of memory leaves the document whole.
    Document changed = document_;
    change.apply(changed);
    normalise(changed);
    const Content& before = document_;
    if (!step_is_open_ && !before.surfaces.empty() && before != changed) {
        history_.record(before, memory_budget_ / 2);
        step_is_open_ = true;
    }
    document_ = std::move(changed);
}

void Session::carry_out(Undo /*undo*/) {
    history_.undo(document_);
    normalise(document_);
}

void Session::carry_out(Redo /*redo*/) {
    history_.redo(document_);
    normalise(document_);
}

void Session::keep_resource(Document& document, SurfaceId id, const SharedResource& resource) {
    if (const Surface* old = document.find(id)) {
        Surface surface = *old;
        surface.edited = surface.edited || surface.resource != resource;
        surface.resource = resource;
        replace_surface(document, surface);
        return;
    }
    document.surfaces.push_back({.id = ++last_id_, .name = "destination", .resource = resource, .edited = true});
    choose_destination(document, last_id_);
}

void Session::carry_out(ApplyCall /*apply*/) {
    // A call must see what the calls before it wrote.
    if (!tasks_.empty()) {
        carry_out(Notice{Notice::Level::warning, tasks_.back().label + " is not done yet. Apply once it is."});
        return;
    }
    const bool decompress = document_.call.tool == Tool::decompress;
    if (!document_.has_call()) {
        carry_out(Notice{Notice::Level::error, "There is no call to apply. Click a pane that shows a resolve."});
        return;
    }
    start_task("Applying the call", [this, decompress, then = document_](const Progress& progress) {
        const Pane& pane = then.active_pane();
        Result<Outcome> outcome = decompress ? run(bind_decompress(then), memory_budget_)
                                             : run(bind_resolve(then, pane), pane.engine, memory_budget_);
        if (!progress(1)) {
            outcome = cancellation();
        }
        return outcome.transform([&](const Outcome& done) -> Completion {
            return [this, done, call = then.call, in_place = decompress && then.call.in_place] {
                carry_out(Change{[&](Document& document) {
                    if (document.find(call.source) != nullptr) {
                        keep_resource(document, call.source, done.src);
                        keep_resource(document, in_place ? call.source : call.destination, done.dst);
                    }
                }});
                report("Applied. Ctrl+Z takes it back.", {});
            };
        });
    });
}

void Session::carry_out(CancelTasks /*cancel*/) {
    for (Task& task : tasks_) {
        task.job.cancel();
    }
}

void Session::carry_out(Quit /*quit*/) {
    quitting_ = true;
    for (Task& task : tasks_) {
        if (!task.writes) {
            task.job.cancel();
        }
    }
}

void Session::report(std::string done, const Warnings& warnings) {
    for (const std::string& warning : warnings) {
        done += '\n' + warning;
    }
    carry_out(Notice{warnings.empty() ? Notice::Level::done : Notice::Level::warning, std::move(done)});
}

void Session::carry_out(const Notice& notice) {
    std::erase_if(notices_, [&](const Notice& old) { return old == notice || old.level == Notice::Level::done; });
    notices_.push_back(notice);
    ++notice_count_;
    if (notices_.size() > max_notices) {
        notices_.erase(notices_.begin());
    }
}

void Session::carry_out(const Dismiss& dismiss) {
    std::erase(notices_, dismiss.notice);
}

}  // namespace samplescope::app
