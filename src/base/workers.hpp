#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

namespace atlasbake::base {

/// This is thrown after Ctrl-C, so that destructors delete the temporary files.
struct Interrupted : std::exception {};
void stop_if_interrupted();

/// Reports how many jobs are done. It is always called on the thread that started the work.
using Progress = std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

/// Spreads independent jobs over the cores. Each job must own its slice of the result, so that the order in which
/// they run cannot change a byte.
class Workers {
public:
    /// `worker` numbers the thread that runs the job. It is below count(), so it can index per-thread scratch memory.
    using Job = std::function<void(std::size_t index, std::size_t worker)>;

    /// If `threads` is 0, there is one thread for each core.
    explicit Workers(unsigned threads = 0, Progress progress = {});
    ~Workers();

    std::size_t count() const { return helpers_.size() + 1; }
    /// Runs all jobs and waits. The first exception stops the rest and is thrown again here. A job may not call this.
    void for_each(std::string_view activity, std::size_t jobs, const Job& job) const;

private:
    void serve(std::size_t worker) const;

    Progress progress_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    mutable std::function<void(std::size_t worker)> task_;
    mutable std::size_t tasks_ = 0, busy_ = 0;
    bool stopping_ = false;
    /// These threads sleep between tasks, since a new thread can take milliseconds to start and a woken one does not.
    std::vector<std::thread> helpers_;
};

}  // namespace atlasbake::base
