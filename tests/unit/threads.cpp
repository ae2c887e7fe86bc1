// What the workers share: the jobs and a staged file.
#include <atomic>
#include <thread>

#include "base/files.hpp"
#include "base/staging.hpp"
#include "base/workers.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("each job runs once, on a worker that runs no other meanwhile") {
    const base::Workers workers(5);
    for (const std::size_t jobs : {3U, 0U, 1U, 5000U, 2U, 333U}) {
        std::vector<std::atomic<int>> runs(jobs);
        std::vector<std::atomic<bool>> busy(workers.count());
        std::atomic<int> clashes{0};
        workers.for_each("", jobs, [&](std::size_t index, std::size_t worker) {
            if (busy.at(worker).exchange(true)) ++clashes;
            ++runs.at(index);
            std::this_thread::yield();
            busy[worker] = false;
        });
        CHECK(clashes == 0);
        CHECK(std::count(runs.begin(), runs.end(), 1) == std::ssize(runs));
    }
}

TEST_CASE("a failed job is thrown again, and the next jobs still run side by side") {
    const base::Workers workers(3);
    const auto fail_one = [](std::size_t index, std::size_t) {
        if (index == 40) throw std::runtime_error("job 40");
    };
    CHECK_THROWS_WITH(workers.for_each("", 100, fail_one), "job 40");

    // Each job waits for the others to begin, so all three meet only if every thread runs.
    std::atomic<int> begun{0}, met{0};
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    workers.for_each("", 3, [&](std::size_t, std::size_t) {
        ++begun;
        while (begun < 3 && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
        if (begun == 3) ++met;
    });
    CHECK(met == 3);
}

TEST_CASE("slices written at once all reach the file") {
    const Scratch scratch;
    const image::Image wanted = noise({2048, 4096}, 1);
    std::vector<std::size_t> cuts{0};
    while (cuts.back() < wanted.bytes().size()) {
        const std::size_t size = cuts.size() % 50 == 0 ? 5 << 20 : cuts.size() % 7 * 30001;
        cuts.push_back(std::min(cuts.back() + size, wanted.bytes().size()));
    }

    base::Staging staging;
    base::StagedFile& file = staging.add(scratch.path("slices"));
    file.resize(cuts.back());
    base::Workers(8).for_each("", cuts.size() - 1, [&](std::size_t index, std::size_t) {
        file.write_at(cuts[index], wanted.bytes().subspan(cuts[index], cuts[index + 1] - cuts[index]));
    });
    staging.commit();
    const base::ByteBuffer stored = base::read_file(scratch.path("slices"), base::Code::unreadable_input);
    CHECK((base::as_text(stored) == base::as_text(wanted.bytes())));
}

}  // namespace atlasbake::test
