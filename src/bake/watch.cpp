#include "bake/bake.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/texture_names.hpp"
#include "base/workers.hpp"

namespace atlasbake::bake {
namespace {

constexpr std::chrono::milliseconds poll_interval{100};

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

Marks wait_and_mark(const std::vector<std::string>& paths) {
    std::this_thread::sleep_for(poll_interval);
    base::stop_if_interrupted();
    return marks_of(paths);
}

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
        listening();
        while ((before = wait_and_mark(paths)) == seen) {
        }
        // Let an editor or an unzip finish.
        for (Marks later; (later = wait_and_mark(paths)) != before;) before = later;
    }
}

}  // namespace atlasbake::bake
