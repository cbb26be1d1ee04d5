// Work that runs off the frame. Everything here but the jobs themselves is called from the window's thread.
#pragma once

#include "model/work/progress.h"

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace samplescope::app {

/// Each lane is a thread, so that slow work of one kind never holds up another.
enum class Lane : std::uint8_t { files, resolves, opengl, pictures, figures, verdicts };
inline constexpr std::size_t lane_count = 6;

class Background {
public:
    /// `wake` is called from a lane whenever a job ends.
    explicit Background(std::function<void()> wake);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    /// Waits for the running jobs, and drops the others.
    ~Background();

    void post(Lane lane, std::function<void()> job);

    [[nodiscard]] bool busy(Lane lane) const;
    /// How many jobs were ever posted.
    [[nodiscard]] std::uint64_t posted() const { return posted_; }
    /// How many have ended.
    [[nodiscard]] std::uint64_t ended() const { return ended_; }
    void wait_until_idle();

private:
    void serve(std::deque<std::function<void()>>& queue);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::deque<std::function<void()>>, lane_count> queues_;  // A running job stays at the front.
    std::array<std::thread, lane_count> threads_;
    std::uint64_t posted_ = 0;
    std::atomic<std::uint64_t> ended_ = 0;
    bool stopping_ = false;
};

/// Runs `work`, and gives what it throws, such as a lack of memory, as an error for users.
[[nodiscard]] Result<void> attempt(const std::function<void()>& work);

/// What a job's owner and its lane share.
struct JobState {
    std::atomic<bool> done = false;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> outdated = false;
    std::atomic<double> fraction = 0;
    Result<void> attempted = cancellation();  ///< Says why there is no result, where there is none.
};

/// Runs `work` in a lane, unless it is cancelled first, and then marks the state as done.
void start_job(Background& background, Lane lane, const std::shared_ptr<JobState>& state,
               std::function<void(const Progress&)> work);

/// One piece of work with a result. Dropping it cancels the work.
template <class Value>
class Job {
public:
    /// `work` takes a `Progress` and gives a `Result<Value>`.
    template <class Work>
    Job(Background& background, Lane lane, Work work) : state_(std::make_shared<State>()) {
        start_job(background, lane, state_,
                  [state = state_.get(), run = std::move(work)](const Progress& p) { state->result.emplace(run(p)); });
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    void cancel() { state_->cancelled = true; }
    /// Outdated work may still end if it is quick, and is cancelled otherwise.
    void set_outdated(bool outdated) { state_->outdated = outdated; }
    [[nodiscard]] bool cancelled() const { return state_->cancelled; }
    [[nodiscard]] bool done() const { return state_->done; }
    [[nodiscard]] double fraction() const { return state_->fraction; }

    /// Once, when it is done.
    [[nodiscard]] Result<Value> take() {
        if (!state_->result) {
            return std::unexpected(state_->attempted.error());
        }
        return *std::move(state_->result);
    }

private:
    struct State : JobState {
        std::optional<Result<Value>> result;
    };

    std::shared_ptr<State> state_;
};

/// A value that follows its inputs. Call `update` in every frame; one job runs at a time, and the last value
/// stays until the next is ready, so a drag is followed as fast as the work allows. Slow work for inputs that
/// have changed since is cancelled.
template <class Key, class Value>
class Latest {
public:
    /// Starts `work`, which must depend on nothing but `key`, if that is needed. True where a new value arrived.
    template <class Work>
    bool update(Background& background, Lane lane, const Key& key, Work work) {
        bool arrived = false;
        if (job_ && job_->done()) {
            arrived = !job_->cancelled();
            if (arrived) {
                result_.emplace(job_->take());
                key_ = std::move(job_key_);
            }
            job_.reset();
        }
        current_ = key_ == key;
        if (job_) {
            job_->set_outdated(job_key_ != key);
        } else if (!current_) {
            job_key_ = key;
            job_ = std::make_unique<Job<Value>>(background, lane, std::move(work));
        }
        return arrived;
    }

    void clear() { *this = {}; }

    /// The value or error belongs to the key of the last `update`.
    [[nodiscard]] bool current() const { return current_; }
    [[nodiscard]] bool busy() const { return job_ != nullptr; }
    [[nodiscard]] double fraction() const { return job_ ? job_->fraction() : 1; }
    /// The key of `value` or `error`. Needs one of them.
    [[nodiscard]] const Key& key() const { return *key_; }
    /// The last one, which may be out of date; null before the first, and after an error.
    [[nodiscard]] const Value* value() const { return result_ && *result_ ? &**result_ : nullptr; }
    [[nodiscard]] const Value* current_value() const { return current_ ? value() : nullptr; }
    [[nodiscard]] const Error* error() const { return result_ && !*result_ ? &result_->error() : nullptr; }

private:
    std::optional<Key> key_;
    std::optional<Result<Value>> result_;
    std::optional<Key> job_key_;
    std::unique_ptr<Job<Value>> job_;
    bool current_ = false;
};

}  // namespace samplescope::app
