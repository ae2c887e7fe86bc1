#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "base/platform.hpp"

namespace atlasbake::base {

void stop_if_interrupted() {
    if (interrupt_requested()) throw Interrupted();
}

Workers::Workers(unsigned threads, Progress progress)
    : threads_(threads != 0 ? threads : std::max(1U, std::thread::hardware_concurrency())),
      progress_(std::move(progress)) {}

void Workers::for_each(std::string_view activity, std::size_t jobs, const Job& job) const {
    std::atomic<std::size_t> next{0};
    std::atomic<bool> failed{false};
    std::exception_ptr failure;
    const auto work = [&](std::size_t worker) {
        try {
            for (std::size_t index = 0; !failed && (index = next++) < jobs;) {
                stop_if_interrupted();
                if (worker == 0 && progress_) progress_(activity, index, jobs);
                job(index, worker);
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < std::min(threads_, jobs)) helpers.emplace_back(work, helpers.size() + 1);
    } catch (const std::exception&) {
        // The system has no more threads to give. Those that started do the rest.
    }
    work(0);
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace atlasbake::base
