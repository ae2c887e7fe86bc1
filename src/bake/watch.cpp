#include "bake/bake.hpp"

#include <uv.h>

#include <csignal>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/platform.hpp"
#include "base/texture_names.hpp"
#include "base/workers.hpp"

namespace atlasbake::bake {
namespace {

/// An editor or an unzip is taken to be done after this long without an event.
constexpr std::uint64_t quiet_ms = 15;
/// Only where the system will not tell of changes, as when it has no watches left.
constexpr std::uint64_t poll_ms = 200;

using Marks = std::map<std::string, std::uint64_t>;

/// A folder is marked by its visible names, not its time, which our own temporary files and editors' would change.
std::uint64_t mark_of(const std::string& path) {
    if (!base::is_folder(path)) return base::change_mark(path);
    base::Digest names;
    try {
        for (const base::FolderEntry& entry : base::list_folder(path)) {
            const std::string extension = base::extension_of(entry.name);
            const bool matters = entry.is_folder || base::image_extension_of(entry.name) || extension == ".mcmeta" ||
                                 extension == ".conf" || extension == ".txt" || extension == ".json" ||
                                 packs::is_archive(entry.name);
            if (matters && !entry.name.starts_with('.')) names.add(entry.name);
        }
    } catch (const std::system_error&) {
        return 0;
    }
    return names.value();
}

Marks marks_of(const std::vector<std::string>& paths) {
    Marks marks;
    for (const std::string& path : paths) marks[path] = mark_of(path);
    return marks;
}

/// Those whose events can change a path: itself, the nearest that exists above it, and the same for what it links to.
std::set<std::string> folders_to_watch(const std::vector<std::string>& paths) {
    std::set<std::string> folders, parents;
    for (const std::string& path : paths) {
        if (base::is_folder(path)) folders.insert(path);
        parents.insert(base::parent_of(path));
        if (base::is_link(path)) parents.insert(base::parent_of(base::real_path(path)));
    }
    for (std::string folder : parents) {
        // The folders above count too, since a checkout may replace any of them.
        for (;; folder = base::parent_of(folder)) {
            if (base::is_folder(folder.empty() ? "." : folder)) folders.insert(folder.empty() ? "." : folder);
            if (folder == base::parent_of(folder) || folders.contains(base::parent_of(folder))) break;
        }
    }
    return folders;
}

/// It hears of changes from when it is made.
class Listener {
public:
    explicit Listener(const std::set<std::string>& folders) : watches_(folders.size()) {
        if (uv_loop_init(&loop_) != 0)
            base::fail(base::Code::cannot_write, {},
                       "the system has no handles left to watch with; close some programs");
        loop_.data = this;
        uv_timer_init(&loop_, &timer_);
        auto watch = watches_.begin();
        for (const std::string& folder : folders) {
            uv_fs_event_init(&loop_, &*watch);
            must_poll_ |=
                uv_fs_event_start(
                    &*watch++, [](uv_fs_event_t* event, const char*, int, int) { of(event->loop).wake_in(quiet_ms); },
                    folder.c_str(), 0) != 0;
        }
        for (const int number : {SIGINT, SIGTERM}) {
            uv_signal_t& signal = signals_[number == SIGINT ? 0 : 1];
            uv_signal_init(&loop_, &signal);
            uv_signal_start(
                &signal,
                [](uv_signal_t* heard, int) {
                    of(heard->loop).interrupted_ = true;
                    uv_stop(heard->loop);
                },
                number);
        }
    }

    ~Listener() {
        uv_walk(
            &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
        base::catch_interrupts();
    }

    /// Until something may have changed.
    void wait() {
        base::stop_if_interrupted();
        if (must_poll_) wake_in(poll_ms);
        uv_run(&loop_, UV_RUN_DEFAULT);
        if (interrupted_) throw base::Interrupted();
    }

private:
    static Listener& of(uv_loop_t* loop) { return *static_cast<Listener*>(loop->data); }

    /// A folder that never falls quiet must not keep us waiting.
    void wake_in(std::uint64_t delay) {
        if (uv_is_active(reinterpret_cast<uv_handle_t*>(&timer_)) == 0) latest_ = uv_now(&loop_) + 5 * poll_ms;
        if (uv_now(&loop_) < latest_)
            uv_timer_start(
                &timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, delay, 0);
    }

    uv_loop_t loop_{};
    uv_timer_t timer_{};
    std::array<uv_signal_t, 2> signals_{};
    std::vector<uv_fs_event_t> watches_;
    std::uint64_t latest_ = 0;
    bool must_poll_ = false, interrupted_ = false;
};

}  // namespace

void watch(const std::function<std::vector<std::string>()>& bake, const std::function<void()>& listening) {
    for (Marks before;;) {
        const auto started = std::chrono::file_clock::now();
        const std::vector<std::string> paths = bake();
        // What was saved during the bake must count as a change, so a path keeps its mark from before it. A file that
        // is new to us has none, and counts if it is younger than the bake.
        Marks seen = marks_of(paths);
        for (auto& [path, mark] : seen) {
            const auto known = before.find(path);
            mark = known != before.end() ? known->second : base::changed_since(path, started) ? ~mark : mark;
        }
        // A folder that has come since may hold a path, so the watches are set anew after each event.
        for (bool told = false;;) {
            Listener listener(folders_to_watch(paths));
            if (!std::exchange(told, true)) listening();
            if ((before = marks_of(paths)) != seen) break;
            listener.wait();
            if ((before = marks_of(paths)) != seen) break;
        }
    }
}

}  // namespace atlasbake::bake
