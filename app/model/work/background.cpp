#include "model/work/background.h"

#include "model/work/stopwatch.h"

#include <algorithm>
#include <exception>
#include <new>

namespace samplescope::app {
namespace {

// Work that ends within this time shows the way during a drag, even where its inputs have moved on.
constexpr double patience_ms = 100;

}  // namespace

Background::Background(std::function<void()> wake) : wake_(std::move(wake)) {}

Background::~Background() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) {
        if (thread.joinable()) {
            thread.join();
        }
    }
}

void Background::post(Lane lane, std::function<void()> job) {
    const auto index = static_cast<std::size_t>(lane);
    ++posted_;
    {
        const std::scoped_lock lock(mutex_);
        queues_[index].push_back(std::move(job));
    }
    if (!threads_[index].joinable()) {
        threads_[index] = std::thread([this, index] { serve(queues_[index]); });
    }
    changed_.notify_all();
}

bool Background::busy(Lane lane) const {
    const std::scoped_lock lock(mutex_);
    return !queues_[static_cast<std::size_t>(lane)].empty();
}

void Background::wait_until_idle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return std::ranges::all_of(queues_, [](const auto& queue) { return queue.empty(); }); });
}

void Background::serve(std::deque<std::function<void()>>& queue) {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return stopping_ || !queue.empty(); });
        if (stopping_) {
            return;
        }
        std::function<void()> job = std::move(queue.front());
        lock.unlock();
        job();
        job = nullptr;  // Frees what it holds before the lock is taken again.
        lock.lock();
        queue.pop_front();
        ++ended_;
        changed_.notify_all();
        if (wake_) {
            wake_();
        }
    }
}

Result<void> attempt(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::out_of_memory, "Out of memory. Close a surface or a pane, and try again.");
    } catch (const std::exception& error) {
        return fail(ErrorCode::io, error.what());
    }
}

void start_job(Background& background, Lane lane, const std::shared_ptr<JobState>& state,
               std::function<void(const Progress&)> work) {
    background.post(lane, [state, run = std::move(work)] {
        const Stopwatch running;
        const auto progress = [&](double fraction) {
            state->fraction = fraction;
            if (state->outdated && running.milliseconds() > patience_ms) {
                state->cancelled = true;
            }
            return !state->cancelled;
        };
        if (!state->cancelled) {
            state->attempted = attempt([&] { run(progress); });
        }
        state->done = true;
    });
}

}  // namespace samplescope::app
