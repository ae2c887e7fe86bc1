#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "base/platform.hpp"

namespace atlasbake::base {

void stop_if_interrupted() {
    if (interrupt_requested()) throw Interrupted();
}

/// The threads beside the caller's. They stay between tasks, since starting one takes as long as a small task.
class Workers::Helpers {
public:
    using Task = std::function<void(std::size_t worker)>;

    ~Helpers() {
        announce([&] { dismissed_ = true; });
        for (std::thread& thread : threads_) thread.join();
    }

    /// Runs `task` here, and on each helper that comes before it is done. It must not throw.
    void share(const Task& task, std::size_t helpers) {
        announce([&] {
            task_ = &task;
            ++tasks_;
        });
        hire(helpers);
        task(0);
        announce([&] { task_ = nullptr; });
        await([&] { return busy_ == 0; });
    }

private:
    void hire(std::size_t count) {
        try {
            threads_.reserve(count);
            for (std::size_t worker = threads_.size() + 1; worker <= count; ++worker)
                threads_.push_back(start_on_another_core([this, worker] { serve(worker); }));
        } catch (const std::exception&) {
            // The system has no more threads to give. Those that started do the rest.
        }
    }

    void serve(std::size_t worker) {
        for (std::size_t seen = 0;;) {
            await([&] { return dismissed_ || tasks_ != seen; });
            if (dismissed_) return;
            const Task* task = nullptr;
            announce([&] {
                seen = tasks_;
                task = task_;
                ++busy_;
            });
            if (task != nullptr) (*task)(worker);
            announce([&] { --busy_; });
        }
    }

    template <class Change>
    void announce(const Change& change) {
        const std::lock_guard lock(mutex_);
        change();
        changed_.notify_all();
    }

    /// Most waits are shorter than waking a sleeping core takes, so it stays awake at first.
    template <class Condition>
    void await(const Condition& holds) {
        const auto bedtime = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
        while (std::chrono::steady_clock::now() < bedtime) {
            if (holds()) return;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, holds);
    }

    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable changed_;
    const Task* task_ = nullptr;
    std::atomic<std::size_t> tasks_{0}, busy_{0};
    std::atomic<bool> dismissed_{false};
};

Workers::Workers(unsigned threads, Progress progress)
    : threads_(threads != 0 ? threads : core_count()),
      progress_(std::move(progress)),
      helpers_(std::make_unique<Helpers>()) {}

Workers::~Workers() = default;

void Workers::for_each(std::string_view activity, std::size_t jobs, const Job& job) const {
    if (jobs == 0) return;
    std::atomic<std::size_t> next{0};
    std::atomic<bool> failed{false};
    std::exception_ptr failure;
    const auto work = [&](std::size_t worker) {
        try {
            // Runs of jobs keep the workers off each other's cache lines. They shorten, so that all finish together.
            for (std::size_t first = 0; !failed && (first = next) < jobs;) {
                const std::size_t end = first + std::clamp<std::size_t>((jobs - first) / (16 * threads_), 1, 32);
                if (!next.compare_exchange_weak(first, end)) continue;
                for (std::size_t index = first; index < end && !failed; ++index) {
                    stop_if_interrupted();
                    if (worker == 0 && progress_) progress_(activity, index, jobs);
                    job(index, worker);
                }
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    helpers_->share(work, std::min(threads_, jobs) - 1);
    if (failure) std::rethrow_exception(failure);
}

}  // namespace atlasbake::base
