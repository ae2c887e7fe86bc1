// Baking again after one edit: with --cache, and under --watch.
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "bakes.hpp"
#include "base/strings.hpp"
#include "image/png_encoder.hpp"

namespace atlasbake::bench {
namespace {

namespace fs = std::filesystem;

/// A file of a copy of a pack, which each save gives new pixels.
struct Painting {
    std::string pack, path;
    image::Image picture;

    explicit Painting(const std::string& original) : pack(scratch + "/painted") {
        fs::remove_all(pack);
        fs::create_directories(scratch);
        spawn({"cp", "-rL", "--no-preserve=mode", original, pack});
        spawn(bake_command(scratch + "/checked/a", {"-p", pack, "--max-layers", "4096"}));
        path = sources_of(scratch + "/checked/a", pack).at(1);
        picture = stb_decode(path);
    }

    std::string next() {
        picture.data()[0] = image::alpha_mask | (picture.data()[0] + 1);
        return image::encode_png(picture.size(), picture.data());
    }
};

void race_cache(const std::string& name, const std::string& pack, const std::string& flags, int rounds) {
    Painting painting(pack);
    Words cold{"-p", painting.pack, "--max-layers", "4096"};
    for (const std::string_view word : base::split(flags, ' ')) cold.emplace_back(word);
    Words warm = cold, filling = cold;
    warm.insert(warm.end(), {"--cache", scratch + "/cache"});
    filling.insert(filling.end(), {"--cache", scratch + "/runs/cache"});
    fs::remove_all(scratch + "/cache");
    spawn(bake_command(scratch + "/kept/a", warm));

    const auto copying = [] { spawn({"cp", "-r", "--reflink=never", scratch + "/kept", scratch + "/runs"}); };
    const auto edit = [&] {
        clear_runs();
        std::ofstream(painting.path) << painting.next();
    };
    const auto ms = race(rounds, {baking(cold), baking(filling), copying, baking(warm)}, edit);
    spawn(bake_command(scratch + "/kept/a", cold));
    spawn({"diff", "-r", scratch + "/kept", scratch + "/runs"});
    say(base::format("{}, {}: cold {:.0f} ms; after an edit {:.1f} ms = {:.3f} x; filling {:.2f} x; copying {:.1f} ms",
                     name, flags, ms[0], ms[3], ms[3] / ms[0], ms[1] / ms[0], ms[2]));
}

void time_watch(const std::string& name, const char* encoding) {
    Painting painting(shared + "/data/" + name);
    const std::string manifest = scratch + "/runs/a.atlas";
    clear_runs();
    const pid_t watcher = fork();
    if (watcher == 0) {
        execl(program.c_str(), "atlasbake", "bake", "-q", "--no-config", "--watch", "-p", painting.pack.c_str(), "-o",
              (scratch + "/runs/a").c_str(), "--encoding", encoding, nullptr);
        _exit(1);
    }
    std::error_code absent;
    const auto await_other_than = [&](fs::file_time_type known) {
        for (int turn = 0; fs::last_write_time(manifest, absent) == known; ++turn) {
            if (turn == 60000) throw std::runtime_error("--watch did not bake");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    };
    await_other_than(fs::file_time_type::min());
    std::vector<double> times;
    for (int round = 0; round < 15; ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(400));
        const std::string bytes = painting.next();
        const auto known = fs::last_write_time(manifest);
        times.push_back(milliseconds([&] {
            std::ofstream(painting.path) << bytes;
            await_other_than(known);
        }));
    }
    kill(watcher, SIGINT);
    waitpid(watcher, nullptr, 0);
    say(base::format("--watch, {} in {}: {:.0f} ms from a save to the manifest", name, encoding, median(times)));
}

}  // namespace

void bench_cache() {
    const std::string photo = shared + "/data/photo256";
    race_cache("photo256", photo, "--encoding bc7 --quality best", 3);
    race_cache("photo256", photo, "--encoding astc", 3);
    race_cache("ten times photo256", make_game("photo", squares_of(photo, 256), 2330)[2], "--encoding bc7", 3);
    race_cache("photo256", photo, "--encoding rgba8", 15);
    race_cache("pixel16", shared + "/data/pixel16", "--encoding rgba8", 31);
    race_cache("pixel16", shared + "/data/pixel16", "--encoding bc7", 31);
}

void bench_watch() {
    time_watch("pixel16", "rgba8");
    time_watch("photo256", "bc7");
}

}  // namespace atlasbake::bench
