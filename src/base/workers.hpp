#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>

namespace atlasbake::base {

/// Thrown after Ctrl-C, to unwind past everything that was staged.
struct Interrupted : std::exception {};
void stop_if_interrupted();

/// For a lock that workers take often and mostly hold briefly. A std::mutex would put them to sleep for far longer.
class BriefMutex {
public:
    void lock() {
        while (taken_.load(std::memory_order_relaxed) || taken_.exchange(true, std::memory_order_acquire))
            std::this_thread::yield();
    }
    void unlock() { taken_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> taken_{false};
};

/// Called on the thread that started the work.
using Progress = std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

/// Spreads independent jobs over the cores. Each job must own its slice of the result, so that the order in which
/// they run cannot change a byte.
class Workers {
public:
    /// `worker` is below count(), for indexing scratch memory.
    using Job = std::function<void(std::size_t index, std::size_t worker)>;

    /// 0 threads means one per core.
    explicit Workers(unsigned threads = 0, Progress progress = {});
    ~Workers();

    std::size_t count() const { return threads_; }
    /// The first exception stops the remaining jobs and is thrown again here. A job may not call this.
    void for_each(std::string_view activity, std::size_t jobs, const Job& job) const;

private:
    class Helpers;

    std::size_t threads_;
    Progress progress_;
    std::unique_ptr<Helpers> helpers_;
};

}  // namespace atlasbake::base
