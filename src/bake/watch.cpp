#include "bake/bake.hpp"

#include <uv.h>

#include <csignal>
#include <deque>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"
#include "base/workers.hpp"
#include "content/names.hpp"

namespace atlasbake::bake {
namespace {

/// An editor or an unzip is taken to be done after this long without an event. It is also as long as the slowest tick
/// of the clock by which a system stamps its files.
constexpr std::uint64_t quiet_ms = 16;
/// Where the system cannot report every change, we poll. Between polls we rest for poll_ms, or for poll_rest_factor
/// times as long as the last poll took.
constexpr std::uint64_t poll_ms = 200, poll_rest_factor = 50;
/// A folder that never falls quiet must not keep us waiting.
constexpr std::uint64_t longest_wait_ms = 1000;

using Fingerprints = std::map<std::string, std::uint64_t>;

bool could_be_input(std::string_view name, bool is_folder) {
    const std::string extension = base::extension_of(name);
    return !name.starts_with('.') &&
           (is_folder || content::image_extension_of(name) || extension == ".mcmeta" || extension == ".conf" ||
            extension == ".txt" || extension == ".json" || packs::is_archive(name));
}

/// Returns a hash that changes when the file or folder does. A folder's hash covers its visible names and not its time,
/// which temporary files would change.
std::uint64_t fingerprint_of(const std::string& path) {
    const auto version = base::version_of(path);
    if (!version) return 0;
    base::Digest fingerprint;
    if (!version->is_folder) {
        return fingerprint
            .add(version->identity, version->size, version->written.time_since_epoch().count(),
                 version->changed.time_since_epoch().count())
            .value();
    }
    try {
        for (const base::FolderEntry& entry : base::list_folder(path)) {
            if (could_be_input(entry.name, entry.is_folder)) fingerprint.add(entry.name);
        }
    } catch (const std::system_error&) {
        return 0;
    }
    return fingerprint.value();
}

Fingerprints fingerprints_of(const std::vector<std::string>& paths) {
    Fingerprints fingerprints;
    for (const std::string& path : paths) fingerprints[path] = fingerprint_of(path);
    return fingerprints;
}

bool changed_since(const std::string& path, std::chrono::system_clock::time_point time) {
    const auto version = base::version_of(path);
    return version && version->changed >= time;
}

/// Maps each folder to the names in it that lead to an input. The names are in lower case, as a file system may ignore
/// case.
using PathsToInputs = std::map<std::string, std::set<std::string>>;

/// Adds every folder above a path, since a checkout may replace any of them. It does the same for the target of each
/// link on the way.
void add_path(std::string path, PathsToInputs& to_inputs, std::set<std::string>& passed) {
    for (; path != base::parent_of(path) && passed.insert(path).second; path = base::parent_of(path)) {
        to_inputs[base::parent_of(path)].insert(base::ascii_lower(base::file_name(path)));
        if (!base::is_link(path)) continue;
        // A link in a circle leads to another link, by a path that would grow without end.
        if (const std::string end = base::through_links(path); !base::is_link(end)) add_path(end, to_inputs, passed);
    }
}

/// Collects the system's file events from the moment that it is made.
class Listener {
public:
    /// `seen` must hold every input, and must outlive the listener.
    explicit Listener(const Fingerprints& seen) : seen_(seen) {
        if (uv_loop_init(&loop_) != 0)
            base::fail(base::Code::cannot_write, {},
                       "the system has no handles left to watch with; close some programs");
        loop_.data = this;
        uv_timer_init(&loop_, &quiet_timer_);
        uv_timer_init(&loop_, &poll_timer_);
        for (uv_signal_t& signal : signals_) uv_signal_init(&loop_, &signal);

        std::set<std::string> passed;
        std::vector<const std::string*> files;
        for (const auto& [path, fingerprint] : seen) {
            add_path(path, to_inputs_, passed);
            if (base::is_folder(path)) {
                to_inputs_.try_emplace(path);
            } else {
                files.push_back(&path);
            }
        }
        for (auto& folder : to_inputs_) must_poll_ |= !start_watch(folder.first, &folder);
        // A write through a hard link is told only to the folder of that link, and to the file itself.
        const std::size_t folder_watches = watches_.size();
        must_poll_ |= !base::can_watch_single_files();
        for (const std::string* file : files) must_poll_ = must_poll_ || !start_watch(*file, nullptr);
        // Other programs need watches too, so those that polling makes needless go back.
        for (std::size_t index = folder_watches; must_poll_ && index < watches_.size(); ++index)
            uv_fs_event_stop(&watches_[index]);
    }

    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    ~Listener() {
        uv_walk(
            &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    /// Blocks until an input may have changed. Throws base::Interrupted after Ctrl-C.
    void wait() {
        const auto on_signal = [](uv_signal_t* heard, int) {
            of(heard->loop).interrupted_ = true;
            uv_stop(heard->loop);
        };
        uv_signal_start(&signals_[0], on_signal, SIGINT);
        uv_signal_start(&signals_[1], on_signal, SIGTERM);
        if (must_poll_) poll_in(poll_ms);
        if (!base::interrupt_requested()) uv_run(&loop_, UV_RUN_DEFAULT);
        for (uv_signal_t& signal : signals_) uv_signal_stop(&signal);
        base::catch_interrupts();
        if (interrupted_ || base::interrupt_requested()) throw base::Interrupted();
    }

private:
    static Listener& of(uv_loop_t* loop) { return *static_cast<Listener*>(loop->data); }

    /// Returns false if the system refuses the watch. A path that does not exist needs none, since its folder's watch
    /// reports when it appears.
    bool start_watch(const std::string& path, PathsToInputs::value_type* folder) {
        uv_fs_event_t& watch = watches_.emplace_back();
        uv_fs_event_init(&loop_, &watch);
        watch.data = folder;
        const auto on_event = [](uv_fs_event_t* event, const char* name, int kinds, int) {
            const auto* const where = static_cast<const PathsToInputs::value_type*>(event->data);
            Listener& listener = of(event->loop);
            if (where == nullptr || name == nullptr || listener.concerns_input(*where, name, (kinds & UV_RENAME) != 0))
                listener.wake_when_quiet();
        };
        const int error = uv_fs_event_start(&watch, on_event, path.empty() ? "." : path.c_str(), 0);
        return error == 0 || error == UV_ENOENT || error == UV_ENOTDIR;
    }

    bool concerns_input(const PathsToInputs::value_type& where, const std::string& name, bool came_or_went) const {
        const auto& [folder, names] = where;
        if (names.contains(base::ascii_lower(name))) return true;
        const auto searched = seen_.find(folder);
        if (searched == seen_.end() || name.starts_with('.')) return false;
        // A new file is no input yet, but we must wait until it is whole.
        if (wake_by_) return came_or_went || could_be_input(name, false);
        return came_or_went && fingerprint_of(folder) != searched->second;
    }

    void wake_when_quiet() {
        if (!wake_by_) wake_by_ = uv_now(&loop_) + longest_wait_ms;
        if (uv_now(&loop_) < *wake_by_)
            uv_timer_start(
                &quiet_timer_, [](uv_timer_t* timer) { uv_stop(timer->loop); }, quiet_ms, 0);
    }

    void poll_in(std::uint64_t delay) {
        uv_timer_start(
            &poll_timer_, [](uv_timer_t* timer) { of(timer->loop).poll(); }, delay, 0);
    }

    void poll() {
        const std::uint64_t start = uv_now(&loop_);
        if (std::ranges::any_of(seen_, [](const auto& input) { return fingerprint_of(input.first) != input.second; }))
            return wake_when_quiet();
        uv_update_time(&loop_);
        poll_in(std::max(poll_ms, (uv_now(&loop_) - start) * poll_rest_factor));
    }

    const Fingerprints& seen_;
    PathsToInputs to_inputs_;
    uv_loop_t loop_{};
    uv_timer_t quiet_timer_{}, poll_timer_{};
    std::array<uv_signal_t, 2> signals_{};
    std::deque<uv_fs_event_t> watches_;
    std::optional<std::uint64_t> wake_by_;  ///< set by the first event that counts
    bool must_poll_ = false, interrupted_ = false;
};

}  // namespace

void watch(const std::function<std::vector<std::string>()>& bake, const std::function<void()>& listening) {
    Fingerprints before, seen;
    // It is kept through the next bake, since giving back a watch for each file would delay that.
    std::optional<Listener> listener;
    for (;;) {
        // A file that is saved a moment from now may be stamped with the last tick, which is already past.
        const auto started = std::chrono::system_clock::now() - std::chrono::milliseconds(quiet_ms);
        const std::vector<std::string> paths = bake();
        // What was saved during the bake must count as a change, so a path keeps its fingerprint from before it. A file
        // that is new to us has none, and counts if it is younger than the bake.
        seen = fingerprints_of(paths);
        for (auto& [path, fingerprint] : seen) {
            const auto known = before.find(path);
            fingerprint = known != before.end()          ? known->second
                          : changed_since(path, started) ? ~fingerprint
                                                         : fingerprint;
        }
        // A folder that has come since may hold a path, so the watches are set anew after each event.
        for (bool told = false;;) {
            listener.emplace(seen);
            before = fingerprints_of(paths);
            if (before != seen) break;
            if (!std::exchange(told, true)) listening();
            listener->wait();
            if ((before = fingerprints_of(paths)) != seen) break;
        }
    }
}

}  // namespace atlasbake::bake
