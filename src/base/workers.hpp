#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <string_view>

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

    std::size_t count() const { return threads_; }
    /// The first exception stops the remaining jobs and is thrown again here. A job may not call this.
    void for_each(std::string_view activity, std::size_t jobs, const Job& job) const;

private:
    std::size_t threads_;
    Progress progress_;
};

}  // namespace atlasbake::base
