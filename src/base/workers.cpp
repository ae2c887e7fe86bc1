#include "base/workers.hpp"

#include <algorithm>
#include <atomic>

#include "base/platform.hpp"

namespace atlasbake::base {

void stop_if_interrupted() {
    if (interrupt_requested()) throw Interrupted();
}

Workers::Workers(unsigned threads, Progress progress) : progress_(std::move(progress)) {
    if (threads == 0) threads = std::thread::hardware_concurrency();
    try {
        while (count() < threads) helpers_.emplace_back(&Workers::serve, this, count());
    } catch (const std::exception&) {
        // The system has no more threads to give. Those that started do the rest.
    }
}

Workers::~Workers() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    lock.unlock();
    changed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void Workers::serve(std::size_t worker) const {
    std::unique_lock lock(mutex_);
    for (std::size_t seen = 0;; changed_.notify_all()) {
        changed_.wait(lock, [&] { return stopping_ || (task_ && tasks_ != seen); });
        if (stopping_) return;
        seen = tasks_;
        ++busy_;
        lock.unlock();
        task_(worker);
        lock.lock();
        --busy_;
    }
}

void Workers::for_each(std::string_view activity, std::size_t jobs, const Job& job) const {
    std::atomic<std::size_t> next{0};
    std::atomic<bool> failed{false};
    std::exception_ptr failure;
    const auto work = [&](std::size_t worker) {
        try {
            // Runs of jobs keep the workers off each other's cache lines.
            const std::size_t run = std::clamp<std::size_t>(jobs / (32 * count()), 1, 16);
            for (std::size_t first = 0; !failed && (first = next.fetch_add(run)) < jobs;) {
                for (std::size_t index = first; index < std::min(first + run, jobs); ++index) {
                    stop_if_interrupted();
                    if (worker == 0 && progress_) progress_(activity, index, jobs);
                    job(index, worker);
                }
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    std::unique_lock lock(mutex_);
    task_ = std::ref(work);
    ++tasks_;
    lock.unlock();
    if (jobs > 1) changed_.notify_all();
    work(0);
    lock.lock();
    changed_.wait(lock, [&] { return busy_ == 0; });
    task_ = nullptr;
    if (failure) std::rethrow_exception(failure);
}

}  // namespace atlasbake::base
