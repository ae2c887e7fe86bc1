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

/// Thrown after Ctrl-C, to unwind past everything that was staged.
struct Interrupted : std::exception {};
void stop_if_interrupted();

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

    std::size_t count() const { return helpers_.size() + 1; }
    /// The first exception stops the remaining jobs and is thrown again here. A job may not call this.
    void for_each(std::string_view activity, std::size_t jobs, const Job& job) const;

private:
    void serve(std::size_t worker) const;

    Progress progress_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    mutable std::function<void(std::size_t worker)> task_;
    mutable std::size_t tasks_ = 0, busy_ = 0;
    bool stopping_ = false;
    /// They sleep between tasks. A new thread may wait milliseconds behind its parent, where a woken one does not.
    std::vector<std::thread> helpers_;
};

}  // namespace atlasbake::base
